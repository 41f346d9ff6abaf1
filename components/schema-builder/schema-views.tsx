import { Tabs } from "radix-ui";
import { type ReactNode, useDeferredValue, useState } from "react";
import { inferredType, zodSource } from "@/lib/emit/schema-views.ts";
import type { Path, Schema } from "@/lib/schema/types.ts";
import { useProject } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";

const views = {
  zod: { label: "Zod", language: "typescript-view", print: zodSource },
  type: { label: "TypeScript type", language: "typescript-view", print: inferredType },
};

export default function SchemaViews({ path }: { path: Path }): ReactNode {
  const schema = useDeferredValue(useValue<Schema>(path));
  const named = useProject(({ project }) => project.schemas);
  const [shown, setShown] = useState<keyof typeof views>("zod");
  if (!schema) return null;
  const { label, language, print } = views[shown];
  const code = print(schema, named).trimEnd();
  return (
    <Tabs.Root
      value={shown}
      onValueChange={(view) => setShown(view as keyof typeof views)}
      className="card bg-panel"
    >
      <div className="flex h-9 items-center justify-between border-b pr-1">
        <Tabs.List aria-label="Schema as code" className="flex h-full text-xs">
          {Object.entries(views).map(([key, view]) => (
            <Tabs.Trigger key={key} value={key} className="tab">
              {view.label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <CopyButton label={`Copy ${label}`} text={code} />
      </div>
      <Tabs.Content value={shown} className="max-h-64 overflow-y-auto rounded-b-lg">
        <CodeBlock code={code} language={language} />
      </Tabs.Content>
    </Tabs.Root>
  );
}
