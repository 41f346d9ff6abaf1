import { type ReactNode, useId } from "react";
import type { PathTo } from "@/lib/edit/typed-path.ts";
import { keyOf, setValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { type Option, Select, Toggle } from "../ui/inputs.tsx";
import { Anchor } from "./anchor.tsx";
import { type FieldProps, Labelled } from "./labelled.tsx";

type CheckProps = {
  path: PathTo<boolean>;
  label: string;
  hint?: string;
  /** Unticking it removes the key. */
  optional?: boolean;
  onChange?: (checked: boolean) => void;
};

export function CheckField({ path, optional, onChange, ...text }: CheckProps): ReactNode {
  const save = (checked: boolean): void =>
    setValue(path, optional && !checked ? undefined : checked);
  return (
    <Toggle
      {...text}
      type="checkbox"
      data-path={keyOf(path)}
      checked={Boolean(useValue(path))}
      onChange={({ target }) => (onChange ?? save)(target.checked)}
    />
  );
}

type ChoiceProps = FieldProps<PathTo<string>> & { options: readonly Option<string>[] };

/** An option whose value is empty removes the key. */
export function SelectField({ options, ...field }: ChoiceProps): ReactNode {
  const value = useValue(field.path) ?? "";
  return (
    <Labelled {...field}>
      {(control) => (
        <Select
          {...control}
          value={value}
          options={options}
          onChange={(chosen) => setValue(field.path, chosen || undefined)}
        />
      )}
    </Labelled>
  );
}

type RadioProps = ChoiceProps & { onChange?: (value: string) => void };

export function RadioField({ path, label, inline, options, onChange }: RadioProps): ReactNode {
  const name = useId();
  const chosen = useValue(path) ?? "";
  return (
    <Anchor path={path}>
      <fieldset>
        <legend className={inline ? "sr-only" : "mb-1.5 text-xs font-medium"}>{label}</legend>
        <div
          className={`grid gap-2 ${options.length > 4 ? "@md:grid-cols-3" : options.length > 3 ? "@md:grid-cols-2" : "@md:auto-cols-fr @md:grid-flow-col"}`}
        >
          {options.map(({ value, ...text }) => (
            <Toggle
              key={value}
              {...text}
              type="radio"
              name={name}
              checked={value === chosen}
              onChange={() => (onChange ? onChange(value) : setValue(path, value || undefined))}
            />
          ))}
        </div>
      </fieldset>
    </Anchor>
  );
}
