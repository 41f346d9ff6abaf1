import type { ReactNode } from "react";
import { getAt } from "@/lib/project/edits.ts";
import { type Json, type Path, type Schema, stringFormats } from "@/lib/schema/types.ts";
import { setValue, useProject } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { SelectField } from "../fields/choice-fields.tsx";
import { JsonField } from "../fields/json-field.tsx";
import { Labelled } from "../fields/labelled.tsx";
import { TextField } from "../fields/text-field.tsx";
import { Select } from "../ui/inputs.tsx";

const labels = {
  format: "Format",
  pattern: "Pattern",
  minLength: "Minimum length",
  maxLength: "Maximum length",
  minimum: "Minimum",
  maximum: "Maximum",
  exclusiveMinimum: "Greater than",
  exclusiveMaximum: "Less than",
  multipleOf: "Multiple of",
  minItems: "Minimum items",
  maxItems: "Maximum items",
  default: "Default",
};
type OptionKey = keyof typeof labels;

export const optionKeys = Object.keys(labels) as OptionKey[];

const numeric: OptionKey[] = [
  "minimum",
  "maximum",
  "multipleOf",
  "exclusiveMinimum",
  "exclusiveMaximum",
];

const optionsOf: Partial<Record<Schema["type"], OptionKey[]>> = {
  string: ["format", "minLength", "maxLength", "pattern"],
  number: numeric,
  integer: numeric,
  array: ["minItems", "maxItems"],
};

const formats = [
  { value: "", label: "Any text" },
  ...stringFormats.map((value) => ({ value, label: value })),
];

export function NodeOptions({ path }: { path: Path }): ReactNode {
  const type = useValue<Schema["type"]>([...path, "type"]) ?? "any";
  return (
    <div className="grid grid-cols-2 gap-3 rounded-md bg-panel p-3 @md:grid-cols-3">
      {optionsOf[type]?.map((key) => {
        const field = { path: [...path, key], label: labels[key] };
        if (key === "format") return <SelectField key={key} {...field} options={formats} />;
        if (key === "pattern") {
          return <TextField key={key} {...field} mono optional className="@md:col-span-2" />;
        }
        return <JsonField key={key} {...field} kind={numeric.includes(key) ? "number" : "count"} />;
      })}
      <DefaultValue path={path} type={type} />
    </div>
  );
}

function DefaultValue({ path, type }: { path: Path; type: Schema["type"] }): ReactNode {
  const field = { path: [...path, "default"], label: labels.default };
  const value = useValue<Json>(field.path);
  const values = useValue<Json[]>([...path, "values"]) ?? [];
  if (type === "string") return <TextField {...field} optional />;
  if (type === "number" || type === "integer") return <JsonField {...field} kind="number" />;
  if (type !== "boolean" && type !== "enum") {
    return <JsonField {...field} kind="json" placeholder="JSON" />;
  }
  const choices = new Set([...(type === "enum" ? values : [true, false]), value]);
  choices.delete(undefined);
  const options = [...choices].map((choice) => ({
    value: JSON.stringify(choice),
    label: typeof choice === "string" ? choice : JSON.stringify(choice),
  }));
  return (
    <Labelled {...field}>
      {(control) => (
        <Select
          {...control}
          value={JSON.stringify(value) ?? ""}
          options={[{ value: "", label: "None" }, ...options]}
          onChange={(chosen) => setValue(field.path, chosen ? JSON.parse(chosen) : undefined)}
        />
      )}
    </Labelled>
  );
}

/** What is set among the folded options, so that no constraint is out of sight. */
export function OptionSummary({ path, onClick }: { path: Path; onClick: () => void }): ReactNode {
  const summary = useProject(({ project }) =>
    optionKeys
      .flatMap((key) => {
        const value = getAt(project, [...path, key]);
        if (value === undefined) return [];
        return `${labels[key]}: ${typeof value === "string" ? value : JSON.stringify(value)}`;
      })
      .join(" · "),
  );
  if (!summary) return null;
  return (
    <button
      type="button"
      className="block h-6 max-w-full cursor-pointer truncate rounded-md bg-hover px-2 text-xs text-muted hover:text-ink"
      onClick={onClick}
    >
      {summary}
    </button>
  );
}
