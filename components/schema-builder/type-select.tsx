import type { ReactNode } from "react";
import { type EditableType, editableTypes, withType } from "@/lib/project/edits-schema.ts";
import { getAt } from "@/lib/project/edits.ts";
import type { Path, Schema } from "@/lib/schema/types.ts";
import { schemasById } from "@/lib/schema/walk.ts";
import { currentProject, keyOf, setValue, useProject } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { Select } from "../ui/inputs.tsx";

const labels: Record<Schema["type"], string> = {
  string: "String",
  number: "Number",
  integer: "Integer",
  boolean: "Boolean",
  enum: "Enum",
  array: "Array",
  object: "Object",
  literal: "Literal",
  tuple: "Tuple",
  record: "Record",
  union: "Union",
  ref: "Named schema",
  any: "Any value",
  raw: "JSON Schema",
};

/** A type that the builder cannot edit is shown by name, and kept until another is chosen. */
export function TypeSelect({ path, label }: { path: Path; label: string }): ReactNode {
  const type = useValue<Schema["type"]>([...path, "type"]) ?? "any";
  const schemaId = useValue<string>([...path, "schemaId"]) ?? "";
  const named = useProject(({ project }) => schemasById(project.schemas).get(schemaId)?.name);
  return (
    <Select
      aria-label={label}
      data-path={keyOf(path)}
      className="w-26"
      value={type}
      options={[...new Set([...editableTypes, type])].map((value) => ({
        value,
        label: (value === "ref" && named) || labels[value],
      }))}
      onChange={(chosen) =>
        setValue(path, withType(getAt(currentProject(), path) as Schema, chosen as EditableType))
      }
    />
  );
}
