import type { editor } from "monaco-editor/editor";
import { type ReactNode, useEffect, useState } from "react";
import type { DatabaseEngine } from "@/lib/project/types.ts";
import { completionsAt } from "@/lib/sql/completions.ts";
import type { Table } from "@/lib/sql/engines/types.ts";
import type { Mark } from "@/lib/sql/mark.ts";
import { CodeEditor } from "../code/code-editor.tsx";
import { EditorCard } from "../code/editor-card.tsx";
import { useMonaco } from "../code/use-monaco.ts";
import { completers, LANGUAGE, registerSql, showMarks } from "./language.ts";

type Props = {
  label: string;
  status: ReactNode;
  engine: DatabaseEngine;
  tables?: Table[];
  value: string;
  /** Left out while the engine has not seen this text. The last ones then stay. */
  marks?: readonly Mark[];
  severity: "Error" | "Warning";
  onChange: (text: string) => void;
};

/** A list of names pops up at every word, so Enter stays a new line, and Tab takes a name. */
const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  acceptSuggestionOnEnter: "off",
  wordBasedSuggestions: "off",
  suggest: { matchOnWordStartOnly: true },
};

export function SqlEditor({ status, engine, tables, marks, severity, ...text }: Props): ReactNode {
  const monaco = useMonaco();
  const [shown, setShown] = useState<editor.IStandaloneCodeEditor>();
  const { value } = text;

  useEffect(() => monaco && registerSql(monaco), [monaco]);
  useEffect(() => {
    const model = shown?.getModel();
    shown?.updateOptions(OPTIONS);
    if (model)
      completers.set(model, (sql, start) => completionsAt(sql, start, engine, tables ?? []));
  }, [shown, engine, tables]);
  useEffect(() => {
    const model = shown?.getModel();
    if (!monaco || !model || !marks) return;
    const mark = (): void => {
      if (model.getValue() === value) showMarks(monaco, model, marks, severity);
    };
    mark();
    // After an undo or a paste, the editor takes the text a moment later.
    const watching = model.onDidChangeContent(mark);
    return () => watching.dispose();
  }, [monaco, shown, marks, severity, value]);

  return (
    <EditorCard title={<output className="flex min-w-0 items-center gap-1.5">{status}</output>}>
      <CodeEditor {...text} language={LANGUAGE} onCreate={setShown} />
    </EditorCard>
  );
}
