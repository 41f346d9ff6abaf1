import { Tabs } from "radix-ui";
import { lazy, type ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useCompilation } from "@/lib/store/compilation.ts";
import { useMediaQuery } from "@/lib/store/theme.ts";
import { type Pane, useView } from "@/lib/store/view.ts";
import { Contained } from "../ui/contained.tsx";
import { EditorPane } from "./editor-pane.tsx";
import { Outline } from "./outline.tsx";

const Preview = lazy(() => import("../preview/preview.tsx"));

/** What the project turns into. It loads after the compiler, so the form never waits for it. */
function OutputPane(): ReactNode {
  const isCompiled = useCompilation(({ compilation }) => compilation !== undefined);
  return (
    <section aria-label="Code" className="h-full bg-panel">
      <Contained what="The code">{isCompiled && <Preview />}</Contained>
    </section>
  );
}

const panes: { pane: Pane; label: string; Content: () => ReactNode }[] = [
  { pane: "outline", label: "Outline", Content: Outline },
  { pane: "editor", label: "Editor", Content: EditorPane },
  { pane: "output", label: "Code", Content: OutputPane },
];

function TabbedPanes(): ReactNode {
  return (
    <Tabs.Root
      value={useView(({ pane }) => pane)}
      onValueChange={(pane) => useView.setState({ pane: pane as Pane })}
      className="flex h-full flex-col"
    >
      <Tabs.List aria-label="Panes" className="grid h-10 shrink-0 grid-cols-3 border-b">
        {panes.map(({ pane, label }) => (
          <Tabs.Trigger key={pane} value={pane} className="tab">
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {panes.map(({ pane, Content }) => (
        <Tabs.Content key={pane} value={pane} tabIndex={-1} className="min-h-0 grow outline-none">
          <Content />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

export function Panes(): ReactNode {
  if (useMediaQuery("(width < 64rem)")) return <TabbedPanes />;
  return (
    <Group orientation="horizontal">
      <Panel defaultSize={240} minSize={180} maxSize={480}>
        <Outline />
      </Panel>
      <Separator aria-label="Resize the outline" className="divider w-px" />
      <Panel minSize={380}>
        <EditorPane />
      </Panel>
      <Separator aria-label="Resize the code" className="divider w-px" />
      <Panel defaultSize="41%" minSize={300}>
        <OutputPane />
      </Panel>
    </Group>
  );
}
