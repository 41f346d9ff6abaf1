// Fields hold nodes and nodes hold fields, so the parts that call each other are in this one file.
import { ChevronRight } from "lucide-react";
import { memo, type ReactNode } from "react";
import { newOption } from "@/lib/edit/schema-unions.ts";
import { below, ofType, type PathTo, valueAt } from "@/lib/edit/typed-path.ts";
import { numberOrDigits } from "@/lib/schema/number-or-digits.ts";
import type { Field, Path, Schema, UnionSchema } from "@/lib/schema/types.ts";
import { insertField, reshape } from "@/lib/store/editing/fields.ts";
import { keyOf, useProject } from "@/lib/store/project.ts";
import { useCount, useIds, useValue } from "@/lib/store/use-value.ts";
import { reveal } from "@/lib/store/screen/view.ts";
import { Anchor } from "../fields/anchor.tsx";
import { CheckField } from "../fields/choice-fields.tsx";
import { useItemActions } from "../fields/item-menu.tsx";
import { TextField } from "../fields/text-field.tsx";
import { useFold } from "../fields/use-fold.ts";
import type { Action } from "../ui/action.ts";
import { AddButton } from "./add-button.tsx";
import { Discriminator } from "./discriminator.tsx";
import { dropZone } from "./drag.ts";
import { FieldFrame, useFieldActions } from "./field-frame.tsx";
import { Node } from "./node.tsx";

// An imported schema can hold thousands of nested fields, so deep or long lists start folded.
const OPEN_DEPTH = 2;
const OPEN_CHILDREN = 8;
const SHOWN_FIELDS = 30;

const INDENT = "border-l-2 pl-1.5 @sm:pl-2.5";

/** The rows of the fields at `list`. */
export function FieldRows({ list }: { list: PathTo<Field[]> }): ReactNode {
  const ids = useIds(list);
  const beyond = ids.slice(SHOWN_FIELDS).map((_, at) => [...list, SHOWN_FIELDS + at]);
  const [showsAll, showAll] = useFold(beyond);
  const listKey = keyOf(list);
  return (
    <>
      {(showsAll ? ids : ids.slice(0, SHOWN_FIELDS)).map((id, index) => (
        <FieldRow key={id} listKey={listKey} index={index} />
      ))}
      {!showsAll && beyond.length > 0 && (
        <div className="p-1.5">
          <button type="button" className="button button-quiet w-full text-xs" onClick={showAll}>
            Show all {ids.length} fields
          </button>
        </div>
      )}
    </>
  );
}

// Given the list as text, so that a row is not drawn again when another is added or moved.
const FieldRow = memo(function Row({
  listKey,
  index,
}: {
  listKey: string;
  index: number;
}): ReactNode {
  const path = below(JSON.parse(listKey) as PathTo<Field[]>, index);
  const schema = below(path, "schema");
  const optional = below(path, "optional");
  return (
    <FieldFrame path={path}>
      <Node
        path={schema}
        noun="Field"
        actions={useFieldActions(path)}
        lead={
          <TextField
            inline
            mono
            path={below(path, "name")}
            label="Field name"
            placeholder="Name"
            className="min-w-0 grow basis-full @[24rem]:basis-0"
          />
        }
        flags={<CheckField optional path={optional} label="Optional" />}
      >
        <Contents path={schema} />
      </Node>
    </FieldFrame>
  );
});

/** The nodes that the node at a path holds. */
export function Contents({ path }: { path: PathTo<Schema> }): ReactNode {
  const type = useValue(below(path, "type"));
  const isNumber = useProject(({ project }) => Boolean(numberOrDigits(valueAt(project, path))));
  if (type === "array" || type === "record") {
    const [member, lead] =
      type === "array"
        ? [below(ofType(path, type), "items"), "Each item is"]
        : [below(ofType(path, type), "values"), "Each value is"];
    return (
      <div className={INDENT}>
        <Member path={member} noun="Item" lead={lead} />
      </div>
    );
  }
  if (type === "object") {
    const list = below(path, "fields");
    return (
      <Fold key={type} list={list} noun="field" add={(index) => insertField({ list, index })}>
        {() => <FieldRows list={list} />}
      </Fold>
    );
  }
  if (type !== "tuple" && type !== "union") return null;
  const noun = type === "tuple" ? "Item" : "Option";
  const list = type === "tuple" ? below(ofType(path, type), "items") : below(path, "options");

  function add(index: number): void {
    if (type === "tuple")
      reshape(list, (items: Schema[]) => [...items, { type: "string" as const }]);
    else
      reshape(path, (union: UnionSchema) => ({
        ...union,
        options: [...union.options, newOption(union)],
      }));
    reveal([...list, index, "type"]);
  }

  return (
    <>
      {type === "union" && <Discriminator path={path} />}
      <Fold
        key={type}
        list={list}
        noun={noun.toLowerCase()}
        add={add}
        summary={isNumber ? "A number, or its digits if it is long" : undefined}
      >
        {(count) =>
          Array.from({ length: count }, (_, index) => (
            <ListedMember key={index} list={list} index={index} noun={noun} />
          ))
        }
      </Fold>
    </>
  );
}

type MemberProps = {
  path: PathTo<Schema>;
  noun: "Item" | "Option";
  lead: string;
  actions?: Action[];
};

function Member({ lead, ...node }: MemberProps): ReactNode {
  return (
    <Anchor path={node.path} className="@container">
      <Node {...node} lead={<span className="text-xs text-muted">{lead}</span>}>
        <Contents path={node.path} />
      </Node>
    </Anchor>
  );
}

function ListedMember({
  list,
  index,
  noun,
}: {
  list: PathTo<Schema[]>;
  index: number;
  noun: MemberProps["noun"];
}): ReactNode {
  const name = `${noun} ${index + 1}`;
  const actions = useItemActions({ list, index, noun: noun.toLowerCase() }).map((action) =>
    // These have no id or name of their own for a copy to be given.
    action.label === "Duplicate"
      ? {
          ...action,
          run: () =>
            reshape(list, (nodes: Schema[]) =>
              nodes.toSpliced(index, 0, ...nodes.slice(index, index + 1)),
            ),
        }
      : action,
  );
  return (
    <fieldset aria-label={name} className="py-1.5 pl-1.5 @sm:pl-2.5">
      <Member path={below(list, index)} noun={noun} lead={name} actions={actions} />
    </fieldset>
  );
}

type FoldProps = {
  list: Path;
  noun: string;
  /** Says all there is to know of the list, which then starts folded. */
  summary?: string;
  add: (index: number) => void;
  children: (count: number) => ReactNode;
};

function Fold({ list, noun, summary, add, children }: FoldProps): ReactNode {
  const count = useCount(list);
  const depth = list.filter((key) => key === "fields").length;
  const isSmall = count <= 1 || (depth <= OPEN_DEPTH && count <= OPEN_CHILDREN);
  const [open, toggle] = useFold([list], isSmall && !summary);
  const end = noun === "field" && dropZone({ list, index: count }, "end");
  return (
    <Anchor path={list}>
      {count > 0 && (
        <div {...(!open && end)} className="drop-zone">
          <button
            type="button"
            aria-expanded={open}
            className="button button-quiet h-6 gap-1 pl-0.5 text-xs"
            onClick={toggle}
          >
            <ChevronRight className={`size-3.5 ${open ? "rotate-90" : ""}`} />
            {summary ?? `${count} ${count === 1 ? noun : `${noun}s`}`}
          </button>
        </div>
      )}
      {(open || count === 0) && (
        <div className="border-l-2">
          {children(count)}
          <div {...end} className="drop-zone py-1 pl-1">
            <AddButton noun={noun === "field" ? "nested field" : noun} onClick={() => add(count)} />
          </div>
        </div>
      )}
    </Anchor>
  );
}
