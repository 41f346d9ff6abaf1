import { ArrowRight, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import { parameterPlaces, parameterStyles } from "@/lib/project/choices.ts";
import { withWireName } from "@/lib/behaviours/http/edits.ts";
import { getAt, setAt } from "@/lib/edit/paths.ts";
import type { Parameter } from "@/lib/project/types.ts";
import { setValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CheckField, SelectField } from "../fields/choice-fields.tsx";
import { JsonField } from "../fields/json-field.tsx";
import { Labelled } from "../fields/labelled.tsx";
import { TextField } from "../fields/text-field.tsx";
import { useFold } from "../fields/use-fold.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { Select } from "../ui/inputs.tsx";
import { MediaTypeField } from "./media-type-field.tsx";
import { sourceKey, SourceSelect, useInputs } from "./parameter-source.tsx";

type Flag = "allowReserved" | "keepSlashes" | "idempotencyKey" | "pointer" | "binary";

const places = parameterPlaces.map((value) => ({
  value,
  label: value.charAt(0).toUpperCase() + value.slice(1),
}));
const styles = [
  { value: "", label: "The usual one" },
  ...parameterStyles.map((value) => ({ value, label: value })),
];
const explosions = [
  { value: "undefined", label: "As the style says" },
  { value: "true", label: "Exploded: a=1&a=2" },
  { value: "false", label: "Joined: a=1,2" },
];
const wholes: Partial<Record<Parameter["in"], string>> = {
  body: "The whole body",
  query: "The whole query",
};
const OPTION_KEYS = [
  "style",
  "explode",
  "allowReserved",
  "keepSlashes",
  "idempotencyKey",
  "contentType",
  "pointer",
  "binary",
  "fileName",
  "fileNameInput",
] as const;

export function ParameterRow({
  path,
  menu,
}: {
  path: PathTo<Parameter>;
  menu: ReactNode;
}): ReactNode {
  const parameter = useValue(path);
  const [open, toggle] = useFold(OPTION_KEYS.map((key) => below(path, key)));
  if (!parameter) return null;

  const chosen = sourceKey(parameter);
  const hasOptions = OPTION_KEYS.some((key) => parameter[key] !== undefined);

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <SourceSelect path={path} parameter={parameter} />
        <ArrowRight className="size-3.5 text-muted @max-sm:hidden" />
        <SelectField
          inline
          path={below(path, "in")}
          label="Goes in"
          options={places}
          className="w-22"
        />
        <TextField
          inline
          mono
          path={below(path, "name")}
          label="Sent as"
          placeholder={parameter.pointer ? "/login/password" : (wholes[parameter.in] ?? "Name")}
          className="min-w-0 flex-1"
          rename={(project, name) =>
            setAt(project, path, withWireName(getAt(project, path) as Parameter, name))
          }
        />
        <div className="flex">
          <IconButton
            icon={SlidersHorizontal}
            label="Parameter options"
            aria-expanded={open}
            className={`h-8 aria-expanded:bg-hover ${hasOptions ? "text-accent-ink" : ""}`}
            onClick={toggle}
          />
          {menu}
        </div>
      </div>
      {parameter.pointer && (
        <p className="text-xs text-muted">
          A nested place in the JSON body: each / goes one level in, and * is every item of a list.
        </p>
      )}
      {chosen === "text" && (
        <TextField
          inline
          mono
          path={below(path, "value") as PathTo<string>}
          label="Fixed value"
          placeholder="Value"
        />
      )}
      {chosen === "json" && (
        <JsonField
          inline
          kind="json"
          path={below(path, "value")}
          label="Fixed value"
          placeholder="JSON"
        />
      )}
      {open && <Options path={path} parameter={parameter} />}
    </>
  );
}

function Options({
  path,
  parameter,
}: {
  path: PathTo<Parameter>;
  parameter: Parameter;
}): ReactNode {
  const inputs = useInputs(path);
  const flag = (key: Flag, label: string): ReactNode => (
    <CheckField optional path={below(path, key)} label={label} />
  );
  return (
    <div className="grid gap-3 rounded-md bg-panel p-3 @sm:grid-cols-2">
      <SelectField path={below(path, "style")} label="Style" options={styles} />
      <Labelled path={below(path, "explode")} label="Lists and objects">
        {(control) => (
          <Select
            {...control}
            value={String(parameter.explode)}
            options={explosions}
            onChange={(value) =>
              setValue(below(path, "explode"), value === "undefined" ? undefined : value === "true")
            }
          />
        )}
      </Labelled>
      <MediaTypeField path={below(path, "contentType")} label="Media type" placeholder="Optional" />
      <div className="self-end">
        {flag("allowReserved", "Keep reserved characters")}
        {parameter.in === "path"
          ? flag("keepSlashes", "Keep slashes: it spans segments")
          : flag("idempotencyKey", "An idempotency key: make one for each call")}
        {(parameter.in === "body" || parameter.pointer) &&
          flag("pointer", "The name is a nested place: /login/password")}
        {parameter.in === "body" && flag("binary", "The input is base64: send its bytes")}
      </div>
      {parameter.in === "body" && parameter.binary && (
        <>
          <TextField
            mono
            optional
            path={below(path, "fileName")}
            label="File name"
            placeholder={parameter.name}
          />
          <SelectField
            path={below(path, "fileNameInput")}
            label="File name from"
            options={[
              { value: "", label: "No input" },
              ...inputs.map(({ id, name }) => ({ value: id, label: name })),
            ]}
          />
        </>
      )}
    </div>
  );
}
