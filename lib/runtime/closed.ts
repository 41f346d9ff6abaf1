import * as z from "zod";

type Schema = z.core.$ZodType;

const copies = new WeakMap<Schema, Schema>();

/** A copy in which each z.object refuses the keys that it would drop. */
export function closed(schema: Schema): Schema {
  const copy = copies.get(schema) ?? closedCopy(schema);
  copies.set(schema, copy);
  return copy;
}

/** The same for a tool's input, whose own keys may include those that hosts add. */
export function closedInside<Input extends Schema>(input: Input): Input {
  const { def } = (input as Schema as z.core.$ZodTypes)._zod;
  return def.type === "object" ? withFields(input, def, def.catchall) : (closed(input) as Input);
}

function closedCopy(schema: Schema): Schema {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return withParts(schema, { innerType: closed(def.innerType) });
  if (def.type === "object") return withFields(schema, def, def.catchall ?? z.never());
  if (def.type === "array") return withParts(schema, { element: closed(def.element) });
  if (def.type === "tuple") return withParts(schema, { items: def.items.map(closed) });
  if (def.type === "record") return withParts(schema, { valueType: closed(def.valueType) });
  if (def.type === "union") return withParts(schema, { options: def.options.map(closed) });
  if (def.type !== "lazy") return schema;
  return new z.ZodLazy({ type: "lazy", checks: def.checks, getter: () => closed(def.getter()) });
}

function withFields<Whole extends Schema>(
  schema: Whole,
  { shape }: z.core.$ZodObjectDef,
  others: Schema | undefined,
): Whole {
  return withParts(schema, {
    catchall: others && closed(others),
    // Read late, because an object may contain itself.
    get shape() {
      return Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, closed(field)]));
    },
  });
}

// Not with the helpers in z.core, which would bring all of Zod's locales into the bundle.
function withParts<Whole extends Schema>(schema: Whole, parts: object): Whole {
  const { constr, def } = schema._zod;
  const described = {
    ...Object.getOwnPropertyDescriptors(def),
    ...Object.getOwnPropertyDescriptors(parts),
  };
  return new constr(Object.defineProperties({}, described)) as Whole;
}
