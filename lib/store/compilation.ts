import { create } from "zustand";
import type { Compilation, compile } from "../compile.ts";
import type { Project } from "../project/types.ts";
import { reportFailure } from "./notice.ts";
import { currentProject, useProject } from "./project.ts";

/** Empty until the compiler has loaded, which happens after the form is usable. */
export const useCompilation = create<{ compilation?: Compilation }>(() => ({}));

const QUICK_MS = 40;
const LONGEST_DELAY_MS = 600;

/** Some fields reach every tool. Where keystrokes are slow to show, the next ones wait for a pause. */
let lastTyped = { field: "", ms: 0 };
const costOf = (field: string): number => (field === lastTyped.field ? lastTyped.ms : 0);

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

function compileKeystroke(field: string): void {
  const started = performance.now();
  compileNow();
  // By then React has drawn the preview, which is what builds the files.
  queueMicrotask(() => {
    // An average, as one keystroke can be slow by chance.
    lastTyped = { field, ms: (costOf(field) + performance.now() - started) / 2 };
  });
}

const SLICE_MS = 12;
const COMPILED_AT_ONCE = 20;

// Not a timer, which a browser slows to one a second in a tab that is not in front.
export const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });

/** Compiles a large project in slices before it is opened, so that the page keeps answering. */
export async function prepareCompiler(
  project: Project,
  signal?: AbortSignal,
  report?: (done: number) => void,
): Promise<void> {
  const steps = (await import("../warm-up.ts")).warmUpSteps(project);
  let sliceEnd = 0;
  for (const [index, step] of steps.entries()) {
    if (performance.now() > sliceEnd) {
      signal?.throwIfAborted();
      report?.(index / steps.length);
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
    step();
  }
  await nextTask();
  signal?.throwIfAborted();
}

export async function prepareIfLarge(project: Project): Promise<void> {
  if (project.tools.length > COMPILED_AT_ONCE) await prepareCompiler(project);
}

export async function startCompiling(): Promise<void> {
  const { compile: loaded } = await import("../compile.ts");
  await prepareIfLarge(currentProject());
  compiler = loaded;
  compileNow();
  useProject.subscribe(({ project, typing }, previous) => {
    if (project === previous.project) return;
    // Any other edit can move items, and problems name them by position, so only typing may wait.
    if (!typing) return compileNow();
    const cost = costOf(typing.field);
    if (cost < QUICK_MS) return compileKeystroke(typing.field);
    clearTimeout(timer);
    timer = setTimeout(compileKeystroke, Math.min(LONGEST_DELAY_MS, 4 * cost), typing.field);
  });
}
