import { type ReactNode, useMemo, useState } from "react";
import { figure } from "@/lib/counted.ts";
import type { ImportReview } from "@/lib/import/again/review.ts";
import { breaksClients, type Revision } from "@/lib/import/again/report.ts";
import type { OperationSummary } from "@/lib/import/types.ts";
import type { Found } from "@/lib/store/import.worker.ts";
import { finishReimport, useImport } from "@/lib/store/importing.ts";
import { Select } from "../ui/inputs.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { Footer } from "./footer.tsx";
import { Notes } from "./notes.tsx";
import { useArrival } from "./use-arrival.ts";

type Row = { heading: string; count: number } | Revision | OperationSummary;

function rowsOf({ revisions, unseen, leftOut }: ImportReview): Row[] {
  const having = (status: Revision["status"]): Revision[] =>
    revisions
      .filter((revision) => revision.status === status)
      .sort((a, b) => Number(breaksClients(b)) - Number(breaksClients(a)));
  const sections: [string, Row[]][] = [
    ["Removed", having("removed")],
    ["Changed", having("changed")],
    ["Left as it is", having("kept")],
    ["New", [...unseen, ...having("added")]],
    ["Left out before", leftOut],
  ];
  return sections.flatMap(([heading, rows]) =>
    rows.length > 0 ? [{ heading, count: rows.length }, ...rows] : [],
  );
}

type Props = { found: Found; earlier: ImportReview[] };

/** What a newer description changes in the project that imported an older one. */
export function Revisions({ found, earlier }: Props): ReactNode {
  const [which, setWhich] = useState(0);
  const review = earlier[which] as ImportReview;
  const rows = useMemo(() => rowsOf(review), [review]);
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const isTicked = ({ id, selected }: OperationSummary): boolean => ticks.get(id) ?? selected;
  const add = [...review.unseen, ...review.leftOut].filter(isTicked).map(({ id }) => id);
  const breaking = review.revisions.filter(breaksClients).length;
  const isSame = review.revisions.length + review.unseen.length === 0;

  function row(index: number): ReactNode {
    const item = rows[index] as Row;
    if ("status" in item) return <RevisionRow {...item} />;
    if ("heading" in item) {
      return (
        <h3 className="px-2 pt-3 pb-1 text-xs font-semibold">
          {item.heading} <span className="font-normal text-muted">{item.count}</span>
        </h3>
      );
    }
    return (
      <label className="flex cursor-pointer gap-2 rounded-md px-2 py-1.5 hover:bg-hover">
        <input
          data-row
          type="checkbox"
          className="mt-[3px] size-3.5 shrink-0 cursor-pointer accent-accent"
          checked={isTicked(item)}
          onChange={({ target }) => setTicks(new Map(ticks).set(item.id, target.checked))}
        />
        <Title name={item.name} what={`${item.id}${item.deprecated ? " · deprecated" : ""}`} />
      </label>
    );
  }

  return (
    <>
      <div className="min-h-0 grow max-md:overflow-y-auto md:grid md:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex min-h-0 flex-col max-md:h-[70%]">
          {isSame && (
            <p className="border-b px-4 py-3">Nothing has changed since the last import.</p>
          )}
          <div className="min-h-0 grow">
            <VirtualList label="Changes" count={rows.length} rowHeight={32} wraps>
              {row}
            </VirtualList>
          </div>
        </div>
        <section
          aria-label="Update options"
          className="space-y-4 bg-panel p-4 text-xs max-md:border-t md:overflow-y-auto md:border-l"
        >
          {earlier.length > 1 && (
            <Select
              aria-label="API to update"
              value={String(which)}
              options={earlier.map(({ api }, index) => ({ value: String(index), label: api }))}
              onChange={(index) => setWhich(Number(index))}
            />
          )}
          <p>
            This project imported the API <code className="font-medium">{review.api}</code> before.
            Your names, descriptions and other edits stay, and what you left out stays out unless
            you tick it.
          </p>
          <button
            type="button"
            className="button"
            onClick={() => useImport.setState({ found: { ...found, earlier: undefined } })}
          >
            Import it separately instead
          </button>
          <Notes notes={review.notes} />
        </section>
      </div>
      <Footer
        refusal={useImport(({ refusal }) => refusal)}
        status={
          <>
            <span className="block font-medium">{figure(add.length)} to add</span>
            <span className={`block text-xs ${breaking > 0 ? "text-danger" : "text-muted"}`}>
              {breaking > 0 ? `${breaking} can break a client` : "No breaking change found"}
            </span>
          </>
        }
      >
        <button
          ref={useArrival<HTMLButtonElement>()}
          type="button"
          className="button button-primary"
          onClick={() => finishReimport(which, add)}
        >
          Update
        </button>
      </Footer>
    </>
  );
}

function Title({ name, what }: Pick<Revision, "name" | "what">): ReactNode {
  return (
    <span className="flex min-w-0 flex-wrap items-baseline gap-x-3 font-mono text-xs leading-5 wrap-anywhere">
      <span className="font-medium">{name}</span> <span className="text-muted">{what}</span>
    </span>
  );
}

function RevisionRow({ name, what, differences }: Revision): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls the list by it
    <div data-row tabIndex={0} className="rounded-md px-2 py-1.5 -outline-offset-2">
      <Title name={name} what={what} />
      <ul className="mt-1 space-y-1 border-l-2 border-edge pl-2.5 text-xs wrap-anywhere">
        {differences.map(({ text, breaks }, index) => (
          <li key={index}>
            {breaks && (
              <strong className="mr-1.5 rounded-sm bg-danger-soft px-1.5 py-0.5 font-medium text-danger">
                Breaking
              </strong>
            )}
            {text}
          </li>
        ))}
      </ul>
    </div>
  );
}
