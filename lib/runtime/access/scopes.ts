import { logCall } from "../diagnostics.ts";
import { type Feature, type ServerDefinition, toolList } from "../dispatch.ts";
import type { McpRequest } from "../front.ts";
import { refuse } from "../guards.ts";
import { createMcpServer, type Tool } from "../sdk-2/sdk.ts";
import { sharedLists } from "../shared-lists.ts";
import {
  type Described,
  describeLack,
  lacking,
  normalUri,
  requireScopes,
  type Rules,
  scopesOf,
  scopesOfRequest,
} from "./scope-rules.ts";

/** Hides from each caller what `withScopes` keeps from them, and answers an attempt with a 403. */
export function scopes(): Feature {
  let knownRules: Rules | undefined;
  const rulesOf = (definition: ServerDefinition): Rules => (knownRules ??= readRules(definition));
  const shared = sharedLists<Tool[]>();

  async function neededFor(
    { method, params }: McpRequest,
    definition: ServerDefinition,
  ): Promise<string[]> {
    if (method !== "tools/call")
      return [...new Set(scopesOfRequest(rulesOf(definition), method, params ?? {}))];
    const tools = await toolList(definition);
    const call = { name: "", ...params };
    const routed = definition.front?.route(call, tools) ?? { call };
    return "call" in routed ? scopesOf(tools.find(({ name }) => name === routed.call.name)) : [];
  }

  return {
    async admit({ parsedBody, caller, signIn }, definition) {
      for (const request of [parsedBody].flat() as (McpRequest | null | undefined)[]) {
        if (!request) continue;
        const needed = await neededFor(request, definition).catch((error: Error) => error);
        // Such as a URI that is too long to match.
        if (needed instanceof Error) return refuse(400, needed.message);
        const missing = lacking(needed, { caller });
        if (missing.length === 0) continue;
        logCall(request, "forbidden", caller);
        const headers = caller &&
          signIn && { "www-authenticate": signIn.challenge(needed, caller) };
        return refuse(403, describeLack(missing), undefined, headers);
      }
      return undefined;
    },

    async step(exchange, proceed) {
      const { request, call, definition, tools } = exchange;
      if (!call.http) return proceed();
      requireScopes(await neededFor(request, definition), call);
      const allows = (needed: string[]): boolean => lacking(needed, call.http).length === 0;
      const isShown = (item: Described): boolean => allows(scopesOf(item));

      exchange.tools = async () => {
        const all = await tools();
        return shared(JSON.stringify(call.http?.caller?.scopes ?? []), () => all.filter(isShown));
      };
      const result = await proceed();
      const only = <Item>(key: string, keep: (item: Item) => boolean): typeof result => ({
        ...result,
        [key]: (result[key] as Item[]).filter(keep),
      });
      switch (request.method) {
        case "resources/list":
          return only("resources", isShown);
        case "resources/templates/list":
          return only("resourceTemplates", isShown);
        case "prompts/list":
          return only<{ name: string }>("prompts", ({ name }) =>
            allows(rulesOf(definition).prompts.get(name) ?? []),
          );
        default:
          return result;
      }
    },
  };
}

/** Runs the registrations once, on a server that only takes note of them. */
function readRules({ info, resources, prompts }: ServerDefinition): Rules {
  const rules: Rules = { prompts: new Map(), resources: new Map(), templates: [] };
  const recorder = Object.assign(createMcpServer(info), {
    registerPrompt(name: string, config: Described): void {
      rules.prompts.set(name, scopesOf(config));
    },
    registerResource(
      _name: string,
      address: string | { uriTemplate: Rules["templates"][number]["template"] },
      config: Described,
    ): void {
      if (typeof address === "string") rules.resources.set(normalUri(address), scopesOf(config));
      else rules.templates.push({ template: address.uriTemplate, scopes: scopesOf(config) });
    },
  });
  for (const register of [...resources, ...prompts]) register(recorder);
  return rules;
}
