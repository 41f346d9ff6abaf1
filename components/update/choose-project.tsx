import { FileArchive, FolderUp } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef } from "react";
import { privatePart } from "@/lib/output/private.ts";
import { reviewUpdate, useUpdate } from "@/lib/store/updating.ts";
import { filesOf, walk } from "../import/given-files.ts";
import { Refusal } from "../import/refusal.tsx";

function reviewPicked(picked: FileList | null): void {
  const files = picked ? filesOf(picked) : [];
  if (files[0]) void reviewUpdate(files, files[0].path.split("/")[0] ?? "");
}

function picked({ target }: ChangeEvent<HTMLInputElement>): void {
  reviewPicked(target.files);
  // Otherwise choosing the same file again would be no change.
  target.value = "";
}

/** Call it during the event: the browser empties `data` afterwards. */
export function reviewDropped(data: DataTransfer): void {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return reviewPicked(data.files);
  const isPrivate = (name: string): boolean => privatePart(name) !== undefined;
  const walks = entries.flatMap((entry) => (isPrivate(entry.name) ? [] : walk(entry, isPrivate)));
  void reviewUpdate(
    Promise.all(walks).then((found) => found.flat()),
    entries[0]?.name ?? "",
  );
}

const focus = (element: HTMLElement | null): void => element?.focus();

export function ChooseProject(): ReactNode {
  const refusal = useUpdate((state) => state.refusal);
  const zip = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  return (
    <div className="space-y-4 overflow-y-auto p-4">
      <Refusal message={refusal} />
      <div className="flex flex-col items-center gap-1 rounded-lg border border-dashed border-edge bg-panel px-4 py-7 text-center">
        <p className="font-medium">Drop the project's folder or a zip of it</p>
        <p className="text-xs text-muted">You see what will change, then download the result.</p>
        <div className="mt-3 flex flex-wrap justify-center gap-2">
          <button
            ref={focus}
            type="button"
            className="button"
            onClick={() => folder.current?.click()}
          >
            <FolderUp className="text-muted" />
            Choose a folder
          </button>
          <button type="button" className="button" onClick={() => zip.current?.click()}>
            <FileArchive className="text-muted" />
            Choose a zip
          </button>
        </div>
        <input
          ref={zip}
          hidden
          type="file"
          accept=".zip"
          aria-label="Project zip"
          onChange={picked}
        />
        <input
          ref={folder}
          hidden
          type="file"
          aria-label="Project folder"
          {...{ webkitdirectory: "" }}
          onChange={picked}
        />
      </div>
      <p className="text-xs text-muted">
        Nothing leaves your browser, and your folder is not changed. <code>node_modules</code>,{" "}
        <code>.git</code> and <code>.env</code> files are never read.
      </p>
    </div>
  );
}
