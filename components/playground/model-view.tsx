import { type ReactNode, useState } from "react";
import { type Listing, showListing, useTry } from "@/lib/playground/store.ts";
import type { Project } from "@/lib/project/types.ts";
import { asList, asObject } from "@/lib/schema/json.ts";
import type { Json } from "@/lib/schema/types.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { describeBytes } from "../ui/cost.ts";
import { Fold, Note, Part, pretty, TextCard } from "./parts.tsx";

const PAGE = 100;

const lists = [
  ["tools", "Tools", "tools/list"],
  ["resources", "Resources", "resources/list"],
  ["resourceTemplates", "Resource templates", "resources/templates/list"],
  ["prompts", "Prompts", "prompts/list"],
] as const;

const sizeOf = (value: Json): string =>
  describeBytes(new TextEncoder().encode(JSON.stringify(value)).length);

function List({
  title,
  method,
  entries,
  selected,
}: {
  title: string;
  method: string;
  entries: Json[];
  selected?: string;
}): ReactNode {
  const [count, setCount] = useState(PAGE);
  const aside = (
    <span className="flex items-center gap-1 text-xs text-muted">
      {entries.length} listed · {sizeOf(entries)}
      <CopyButton label={`Copy ${method}`} text={pretty(entries)} />
    </span>
  );
  return (
    <Part title={title} aside={aside}>
      <div className="-mt-1">
        {entries.map((entry, index) => {
          const { name } = asObject(entry);
          const isSelected = name === selected;
          return (
            (index < count || isSelected) && (
              <Fold
                key={`${index} ${isSelected}`}
                startsOpen={isSelected}
                title={typeof name === "string" ? name : ""}
                note={sizeOf(entry)}
              >
                <TextCard label={method} text={pretty(entry)} />
              </Fold>
            )
          );
        })}
      </div>
      {entries.length > count && (
        <button
          type="button"
          className="button h-7 text-xs"
          onClick={() => setCount(count + 5 * PAGE)}
        >
          Show more
        </button>
      )}
    </Part>
  );
}

function Lists({
  end,
  selected,
}: {
  end: NonNullable<Listing["end"]>;
  selected?: string;
}): ReactNode {
  if (!end.ok)
    return (
      <div className="p-4">
        <Note tone="warning">{end.message}</Note>
      </div>
    );
  const { instructions } = end.value;
  return (
    <>
      {typeof instructions === "string" && (
        <Part title="Instructions">
          <TextCard label="sent when a host connects" text={instructions} />
        </Part>
      )}
      {lists.map(([key, title, method]) => {
        const entries = asList(end.value[key]);
        return entries.length > 0 && <List key={key} {...{ title, method, entries, selected }} />;
      })}
    </>
  );
}

export function ModelView({
  project,
  selected,
}: {
  project: Project;
  selected?: string;
}): ReactNode {
  const listing = useTry((state) => state.listing);
  return (
    <>
      <div className="flex min-h-11 items-center justify-between gap-3 border-b px-4 py-1.5 text-xs text-muted">
        <output>
          {!listing?.end
            ? "Asking the server…"
            : listing.project === project
              ? "The lists as a host gets them from this server."
              : "The project has changed since this was listed."}
        </output>
        {/* Listing runs the code that lists a template's resources, so it waits for a click. */}
        <button
          type="button"
          className="button h-7 text-xs text-ink"
          onClick={() => void showListing()}
        >
          Refresh
        </button>
      </div>
      {listing?.end && <Lists end={listing.end} selected={selected} />}
    </>
  );
}
