import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Path, Primitive } from "@/lib/schema/types.ts";
import { addItem } from "@/lib/store/lists.ts";
import { keyOf, setValue, typeValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { Anchor } from "../fields/anchor.tsx";
import { parseJson } from "../fields/json-field.tsx";
import { IconButton } from "../ui/icon-button.tsx";

/** An imported number, boolean or null stays one for as long as its text reads as one. */
function retyped(text: string, previous: Primitive): Primitive {
  if (typeof previous === "string") return text;
  const value = parseJson(text);
  const isPrimitive = value === null || typeof value === "number" || typeof value === "boolean";
  return isPrimitive && String(value) === text ? value : text;
}

export function EnumValues({ path }: { path: Path }): ReactNode {
  const values = useValue<Primitive[]>(path) ?? [];
  const add = (): void => addItem(path, () => "");
  return (
    <Anchor path={path}>
      <div className="flex flex-wrap items-center gap-1.5">
        {values.map((value, index) => (
          <span
            key={index}
            className="flex max-w-full items-center rounded-md border bg-panel focus-within:border-accent"
          >
            <input
              aria-label={`Value ${index + 1}`}
              data-path={keyOf([...path, index])}
              className="field-sizing-content h-6 min-w-8 pl-2 font-mono text-xs outline-none"
              spellCheck={false}
              autoCapitalize="off"
              value={String(value)}
              onChange={({ target }) => typeValue([...path, index], retyped(target.value, value))}
              onKeyDown={({ key, nativeEvent }) => {
                if (key === "Enter" && !nativeEvent.isComposing && value !== "") add();
              }}
            />
            <IconButton
              icon={X}
              label={`Remove value ${index + 1}`}
              className="size-6 *:size-3"
              onClick={() => setValue([...path, index], undefined)}
            />
          </span>
        ))}
        <button type="button" className="button button-quiet h-6 gap-1 text-xs" onClick={add}>
          <Plus className="size-3" />
          Add value
        </button>
      </div>
    </Anchor>
  );
}
