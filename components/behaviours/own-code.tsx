import type { ReactNode } from "react";
import { below, type PathTo } from "@/lib/edit/typed-path.ts";
import type { Registration } from "@/lib/project/types.ts";
import type { Path } from "@/lib/schema/types.ts";
import { useCompilation } from "@/lib/store/compiling/compilation.ts";
import { keyOf, typeCode } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { useWantedLine } from "@/lib/store/screen/wanted-line.ts";
import { CodeEditor } from "../code/code-editor.tsx";
import { EditorCard } from "../code/editor-card.tsx";
import { Anchor } from "../fields/anchor.tsx";

type FrameProps = {
  path: Path;
  ownerId: string;
  label: string;
  file?: string;
  text?: string;
  note?: string;
  /** Left out, that of its file. */
  language?: string;
};

export function CodeFrame({
  path,
  ownerId,
  label,
  file,
  text,
  note,
  language,
}: FrameProps): ReactNode {
  const owner = { id: ownerId, key: String(path.at(-1)) };
  const isHtml = file?.endsWith(".html");
  const wanted = useWantedLine(({ key, at }) => (key === keyOf(path) ? at : undefined));
  return (
    <Anchor path={path}>
      <EditorCard
        title={<span className={`truncate ${file ? "font-mono" : ""}`}>{file ?? label}</span>}
        note={note}
      >
        {text === undefined ? (
          <div className="h-36" />
        ) : (
          <CodeEditor
            label={label}
            language={language ?? (isHtml ? "html" : "typescript")}
            value={text}
            file={file === undefined || isHtml ? undefined : { path: file, owner }}
            wanted={wanted}
            onChange={(code) => typeCode(path, code)}
          />
        )}
      </EditorCard>
    </Anchor>
  );
}

const parts = {
  handler: { key: "code", label: "Handler code" },
  list: { key: "listCode", label: "List code" },
  complete: { key: "completeCode", label: "Completion code" },
  view: { key: "viewCode", label: "View HTML" },
} as const;

type Props = { item: PathTo<Registration>; part?: keyof typeof parts };

/** The handler of the registration at a path, or the code that lists, completes or shows for it. */
export function OwnCode({ item, part = "handler" }: Props): ReactNode {
  const path = below(item, parts[part].key);
  const id = useValue(below(item, "id")) ?? "";
  const isWritten = useValue(path) !== undefined;
  const handler = useCompilation(({ compilation }) => compilation)?.handlerOf(id, part);
  return (
    <CodeFrame
      path={path}
      ownerId={id}
      label={parts[part].label}
      file={handler?.path}
      text={handler?.text}
      note={isWritten ? undefined : "Not written yet"}
    />
  );
}
