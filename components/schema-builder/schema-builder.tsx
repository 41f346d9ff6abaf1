import { lazy, type ReactNode } from "react";
import type { Path } from "@/lib/schema/types.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { Anchor } from "../fields/anchor.tsx";
import { Contained } from "../ui/contained.tsx";
import { FieldList } from "./field-list.tsx";

const SchemaViews = lazy(() => import("./schema-views.tsx"));

/** Edits the object schema at a path. */
export function SchemaBuilder({ path, empty }: { path: Path; empty: string }): ReactNode {
  const hasFields = Boolean(useValue<number>([...path, "fields", "length"]));
  return (
    <Anchor path={path} className="space-y-2">
      <FieldList path={path} empty={empty} />
      <Contained what="The schema as code">{hasFields && <SchemaViews path={path} />}</Contained>
    </Anchor>
  );
}
