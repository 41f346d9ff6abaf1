import { useEffect, useState } from "react";

const PAUSE_MS = 200;

/** A value as it was at the last pause in its changes, for work that is too slow for each keystroke. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
