import { type ReactNode, useState } from "react";
import { typeValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { type FieldProps, Labelled } from "../fields/labelled.tsx";

type Props = FieldProps & {
  placeholder: string;
  /** What parts the items as they are typed. */
  separator: RegExp;
  /** An empty list removes the key. */
  optional?: boolean;
};

/** A short list of words on one line. */
export function ListField({ placeholder, separator, optional, ...field }: Props): ReactNode {
  const stored = useValue<string[]>(field.path)?.join(", ") ?? "";
  const [draft, setDraft] = useState("");
  const itemsOf = (text: string): string[] =>
    text.split(separator).flatMap((item) => item.trim() || []);

  function change(text: string): void {
    const items = itemsOf(text);
    setDraft(text);
    typeValue(field.path, optional && items.length === 0 ? undefined : items);
  }

  return (
    <Labelled {...field}>
      {(control) => (
        <input
          {...control}
          className="control font-mono"
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={itemsOf(draft).join(", ") === stored ? draft : stored}
          onChange={({ target }) => change(target.value)}
        />
      )}
    </Labelled>
  );
}
