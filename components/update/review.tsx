import { Download } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { figure } from "@/lib/counted.ts";
import type { Design, FileReview } from "@/lib/output/update.ts";
import { currentProject } from "@/lib/store/project.ts";
import type { Review as Outcome } from "@/lib/store/update.worker.ts";
import { finishUpdate, resetUpdate, reviewUpdate, useUpdate } from "@/lib/store/updating.ts";
import { Refusal } from "../import/refusal.tsx";
import { Select } from "../ui/inputs.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { DiffView } from "./diff-view.tsx";

/** In the order of how much each needs a look. */
const actions: Record<FileReview["action"], [word: string, colour: string, meaning: string]> = {
  conflict: ["Conflict", "text-danger", "Your file stays."],
  return: ["To the form", "text-accent-ink", "Your edits come back into the form."],
  merge: ["Merged", "text-warning", "It keeps your edits, and takes the design's changes."],
  keep: ["Kept", "text-muted", "It stays as it is."],
  move: ["Moved", "text-muted", ""],
  remove: ["Removed", "text-danger", "You had not edited it, and it is no longer needed."],
  create: ["Created", "text-success", "It is new."],
  update: ["Updated", "text-muted", "You had not edited it, so it is replaced."],
};
const order = Object.keys(actions);

function explain({ action, from, note }: FileReview): string {
  const detail = note && note !== "edited" ? note.replace(/^./, (c) => c.toUpperCase()) : "";
  return [from && `It was ${from}.`, detail.replace(/[^.]$/, "$&."), actions[action][2]]
    .filter(Boolean)
    .join(" ");
}

function totals(files: FileReview[]): string {
  const counts = Object.entries(actions).flatMap(([action, [word]]) => {
    const count = files.filter((file) => file.action === action).length;
    const label = action === "conflict" ? "in conflict" : word.toLowerCase();
    return count > 0 ? `${figure(count)} ${label}` : [];
  });
  return counts.join(", ") || "Up to date";
}

export function Review({ review }: { review: Outcome }): ReactNode {
  const files = useMemo(
    () => review.files.toSorted((a, b) => order.indexOf(a.action) - order.indexOf(b.action)),
    [review],
  );
  const [chosen, choose] = useState<FileReview>();
  const current = Math.max(0, chosen ? files.indexOf(chosen) : 0);
  const shown = files[current];
  const leftOut = review.leftOut.map(({ name }) => name).join(", ");
  const summary = useRef<HTMLOutputElement>(null);
  useEffect(() => summary.current?.focus(), [review]);

  return (
    <>
      {review.otherDesign !== undefined && <DesignChoice {...review} />}
      {shown ? (
        <div className="flex min-h-0 grow max-md:flex-col">
          <div className="shrink-0 max-md:h-40 max-md:border-b md:w-80 md:border-r">
            <VirtualList label="Files" count={files.length} rowHeight={44} pinned={[current]}>
              {(index) => (
                <Row
                  file={files[index] as FileReview}
                  isCurrent={index === current}
                  choose={choose}
                />
              )}
            </VirtualList>
          </div>
          <section aria-label="Changes" className="flex min-h-0 min-w-0 grow flex-col">
            <div className="shrink-0 border-b px-4 py-2 text-xs wrap-anywhere">
              <h3 className="font-mono font-medium">{shown.path}</h3>
              <p className="text-muted">{explain(shown)}</p>
            </div>
            <DiffView path={shown.path} before={shown.before} after={shown.after} />
          </section>
        </div>
      ) : (
        <p className="m-auto px-4 py-7 text-muted">The project's files already match the design.</p>
      )}
      <div className="shrink-0 space-y-3 border-t px-4 py-3">
        <Refusal message={leftOut && `Left out for an error, with no file lost: ${leftOut}.`} />
        <div className="flex flex-wrap items-center justify-end gap-2">
          <div className="min-w-0 grow basis-80">
            <output ref={summary} tabIndex={-1} className="block font-medium outline-none">
              {totals(files)}
            </output>
            <p className="text-xs text-muted">
              The zip has your own files, but no <code>node_modules</code>, <code>.git</code> or{" "}
              <code>.env</code> files. Unzip it beside the old folder, and move those across.
            </p>
          </div>
          <button type="button" className="button" onClick={() => resetUpdate()}>
            Back
          </button>
          <button
            type="button"
            className="button button-primary"
            onClick={() => finishUpdate(review)}
          >
            <Download />
            Download the update
          </button>
        </div>
      </div>
    </>
  );
}

type RowProps = { file: FileReview; isCurrent: boolean; choose: (file: FileReview) => void };

function Row({ file, isCurrent, choose }: RowProps): ReactNode {
  const [word, colour] = actions[file.action];
  const cut = file.path.lastIndexOf("/") + 1;
  return (
    <button
      type="button"
      className="row"
      aria-current={isCurrent}
      tabIndex={isCurrent ? 0 : -1}
      onFocus={() => choose(file)}
      onClick={() => choose(file)}
    >
      <span className="min-w-0 grow text-xs">
        <span className="block truncate font-mono">{file.path.slice(cut)}</span>
        <span className="block truncate text-muted">{file.path.slice(0, cut)}</span>
      </span>
      <span className={`shrink-0 text-xs font-medium ${colour}`}>{word}</span>
    </button>
  );
}

function DesignChoice({ design, otherDesign }: Outcome): ReactNode {
  const { files = [], label = "" } = useUpdate(({ given }) => given) ?? {};
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2">
      <label htmlFor="update-design" className="text-xs font-medium">
        Design
      </label>
      <Select<Design>
        id="update-design"
        className="min-w-0 max-md:grow max-md:basis-0"
        value={design}
        options={[
          { value: "open", label: `The open project (${currentProject().server.name})` },
          { value: "folder", label: `Its own mcp-project.json (${otherDesign})` },
        ]}
        onChange={(next) => void reviewUpdate(files, label, next)}
      />
      <p className="text-xs text-muted max-md:w-full">
        {design === "open"
          ? "It replaces the design in mcp-project.json."
          : "It opens in the page when you download."}
      </p>
    </div>
  );
}
