import type { editor, IDisposable } from "monaco-editor/editor";
import { useCompilation } from "@/lib/store/compilation.ts";
import type { Monaco } from "./use-monaco.ts";

// Less than Monaco waits before it checks changed text, so that the files are there first.
const SYNC_DELAY_MS = 250;

/** The models being checked, each with the path of its file in the generated project. */
const checked = new Map<editor.ITextModel, string>();
const given = new Map<string, { text: string; lib: IDisposable }>();
let models = 0;

/** Gives the TypeScript worker the files that open code leads to, and sends only those that changed. */
function sync(monaco: Monaco): void {
  const { compilation } = useCompilation.getState();
  if (!compilation) return;
  const files = new Map(
    [...checked].flatMap(([model, path]) => [...compilation.importedBy(path, model.getValue())]),
  );
  for (const [path, { text, lib }] of given) {
    if (files.get(path) === text) continue;
    lib.dispose();
    given.delete(path);
  }
  // Monaco makes a model of a file that an error points to, which would hide that file's newer text.
  for (const model of monaco.editor.getModels()) {
    const path = model.uri.path.slice(1);
    if (path.startsWith("src/") && !given.has(path) && !model.isAttachedToEditor()) model.dispose();
  }
  for (const [path, text] of files) {
    if (given.has(path)) continue;
    given.set(path, { text, lib: monaco.typescriptDefaults.addExtraLib(text, `file:///${path}`) });
  }
}

/** Only the folder of `path` is used, for imports, so the model outlasts a rename of its file. */
export function createCheckedModel(
  monaco: Monaco,
  text: string,
  path: string,
  host: Element,
): editor.ITextModel {
  const uri = monaco.Uri.parse(`file:///${path.replace(/[^/]*$/, `open.${++models}.ts`)}`);
  const model = monaco.editor.createModel(text, "typescript-view", uri);
  let timer: ReturnType<typeof setTimeout> | undefined;

  function update(): void {
    sync(monaco);
    // Monaco sends the files in a task of its own. Checked before that, every import would be an error.
    timer = setTimeout(() => monaco.editor.setModelLanguage(model, "typescript"));
  }

  function updateSoon(): void {
    if (!checked.has(model)) return;
    clearTimeout(timer);
    timer = setTimeout(update, SYNC_DELAY_MS);
  }

  // The worker is large, so it is fetched when code first comes into view.
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    checked.set(model, path);
    update();
  });
  observer.observe(host);
  const unsubscribe = useCompilation.subscribe(updateSoon);
  model.onDidChangeContent(updateSoon);
  model.onWillDispose(() => {
    checked.delete(model);
    clearTimeout(timer);
    observer.disconnect();
    unsubscribe();
  });
  return model;
}
