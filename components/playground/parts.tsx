import { ChevronRight } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { figure } from "@/lib/counted.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { parseJson } from "../fields/json-field.tsx";
import { CopyButton } from "../ui/copy-button.tsx";

/** Past this, laying text out would hold the page up. Copying still takes all of it. */
const MOST_SHOWN = 100_000;

export const pretty = (value: unknown): string => JSON.stringify(value, null, 2) ?? "";

export function Part({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-3 border-b px-4 pt-2.5 pb-4 last:border-b-0">
      <div className="flex min-h-7 items-center justify-between gap-3">
        <h3 id={id} className="font-semibold">
          {title}
        </h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

type FoldProps = {
  title: string;
  note?: string;
  startsOpen?: boolean;
  className?: string;
  children: ReactNode;
};

/** What it holds is rendered only while it is open. */
export function Fold({
  title,
  note,
  startsOpen = false,
  className,
  children,
}: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={isOpen}
        className="-ml-1 flex h-7 w-full cursor-pointer items-center gap-1 rounded-md text-left text-xs font-medium"
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight
          className={`size-3.5 text-muted transition-transform ${isOpen ? "rotate-90" : ""}`}
        />
        <span className="truncate">{title}</span>{" "}
        {note && <span className="ml-1 truncate font-normal text-muted">{note}</span>}
      </button>
      {isOpen && <div className="space-y-3 pt-1.5 pb-1">{children}</div>}
    </div>
  );
}

type SwitchProps<Value> = {
  label: string;
  value: Value;
  options: readonly Value[];
  onChange: (value: Value) => void;
};

export function Switch<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SwitchProps<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="flex shrink-0 rounded-md bg-hover p-0.5 font-sans">
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          className="h-6 cursor-pointer rounded px-2 text-xs font-medium text-muted hover:text-ink aria-pressed:bg-[light-dark(white,var(--color-edge))] aria-pressed:text-ink aria-pressed:shadow-xs"
          onClick={() => onChange(option)}
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}

export function Card({
  label,
  actions,
  children,
}: {
  label: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="card overflow-hidden">
      <div className="flex h-9 items-center gap-1 border-b pr-1 pl-3">
        <span className="grow truncate font-mono text-xs text-muted">{label}</span>
        {actions}
      </div>
      {children}
    </div>
  );
}

/** Indenting goes through JSON.parse, so it is done only where that changes nothing else. */
function asJson(text: string): string | undefined {
  const value = /^[[{].*[\]}]$/s.test(text) ? parseJson(text) : undefined;
  if (value === undefined) return undefined;
  return JSON.stringify(value) === text ? pretty(value) : text;
}

export function Text({ text }: { text: string }): ReactNode {
  const json = text.length <= MOST_SHOWN ? asJson(text) : undefined;
  const cut =
    text.length > MOST_SHOWN ? `\n… and ${figure(text.length - MOST_SHOWN)} more characters` : "";
  if (json) return <CodeBlock language="json" code={json} />;
  return (
    <pre className="p-3 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
      {text.slice(0, MOST_SHOWN) + cut}
    </pre>
  );
}

export function TextCard({
  label,
  text,
  actions,
}: {
  label: string;
  text: string;
  actions?: ReactNode;
}): ReactNode {
  return (
    <Card
      label={label}
      actions={
        <>
          {actions}
          <CopyButton label="Copy" text={text} />
        </>
      }
    >
      <Text text={text} />
    </Card>
  );
}

const tones = { info: "bg-accent-soft", warning: "bg-warning-soft", danger: "bg-danger-soft" };

export function Note({
  tone,
  title,
  children,
}: {
  tone: keyof typeof tones;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`rounded-lg px-3 py-2 text-xs wrap-anywhere ${tones[tone]}`}>
      {title && <strong className="font-medium">{title} </strong>}
      {children}
    </div>
  );
}
