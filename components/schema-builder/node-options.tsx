import type { ReactNode } from "react";
import { factsOf } from "@/lib/behaviours/facts.ts";
import { below, type Child, ofType, type PathTo } from "@/lib/edit/typed-path.ts";
import { memoize } from "@/lib/memo.ts";
import { rootOf } from "@/lib/edit/schema-fields.ts";
import { getAt, setAt } from "@/lib/edit/paths.ts";
import { type Json, type Path, type Schema, stringFormats } from "@/lib/schema/types.ts";
import { edit, setValue, useProject } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CheckField, SelectField } from "../fields/choice-fields.tsx";
import { JsonField } from "../fields/json-field.tsx";
import { type FieldProps, Labelled } from "../fields/labelled.tsx";
import { TextField } from "../fields/text-field.tsx";
import { Select } from "../ui/inputs.tsx";

const labels = {
  format: "Format",
  lenient: "Lenient format",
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
  uniqueItems: "Unique items",
  unknownKeys: "Other keys",
  also: "More rules",
  default: "Default",
  statedDefault: "Stated default",
  title: "Title",
  examples: "Examples",
  nullable: "Nullable",
  deprecated: "Deprecated",
};
type OptionKey = keyof typeof labels;

const FLAGS = ["nullable", "deprecated", "lenient", "uniqueItems"] as const;

const optionKeys = Object.keys(labels) as OptionKey[];

/** The paths that a node's options panel hides while it is folded. */
export const optionPaths = (path: Path): Path[] => optionKeys.map((key) => [...path, key]);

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
  object: ["unknownKeys"],
};

const choices: Partial<Record<OptionKey, { value: string; label: string }[]>> = {
  format: [
    { value: "", label: "Any text" },
    ...stringFormats.map((value) => ({ value, label: value })),
  ],
  unknownKeys: [
    { value: "", label: "Refused in input, dropped from output" },
    { value: "strict", label: "Refused" },
    { value: "open", label: "Kept" },
  ],
};

export function NodeOptions({ path }: { path: PathTo<Schema> }): ReactNode {
  const type = useValue(below(path, "type")) ?? "any";
  const isSent = useProject(({ project }) => {
    const tool = path[0] === "tools" && project.tools[Number(path[1])];
    return tool && factsOf(tool).usesApi;
  });
  const isStated = useValue(below(path, "statedDefault")) !== undefined;
  const hasFormat = useValue(below(path, "format")) !== undefined;
  // A tool's input or output is always there, and always an object.
  const isWhole = path[0] === "tools" && path.length === rootOf(path).length;
  const fieldFor = <Key extends OptionKey>(
    key: Key,
  ): { path: PathTo<Child<Schema, Key>>; label: string } => ({
    path: below(path, key),
    label: labels[key],
  });
  const flag = (key: (typeof FLAGS)[number]): ReactNode => (
    <CheckField optional {...fieldFor(key)} />
  );
  return (
    <div className="grid grid-cols-2 gap-3 rounded-md bg-panel p-3 @md:grid-cols-3">
      {optionsOf[type]?.map((key) => {
        // In two columns, a lower bound then stays beside its upper one.
        const span = key === "format" || key === "multipleOf" ? "@max-md:col-span-2" : undefined;
        if (key === "format") return <FormatField key={key} path={path} className={span} />;
        if (key === "unknownKeys")
          return <SelectField key={key} {...fieldFor(key)} options={choices[key] ?? []} />;
        if (key === "pattern") {
          return (
            <TextField
              key={key}
              {...fieldFor(key)}
              mono
              optional
              placeholder="A regular expression"
              className="@md:col-span-2"
            />
          );
        }
        return (
          <JsonField
            key={key}
            {...fieldFor(key)}
            kind={numeric.includes(key) ? "number" : "count"}
            className={span}
          />
        );
      })}
      {!isWhole && <DefaultValue {...fieldFor("default")} node={path} type={type} />}
      {!isWhole && (isStated || isSent || path[0] === "schemas") && (
        <DefaultValue
          {...fieldFor("statedDefault")}
          node={path}
          type={type}
          hint="Listed, and left to the API to apply."
        />
      )}
      <TextField {...fieldFor("title")} optional />
      {!isWhole && (
        <JsonField
          {...fieldFor("examples")}
          kind="list"
          placeholder='["A-1001"]'
          className="@md:col-span-2"
        />
      )}
      {type === "object" && (
        <JsonField
          kind="object"
          {...fieldFor("also")}
          placeholder='{ "minProperties": 1 }'
          hint="JSON Schema keywords for the whole object."
          className="col-span-full"
        />
      )}
      {!isWhole && (
        <div className="col-span-full -my-1.5 flex flex-wrap gap-x-5">
          {flag("nullable")}
          {flag("deprecated")}
          {hasFormat && flag("lenient")}
          {type === "array" && flag("uniqueItems")}
        </div>
      )}
    </div>
  );
}

/** A format that a person chooses is strict, also in place of an imported one. */
function FormatField({ path, className }: { path: PathTo<Schema>; className?: string }): ReactNode {
  const [formatPath, lenientPath] = [below(path, "format"), below(path, "lenient")];
  const value = useValue(formatPath) ?? "";
  const choose = (format: string): void =>
    edit((project) =>
      setAt(setAt(project, lenientPath, undefined), formatPath, format || undefined),
    );
  return (
    <Labelled path={formatPath} label={labels.format} className={className}>
      {(control) => (
        <Select {...control} value={value} options={choices.format ?? []} onChange={choose} />
      )}
    </Labelled>
  );
}

type DefaultProps = FieldProps<PathTo<Json>> & { node: PathTo<Schema>; type: Schema["type"] };

function DefaultValue({ node, type, ...field }: DefaultProps): ReactNode {
  const value = useValue(field.path);
  const values = useValue(below(ofType(node, "enum"), "values")) ?? [];
  if (type === "string" && value !== null)
    return <TextField {...field} path={field.path as PathTo<string>} optional />;
  if (type === "number" || type === "integer") return <JsonField {...field} kind="number" />;
  if (type !== "boolean" && type !== "enum") {
    return <JsonField {...field} kind="json" placeholder="JSON" />;
  }
  const offered = new Set([...(type === "enum" ? values : [true, false]), value]);
  offered.delete(undefined);
  const options = [...offered].map((choice) => ({
    value: JSON.stringify(choice),
    label: asText(choice),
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

const asText = (value: unknown): string =>
  typeof value === "string" && value !== "" ? value : JSON.stringify(value);

const summaryOf = memoize((node: Partial<Record<OptionKey, Json>>): string =>
  optionKeys
    .flatMap((key) => {
      const value = node[key];
      if (value === undefined) return [];
      if (FLAGS.some((flag) => flag === key)) return value ? labels[key] : [];
      if (key === "also") return `${labels[key]}: ${Object.keys(value ?? {}).join(", ")}`;
      const choice = choices[key]?.find((each) => each.value === value);
      return `${labels[key]}: ${choice?.label.toLowerCase() ?? asText(value)}`;
    })
    .join(" · "),
);

/** What is set among the folded options, so that no constraint is out of sight. */
export function OptionSummary({ path, onClick }: { path: Path; onClick: () => void }): ReactNode {
  const summary = useProject(({ project }) => summaryOf(getAt(project, path) ?? {}));
  if (!summary) return null;
  return (
    <button
      type="button"
      // The options button does the same, so this is no second stop for the keyboard.
      tabIndex={-1}
      className="block h-6 max-w-full cursor-pointer truncate rounded-md bg-hover px-2 text-xs text-muted hover:text-ink"
      onClick={onClick}
    >
      {summary}
    </button>
  );
}
