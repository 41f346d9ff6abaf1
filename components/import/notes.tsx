import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { groupNotes } from "@/lib/import/notes.ts";
import type { Note } from "@/lib/import/types.ts";

const PAGE = 50;

/** What the import changes or skips, and why. */
export function Notes({ notes }: { notes: Note[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (notes.length === 0) return null;
  const isSkipped = ({ kind }: Note): boolean => kind === "skipped";
  const skipped = notes.filter(isSkipped);
  const groups = groupNotes([...skipped, ...notes.filter((note) => !isSkipped(note))]);
  return (
    <details className="group text-xs" open={skipped.length > 0 || groups.length <= 3}>
      <summary className="flex h-7 cursor-pointer list-none items-center gap-1 rounded-md font-medium">
        <ChevronRight className="size-3.5 text-muted group-open:rotate-90" />
        Notes
        <span className="font-normal text-muted">
          {skipped.length} skipped, {notes.length - skipped.length} changed
        </span>
      </summary>
      <ul className="mt-1 space-y-2.5">
        {groups.slice(0, shown).map(({ kind, where, message }) => (
          <li
            key={message}
            className={`border-l-2 pl-2.5 wrap-anywhere ${kind === "skipped" ? "border-warning" : "border-edge"}`}
          >
            <span className="block font-mono text-muted">{where}</span>
            {kind === "skipped" && <strong className="font-medium">Skipped. </strong>}
            {message}
          </li>
        ))}
      </ul>
      {groups.length > shown && (
        <button type="button" className="button mt-3 h-7" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
    </details>
  );
}
