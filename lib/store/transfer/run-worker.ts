/** Starts `<name>.worker.ts`, which scripts/page.ts bundles. */
export function startWorker(name: string): Worker {
  return new Worker(new URL(`workers/${name}.worker.js`, document.baseURI));
}

/** Sends one message to a new worker, and gives its answer. */
export function runWorker<Answer>(name: string, message: unknown): Promise<Answer> {
  const worker = startWorker(name);
  return new Promise<Answer>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    worker.onerror = (event) => reject(new Error(event.message || "its code did not load."));
    worker.postMessage(message);
  }).finally(() => worker.terminate());
}
