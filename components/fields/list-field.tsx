import { type ReactNode, useState } from "react";
import { type FieldProps, Labelled } from "./labelled.tsx";

const kinds = {
  words: { between: /[\s,]+/, joiner: " ", rows: 1 },
  commas: { between: /\s*[,\n]\s*/, joiner: ", ", rows: 1 },
  lines: { between: /\s*\n\s*/, joiner: "\n", rows: 2 },
};

type Props = FieldProps & {
  kind: keyof typeof kinds;
  placeholder: string;
  values: string[] | undefined;
  /** Undefined for an empty list. */
  onChange: (values: string[] | undefined) => void;
};

/** A list of short texts, typed as one. */
export function ListField({
  kind,
  placeholder,
  values = [],
  onChange,
  ...field
}: Props): ReactNode {
  const { between, joiner, rows } = kinds[kind];
  const read = (text: string): string[] => text.trim().split(between).filter(Boolean);
  const [draft, setDraft] = useState("");
  // The draft keeps a separator that was just typed. An undo changes the list, which ends it.
  const stored = values.join(joiner);
  return (
    <Labelled {...field}>
      {(control) => (
        <textarea
          {...control}
          rows={rows}
          style={{ minHeight: `calc(${rows}lh + 12px)` }}
          className="control field-sizing-content max-h-48 resize-none font-mono"
          spellCheck={false}
          autoCapitalize="off"
          placeholder={placeholder}
          value={read(draft).join(joiner) === stored ? draft : stored}
          onChange={({ target: { value } }) => {
            const list = read(value);
            setDraft(value);
            onChange(list.length > 0 ? list : undefined);
          }}
        />
      )}
    </Labelled>
  );
}
