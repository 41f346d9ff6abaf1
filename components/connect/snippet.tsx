import type { ReactNode } from "react";
import type { Way } from "@/lib/emit/hosts/guide.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";

const kinds: Record<Way["extension"], { name: string; language: string }> = {
  json: { name: "configuration", language: "json" },
  toml: { name: "configuration", language: "ini" },
  ts: { name: "code", language: "typescript-view" },
  sh: { name: "command", language: "plaintext" },
  ps1: { name: "command", language: "plaintext" },
};

export function Snippet({ extension, title, detail, text }: Way): ReactNode {
  const { name, language } = kinds[extension];
  const code = text.trimEnd();
  return (
    <figure className="card">
      <figcaption className="flex min-h-9 items-center justify-between gap-2 border-b py-1 pr-1 pl-3 text-xs">
        <span className="min-w-0 font-medium wrap-anywhere">
          {title} {detail && <code className="font-mono font-normal select-all">{detail}</code>}
        </span>
        <CopyButton label={`Copy ${name}`} text={code} />
      </figcaption>
      <CodeBlock code={code} language={language} />
    </figure>
  );
}
