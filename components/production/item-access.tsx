import type { ReactNode } from "react";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import type { Registration } from "@/lib/project/types.ts";
import { typeValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CheckField } from "../fields/choice-fields.tsx";
import { FoldedSection } from "../fields/folded-section.tsx";
import { ListField } from "../fields/list-field.tsx";
import { useServesHttp } from "./server-options.tsx";

/** Who may use the registration at a path. */
export function ItemAccess({ item }: { item: PathTo<Registration> }): ReactNode {
  const [scopes, confirm] = [below(item, "scopes"), below(item, "confirm")];
  const isTool = item[0] === "tools";
  return (
    <FoldedSection
      title="Access"
      hint={isTool ? "Who may call it, and whether the user is asked first." : "Who may use it."}
      hides={[scopes, confirm]}
    >
      <ListField
        kind="words"
        path={scopes}
        label="Scopes"
        placeholder="orders:read"
        hint={
          useServesHttp()
            ? "Separated by spaces. Over HTTP, only a caller who has them all sees it."
            : "These apply over HTTP. On stdio they restrict nothing."
        }
        values={useValue(scopes)}
        onChange={(values) => typeValue(scopes, values)}
      />
      {isTool && (
        <CheckField
          optional
          path={confirm}
          label="Ask the user to confirm"
          hint="Shows the input before each call. The tool does not run if they decline, or if the host cannot ask."
        />
      )}
    </FoldedSection>
  );
}
