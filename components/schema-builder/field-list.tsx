import { ChevronRight, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { newField } from "@/lib/project/edits-items.ts";
import type { Path, Schema } from "@/lib/schema/types.ts";
import { setValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CheckField } from "../fields/choice-fields.tsx";
import { ItemList } from "../fields/item-list.tsx";
import { TextField } from "../fields/text-field.tsx";
import { useFold } from "../fields/use-fold.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { EnumValues } from "./enum-values.tsx";
import { NodeOptions, optionKeys, OptionSummary } from "./node-options.tsx";
import { TypeSelect } from "./type-select.tsx";

/** The fields of the object schema at a path. */
export function FieldList({ path, empty }: { path: Path; empty: string }): ReactNode {
  return (
    <ItemList path={[...path, "fields"]} noun="field" empty={empty} make={newField}>
      {({ path: field, menu }) => (
        <Node
          path={[...field, "schema"]}
          noun="Field"
          lead={
            <TextField
              inline
              mono
              path={[...field, "name"]}
              label="Field name"
              placeholder="Name"
              className="min-w-0 grow basis-full @sm:basis-0"
            />
          }
          flags={
            <CheckField
              path={[...field, "optional"]}
              label="Optional"
              onChange={(optional) => setValue([...field, "optional"], optional || undefined)}
            />
          }
          menu={menu}
        />
      )}
    </ItemList>
  );
}

type NodeProps = {
  path: Path;
  noun: "Field" | "Item";
  lead: ReactNode;
  flags?: ReactNode;
  menu?: ReactNode;
};

/** One node of the tree: a line with its type, then its options and what it holds. */
function Node({ path, noun, lead, flags, menu }: NodeProps): ReactNode {
  const type = useValue<Schema["type"]>([...path, "type"]);
  const description = [...path, "description"];
  const [open, toggle] = useFold(optionKeys.map((key) => [...path, key]));
  const isDescribed = Boolean(useValue(description));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {lead}
        <TypeSelect path={path} label={noun === "Field" ? "Type" : "Item type"} />
        {flags}
        <div className="ml-auto flex">
          <IconButton
            icon={SlidersHorizontal}
            label={`${noun} options`}
            aria-expanded={open}
            className="h-8 aria-expanded:bg-hover"
            onClick={toggle}
          />
          {menu}
        </div>
      </div>
      {(noun === "Field" || isDescribed || open) && (
        <TextField
          inline
          optional
          lines={1}
          path={description}
          label={`${noun} description`}
          placeholder="What it means, with an example"
        />
      )}
      {type === "enum" && <EnumValues path={[...path, "values"]} />}
      {open ? <NodeOptions path={path} /> : <OptionSummary path={path} onClick={toggle} />}
      {type === "array" && (
        <div className="space-y-2 border-l-2 pl-2.5">
          <Node
            path={[...path, "items"]}
            noun="Item"
            lead={<span className="text-xs text-muted">Each item is</span>}
          />
        </div>
      )}
      {type === "object" && <NestedFields path={path} />}
    </>
  );
}

// An imported schema can hold thousands of nested fields, so deep or long lists start folded.
const OPEN_PATH_LENGTH = 7;
const OPEN_FIELDS = 8;

function NestedFields({ path }: { path: Path }): ReactNode {
  const count = useValue<number>([...path, "fields", "length"]) ?? 0;
  const isSmall = count === 0 || (path.length <= OPEN_PATH_LENGTH && count <= OPEN_FIELDS);
  const [open, toggle] = useFold([[...path, "fields"]], isSmall);
  return (
    <div className="space-y-1">
      <button
        type="button"
        aria-expanded={open}
        className="button button-quiet h-6 gap-1 pl-0.5 text-xs"
        onClick={toggle}
      >
        <ChevronRight className={`size-3.5 ${open ? "rotate-90" : ""}`} />
        {count} nested {count === 1 ? "field" : "fields"}
      </button>
      {open && <FieldList path={path} empty="The object has no fields yet." />}
    </div>
  );
}
