import type { ReactNode } from "react";
import { withSuggestions } from "@/lib/edit/items.ts";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import { blanksOf, type Completing, statedSuggestions } from "@/lib/project/completion.ts";
import { setAt } from "@/lib/edit/paths.ts";
import { typeInto } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { OwnCode } from "../behaviours/own-code.tsx";
import { CheckField } from "../fields/choice-fields.tsx";
import { FoldedSection } from "../fields/folded-section.tsx";
import { ListField } from "../fields/list-field.tsx";

/** What a host offers for the arguments of the prompt, or the variables of the template, at a path. */
export function Completion({ item: path }: { item: PathTo<Completing> }): ReactNode {
  const item = useValue(path);
  const blanks = item ? [...new Set(blanksOf(item))] : [];
  if (!item || blanks.length === 0) return null;
  const completable = below(path, "completable");
  const lists =
    "uri" in item
      ? [below(path, "suggestions")]
      : item.arguments.map((_, at) => [...path, "arguments", at, "suggestions"]);
  return (
    <FoldedSection
      title="Completion"
      hint="Values that a host offers as the person types."
      hides={[completable, below(path, "completeCode"), ...lists]}
    >
      {blanks.map((name) => {
        const field = [...path, "suggestions", name];
        return (
          <ListField
            key={name}
            kind="lines"
            path={field}
            label={`Values for ${name}`}
            placeholder="One on each line"
            values={statedSuggestions(item).get(name)}
            onChange={(values) =>
              typeInto(field, (before) => setAt(before, path, withSuggestions(item, name, values)))
            }
          />
        );
      })}
      <CheckField
        optional
        path={completable}
        label="Suggest with own code"
        hint="A function that finds values wherever there is no list."
      />
      {item.completable && <OwnCode item={path} part="complete" />}
    </FoldedSection>
  );
}
