const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001B[K";

export type Progress = { show(text: string): void; clear(): void };

/** One line that says what is going on. It shows on a terminal only, and not for quick work. */
export function startProgress(stream: NodeJS.WriteStream = process.stderr): Progress {
  let drawnAt = performance.now();
  let isShown = false;
  return {
    show(text) {
      if (!stream.isTTY || performance.now() - drawnAt < REDRAW_MS) return;
      stream.write(`${CLEAR_LINE}${text.slice(0, (stream.columns || 80) - 1)}`);
      drawnAt = performance.now();
      isShown = true;
    },
    clear() {
      if (isShown) stream.write(CLEAR_LINE);
      isShown = false;
    },
  };
}
