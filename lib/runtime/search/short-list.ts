// For a server whose whole tool list would crowd a conversation: it lists each tool in short, and adds one that gives the rest.
import type { SearchMode } from "../core/call.ts";
import { errorResult } from "../core/tool.ts";
import { isSchema } from "../schema/subschemas.ts";
import type { Tool } from "../sdk-2/sdk.ts";
import { describeOperation } from "./describe.ts";
import { guessedField } from "./guessed-fields.ts";
import { describeListing } from "./search-listing.ts";
import { isTooLong, longTextsOf, repeatedAmong, shortened } from "./short-listing.ts";

/** The entries that are shortened, as JSON, which `npm run build` writes into the bundle. */
declare const BUILT_FRONT: string | undefined;

export function shortList(prefix: string): SearchMode<Tool> {
  const describer = describeListing(prefix, false);
  const lists = new WeakMap<Tool[], Tool[]>();
  function shorten(tools: Tool[]): Tool[] {
    if (typeof BUILT_FRONT === "string") {
      const built = new Map((JSON.parse(BUILT_FRONT) as Tool[]).map((tool) => [tool.name, tool]));
      return [...tools.map((tool) => built.get(tool.name) ?? tool), describer];
    }
    const repeated = repeatedAmong(tools.map(longTextsOf));
    return [...tools.map((tool) => shortened(tool, repeated, describer.name)), describer];
  }
  return {
    names: [describer.name],
    list: (tools) => lists.get(tools) ?? (lists.set(tools, shorten(tools)).get(tools) as Tool[]),
    route: (call, tools) => describeOperation(call, tools),
    async refuse({ name, arguments: args }, tools) {
      if (!isSchema(args) || !Object.values(args).some(isSchema)) return undefined;
      const schema = (await tools()).find((tool) => tool.name === name)?.inputSchema;
      const guess = schema && isTooLong(schema) && guessedField(args, schema);
      return guess ? errorResult(guess) : undefined;
    },
  };
}
