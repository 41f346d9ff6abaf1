import type { ReactNode } from "react";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import { graphqlJs } from "@/lib/graphql/package.ts";
import { formByName, type ScalarForm } from "@/lib/graphql/scalars.ts";
import { usableSchema } from "@/lib/graphql/schema.ts";
import { UPLOAD } from "@/lib/graphql/uploads.ts";
import { scalarForms } from "@/lib/project/choices.ts";
import type { Api } from "@/lib/project/types.ts";
import { setValue } from "@/lib/store/project.ts";
import { FoldedSection } from "../fields/folded-section.tsx";
import { Select } from "../ui/inputs.tsx";
import { SchemaBox } from "./schema-box.tsx";

const labels: Record<ScalarForm, string> = {
  string: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "True or false",
  date: "Date",
  "date-time": "Date and time",
  object: "Any object",
  json: "Any JSON value",
};
const options = scalarForms.map((value) => ({ value, label: labels[value] }));

export function GraphqlSection({ path, api }: { path: PathTo<Api>; api: Api }): ReactNode {
  return (
    <FoldedSection
      title="GraphQL"
      hint="The schema that operations are checked against, and what its custom scalars are."
      hides={[below(path, "graphql")]}
    >
      <SchemaBox api={api} />
      <Scalars path={path} api={api} />
    </FoldedSection>
  );
}

function Scalars({ path, api: { graphql } }: { path: PathTo<Api>; api: Api }): ReactNode {
  const chosen = graphql?.scalars ?? [];
  const names = Object.values(usableSchema(graphql?.schema)?.getTypeMap() ?? {})
    .filter((type) => graphqlJs().isScalarType(type) && !graphqlJs().isSpecifiedScalarType(type))
    .map(({ name }) => name)
    .filter((name) => name !== UPLOAD);
  const usual = (name: string): ScalarForm => formByName(name) ?? "string";

  function choose(name: string, form: ScalarForm): void {
    const others = chosen.filter((each) => each.name !== name);
    const all = form === usual(name) ? others : [...others, { name, form }];
    setValue(below(path, "graphql", "scalars"), all.length > 0 ? all : undefined);
  }
  return (
    <div className="space-y-1.5 empty:hidden">
      {names.map((name) => (
        <div key={name} className="grid grid-cols-[1fr_9.5rem] items-center gap-3">
          <span className="font-mono text-xs wrap-anywhere">{name}</span>
          <Select
            aria-label={name}
            value={chosen.find((each) => each.name === name)?.form ?? usual(name)}
            options={options}
            onChange={(form) => choose(name, form)}
          />
        </div>
      ))}
    </div>
  );
}
