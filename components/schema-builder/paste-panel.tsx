import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import {
  type PasteKind,
  pasteKinds,
  type PastedSchema,
  pasteSchema,
} from "@/lib/import/paste-schema.ts";
import { rootOf, withPastedFields } from "@/lib/edit/schema-fields.ts";
import { withShape } from "@/lib/edit/schema-types.ts";
import { updateAt } from "@/lib/edit/paths.ts";
import type { Path, Schema } from "@/lib/schema/types.ts";
import { withinNesting } from "@/lib/store/editing/fields.ts";
import { offerUndo } from "@/lib/store/screen/notice.ts";
import { edit, useProject } from "@/lib/store/project.ts";
import { useCount } from "@/lib/store/use-value.ts";
import { reveal } from "@/lib/store/screen/view.ts";
import { Select } from "../ui/inputs.tsx";
import { Findings } from "./findings.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { counted } from "@/lib/counted.ts";

function apply(path: Path, { schema, namedSchemas }: PastedSchema, added: boolean): void {
  edit((project) => {
    const schemas =
      namedSchemas.length > 0 ? [...project.schemas, ...namedSchemas] : project.schemas;
    const edited = updateAt({ ...project, schemas }, path, (node: Schema) => {
      const shape =
        node.type === "object" && schema.type === "object"
          ? withPastedFields(node, schema, added)
          : schema;
      return { ...withShape(node, shape, schemas), ...shape };
    });
    return withinNesting(project, edited, path);
  });
}

function summaryOf({ kind, schema, namedSchemas }: PastedSchema): string {
  const shape =
    schema.type === "object" ? counted(schema.fields.length, "field") : `type ${schema.type}`;
  const named = namedSchemas.length > 0 ? `, ${counted(namedSchemas.length, "named schema")}` : "";
  return `${pasteKinds[kind]}: ${shape}${named}`;
}

const kinds = [
  { value: "", label: "Detect the kind" },
  ...Object.entries(pasteKinds).map(([value, label]) => ({ value, label })),
];

/** Starts the node at a path from a JSON Schema, a sample value or Zod source. */
export function PastePanel({
  path,
  onClose,
}: {
  path: PathTo<Schema>;
  onClose: () => void;
}): ReactNode {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState("");
  const [kind, setKind] = useState("");
  const text = useSettled(typed);
  const schemas = useProject(({ project }) => project.schemas);
  const hasFields = useCount(below(path, "fields")) > 0;
  const side = path[0] === "tools" ? (path[2] as "input" | "output") : undefined;
  const root = path.length === rootOf(path).length ? side : undefined;
  const isInOutput = side === "output";
  const read = useMemo(
    () =>
      text.trim()
        ? pasteSchema(text, { kind: (kind || undefined) as PasteKind, schemas, root, isInOutput })
        : undefined,
    [text, kind, schemas, root, isInOutput],
  );
  const pasted = read?.ok && text === typed ? read.value : undefined;

  useEffect(() => {
    // After the menu that opened this has handed the focus back to its button.
    const timer = setTimeout(() => box.current?.focus(), 30);
    return () => clearTimeout(timer);
  }, []);

  function close(): void {
    onClose();
    reveal(root ? path : below(path, "type"));
  }

  function accept(added: boolean): void {
    if (!pasted) return;
    apply(path, pasted, added);
    offerUndo("Pasted a schema");
    close();
  }

  return (
    <div className="space-y-2 rounded-md bg-panel p-3">
      <label htmlFor={id} className="block text-xs font-medium">
        JSON Schema, sample JSON or Zod source
      </label>
      <textarea
        id={id}
        ref={box}
        aria-describedby={`${id}-read`}
        className="control field-sizing-content max-h-72 min-h-28 resize-none font-mono text-xs"
        placeholder="Paste it here. Zod source is read, never run."
        spellCheck={false}
        autoCapitalize="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === "Escape" && close()}
      />
      <Findings
        id={`${id}-read`}
        ok={read?.ok}
        verdict={read && (read.ok ? summaryOf(read.value) : read.message)}
        details={
          read?.ok
            ? read.value.notes.map(({ where, message }) =>
                where ? `${where}: ${message}` : message,
              )
            : []
        }
      />
      <div className="flex flex-wrap items-center gap-2">
        <Select
          aria-label="Read as"
          className="mr-auto w-36"
          value={kind}
          options={kinds}
          onChange={setKind}
        />
        <button type="button" className="button button-quiet h-8" onClick={close}>
          Cancel
        </button>
        {hasFields && pasted?.schema.type === "object" && (
          <button type="button" className="button" onClick={() => accept(true)}>
            Add to the fields
          </button>
        )}
        <button
          type="button"
          className="button button-primary"
          disabled={!pasted}
          onClick={() => accept(false)}
        >
          {hasFields ? "Replace the fields" : "Use this schema"}
        </button>
      </div>
    </div>
  );
}
