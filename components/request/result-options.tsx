import type { ReactNode } from "react";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import type { HttpRequest, Paging } from "@/lib/project/types.ts";
import { setValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CheckField, SelectField } from "../fields/choice-fields.tsx";
import { JsonField } from "../fields/json-field.tsx";
import { Labelled } from "../fields/labelled.tsx";
import { TextField } from "../fields/text-field.tsx";
import { Select } from "../ui/inputs.tsx";

type Kind = {
  label: string;
  /** The field that leads to the next page, or that says how many there are. */
  lead: { key: "next" | "total"; label: string; placeholder: string };
  first?: { label: string; placeholder: string };
};

const kinds: Record<Paging["by"], Kind> = {
  cursor: {
    label: "By a cursor in the reply",
    lead: { key: "next", label: "Next cursor", placeholder: "meta.next_cursor" },
  },
  item: {
    label: "By the last item's id",
    lead: { key: "next", label: "The item's field", placeholder: "id" },
  },
  page: {
    label: "By page number",
    lead: { key: "total", label: "Number of pages", placeholder: "Optional" },
    first: { label: "First page", placeholder: "1" },
  },
  offset: {
    label: "By offset",
    lead: { key: "total", label: "Number of items", placeholder: "Optional" },
    first: { label: "First offset", placeholder: "0" },
  },
  link: {
    label: "By a link",
    lead: { key: "next", label: "Next link", placeholder: "The Link header" },
  },
};

/** What lets a tool's caller ask for less, or for more. */
export function ResultOptions({ path }: { path: PathTo<HttpRequest> }): ReactNode {
  const [at, choose] = [below(path, "paging"), below(path, "chooseFields")];
  const paging = useValue(at);
  const options = Object.entries(kinds).map(([value, { label }]) => ({ value, label }));
  return (
    <>
      <div className="grid items-start gap-x-4 gap-y-2 @md:grid-cols-2">
        <Labelled
          path={below(at, "by")}
          label="Follow pages"
          hint={paging && "Adds the inputs max_items and resume."}
        >
          {(control) => (
            <Select
              {...control}
              value={paging?.by ?? ""}
              options={[{ value: "", label: "No" }, ...options]}
              onChange={(by) => setValue(at, by ? { items: "", ...paging, by } : undefined)}
            />
          )}
        </Labelled>
        <div className="@md:pt-5.5">
          <CheckField optional path={choose} label="The caller can choose fields" />
        </div>
      </div>
      {paging && <PagingFields path={path} paging={paging} />}
    </>
  );
}

function PagingFields({ path, paging }: { path: PathTo<HttpRequest>; paging: Paging }): ReactNode {
  const at = below(path, "paging");
  const parameters = useValue(below(path, "parameters")) ?? [];
  const names = new Set(["", ...parameters.map(({ name }) => name), paging.parameter ?? ""]);
  const { lead, first } = kinds[paging.by];
  return (
    <div className="grid gap-3 rounded-md bg-panel p-3 @md:grid-cols-2">
      <p className="col-span-full text-xs text-muted">
        Name a place in the reply by its dotted path, such as data.items.
      </p>
      <TextField mono path={below(at, "items")} label="List" placeholder="The whole reply" />
      {paging.by !== "link" && (
        <SelectField
          path={below(at, "parameter")}
          label="Parameter for the page"
          options={[...names].map((value) => ({ value, label: value || "Choose…" }))}
        />
      )}
      <TextField
        mono
        optional
        path={below(at, lead.key)}
        label={lead.label}
        placeholder={lead.placeholder}
      />
      <TextField
        mono
        optional
        path={below(at, "more")}
        label="True while more follow"
        placeholder="Optional"
      />
      {first && <JsonField kind="count" path={below(at, "first")} {...first} />}
    </div>
  );
}
