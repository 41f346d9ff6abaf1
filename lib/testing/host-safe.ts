import { asObject, isObject } from "../schema/json.ts";
import type { Json, JsonObject } from "../schema/types.ts";

type ListedTool = { name: string; description?: string; inputSchema: JsonObject };

const NAME_MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs"];
const DATA = ["enum", "const", "default", "dependentRequired"];

/** Why a host would refuse a listed tool. Written apart from the listing's own code, to check it. */
export function hostFaults(
  { name, description = "", inputSchema }: ListedTool,
  serverName: string,
): string[] {
  const faults: string[] = [];
  const demand = (holds: unknown, fault: string): void => {
    if (!holds) faults.push(`${name}: ${fault}`);
  };
  demand(/^[A-Za-z]\w{0,45}$/.test(name) && serverName.length + name.length <= 57, "its name");
  demand(description.length > 0 && description.length <= 1024, "its description");
  demand(inputSchema.type === "object" && isObject(inputSchema.properties), "its root");
  for (const keyword of ["oneOf", "anyOf", "allOf", "not", "if"])
    demand(!(keyword in inputSchema), `${keyword} at its root`);
  for (const key of Object.keys(asObject(inputSchema.properties)))
    demand(/^[A-Za-z_]\w{0,63}$/.test(key), `the key ${key}`);

  function visit(schema: Json, outerRoot: JsonObject): void {
    if (Array.isArray(schema)) return schema.forEach((item) => visit(item, outerRoot));
    if (!isObject(schema)) return;
    const root = schema.$id ? schema : outerRoot;
    const { type, items, pattern, $ref } = schema;
    if ([type].flat().includes("array")) demand(isObject(items), "an array with no items");
    if (typeof pattern === "string") {
      demand(
        !/\(\?<?[=!]|\\p\{/i.test(pattern) && RegExp(pattern) && RegExp(pattern, "u"),
        `the pattern ${pattern}`,
      );
    }
    if (typeof $ref === "string")
      demand($ref.replace("#/$defs/", "") in asObject(root.$defs), `the reference ${$ref}`);
    for (const [keyword, value] of Object.entries(schema)) {
      demand(!/^(x-|examples?$|nullable$|\$schema$)/.test(keyword), `the keyword ${keyword}`);
      if (NAME_MAPS.includes(keyword)) visit(Object.values(asObject(value)), root);
      else if (!DATA.includes(keyword)) visit(value, root);
    }
  }
  visit(inputSchema, inputSchema);
  return faults;
}
