import { useEffect, useState } from "preact/hooks";

const EVERY_MS = 2000;

/** A count that keeps rising, for asking again about what the bridge does not announce. */
export function usePolling(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setCount((before) => before + 1), EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return count;
}
