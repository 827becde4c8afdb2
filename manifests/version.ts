/** The project's version. The Python package and the manifests take theirs from this line. */
export const VERSION = "0.2.0";
