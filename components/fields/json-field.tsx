import { type ReactNode, useState } from "react";
import type { Json } from "@/lib/schema/types.ts";
import { typeValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { type FieldProps, Labelled } from "./labelled.tsx";

const kinds = {
  number: { expected: "a number", read: Number, accepts: Number.isFinite },
  count: {
    expected: "a whole number, 0 or more",
    read: Number,
    accepts: (value: Json) => Number.isSafeInteger(value) && Number(value) >= 0,
  },
  json: { expected: "JSON", read: parseJson, accepts: (value?: Json) => value !== undefined },
};

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

type Props = FieldProps & { kind: keyof typeof kinds; placeholder?: string };

/** An optional value that is typed as text. Text that is no such value yet stays out of the project. */
export function JsonField({ kind, placeholder, ...field }: Props): ReactNode {
  const stored = useValue<Json>(field.path);
  const [draft, setDraft] = useState<{ text: string; value?: Json; valid: boolean }>();
  // An undo or a fix changes the value from outside, which ends the draft.
  const shown = draft?.value === stored ? draft : undefined;
  const { expected, read, accepts } = kinds[kind];

  function change(text: string): void {
    const value = text.trim() === "" ? undefined : read(text);
    const valid = text.trim() === "" || (value !== undefined && accepts(value));
    setDraft({ text, value: valid ? value : stored, valid });
    if (valid) typeValue(field.path, value);
  }

  const refusal = shown?.valid === false && (
    <span className="text-danger">Not applied: enter {expected}.</span>
  );
  return (
    <Labelled {...field} hint={refusal || field.hint}>
      {(control) => (
        <input
          {...control}
          {...(refusal && { "aria-invalid": true })}
          className="control font-mono"
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={shown?.text ?? JSON.stringify(stored) ?? ""}
          onChange={(event) => change(event.target.value)}
        />
      )}
    </Labelled>
  );
}
