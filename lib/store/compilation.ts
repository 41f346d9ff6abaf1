import { create } from "zustand";
import type { Compilation, compile } from "../compile.ts";
import { reportFailure } from "./notice.ts";
import { currentProject, useProject } from "./project.ts";

/** Empty until the compiler has loaded, which happens after the form is usable. */
export const useCompilation = create<{ compilation?: Compilation }>(() => ({}));

const TYPING_DELAY_MS = 80;

let compiler: typeof compile | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function compileNow(): void {
  clearTimeout(timer);
  try {
    useCompilation.setState({ compilation: compiler?.(currentProject()) });
  } catch (cause) {
    useCompilation.setState({ compilation: undefined });
    reportFailure("The project could not be compiled", cause);
  }
}

export async function startCompiling(): Promise<void> {
  compiler = (await import("../compile.ts")).compile;
  compileNow();
  useProject.subscribe(({ project, typing }, previous) => {
    if (project === previous.project) return;
    // Any other edit can move items, and problems name them by position, so only typing may wait.
    if (!typing) return compileNow();
    clearTimeout(timer);
    timer = setTimeout(compileNow, TYPING_DELAY_MS);
  });
}
