import { useEffect } from "react";
import { create } from "zustand";
import { once } from "@/lib/memo.ts";
import { reportFailure } from "@/lib/store/notice.ts";

/** A hook for a module that loads after the first screen. It gives undefined until then. */
export function loadLate<Module>(
  what: string,
  load: () => Promise<Module>,
): () => Module | undefined {
  const useLoaded = create<{ module?: Module }>(() => ({}));
  const start = once(() =>
    load().then(
      (module) => useLoaded.setState({ module }),
      (cause) => reportFailure(`${what} did not load`, cause),
    ),
  );
  return function useModule() {
    useEffect(() => void start(), []);
    return useLoaded(({ module }) => module);
  };
}
