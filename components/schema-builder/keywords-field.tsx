import type { ReactNode } from "react";
import { getAt } from "@/lib/project/edits.ts";
import type { Path } from "@/lib/schema/types.ts";
import { currentProject, keyOf } from "@/lib/store/project.ts";
import { type Draft, JsonField, type JsonFieldProps } from "../fields/json-field.tsx";

const unfinished = new Map<string, Draft>();

/** Ids in place of positions, which change when something is moved. */
function placeOf(path: Path): string {
  const project = currentProject();
  return keyOf(
    path.map((key, at) =>
      typeof key === "number"
        ? ((getAt(project, [...path.slice(0, at + 1), "id"]) as string | undefined) ?? key)
        : key,
    ),
  );
}

/** JSON Schema keywords. Text that is not yet JSON may be long, so it waits while the field is out of view. */
export function KeywordsField(field: Omit<JsonFieldProps, "kind">): ReactNode {
  const place = placeOf(field.path);
  return (
    <JsonField
      {...field}
      kind="object"
      firstDraft={unfinished.get(place)}
      onDraft={(draft) => (draft.valid ? unfinished.delete(place) : unfinished.set(place, draft))}
    />
  );
}
