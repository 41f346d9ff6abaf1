/** Sends one message to a new `<name>.worker.ts`, which scripts/page.ts bundles, and gives its answer. */
export function runWorker<Answer>(name: string, message: unknown): Promise<Answer> {
  const url = new URL(`workers/${name}.worker.js`, document.baseURI);
  const worker = new Worker(url, { type: "module" });
  return new Promise<Answer>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    worker.onerror = (event) => reject(new Error(event.message || "its code did not load."));
    worker.postMessage(message);
  }).finally(() => worker.terminate());
}
