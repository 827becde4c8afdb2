"""What the packaged program runs."""

import os

import certifi

from vttbridge.cli import main

# PyInstaller points this at the download's own libraries, which the browser must not inherit.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
    os.environ["LD_LIBRARY_PATH"] = original
# Its OpenSSL looks for certificate authorities where the computer that built it kept them.
os.environ.setdefault("SSL_CERT_FILE", certifi.where())

main()
