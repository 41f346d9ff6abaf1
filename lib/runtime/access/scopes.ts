import { type Call, LISTS, type McpRequest } from "../core/call.ts";
import { CALLS, logCall } from "../core/diagnostics.ts";
import type { Caller } from "../core/context.ts";
import type { stateless } from "../http/endpoint.ts";
import { refuse } from "../http/guards.ts";
import { intercept } from "../sdk-2/sdk-steps.ts";
import { McpServer, type Tool } from "../sdk-2/sdk.ts";
import { sharedLists } from "../core/shared-lists.ts";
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
import type { SignIn } from "./sign-in.ts";

type Serving = typeof stateless;
/** What `requireSignIn` adds to a request, if the server has a sign-in. */
type Asked = { parsedBody?: unknown; caller?: Caller; signIn?: SignIn };
type Register = (server: McpServer) => void;
type FindTool = (call: { name: string }) => Promise<Described | undefined>;

const shared = sharedLists<Tool[]>();

export function toolsInScope(tools: Tool[], { http }: Call): Tool[] {
  if (!http) return tools;
  const key = JSON.stringify(http.caller?.scopes ?? []);
  return shared(key, () => tools.filter((tool) => lacking(scopesOf(tool), http).length === 0));
}

/**
 * Hides from each caller what `withScopes` keeps from them, and answers an attempt with a 403.
 * `lazyTools` holds the tools that `register` does not.
 */
export function scopes(
  register: Register,
  lazyTools?: { find: FindTool },
): { attach: Register; admit: (serving: Serving) => Serving } {
  let knownRules: Rules | undefined;
  const rules = (): Rules => (knownRules ??= readRules(register));

  async function neededFor({ method, params: given }: McpRequest): Promise<string[]> {
    const params = given ?? {};
    if (method !== "tools/call") return [...new Set(scopesOfRequest(rules(), method, params))];
    return (
      rules().tools.get(params.name) ?? scopesOf(await lazyTools?.find({ name: "", ...params }))
    );
  }

  async function refusalOf({ parsedBody, caller, signIn }: Asked): Promise<Response | undefined> {
    for (const request of [parsedBody].flat() as (McpRequest | null | undefined)[]) {
      if (!request) continue;
      const needed = await neededFor(request).catch((error: Error) => error);
      // Such as a URI that is too long to match.
      if (needed instanceof Error) return refuse(400, needed.message);
      const missing = lacking(needed, { caller });
      if (missing.length === 0) continue;
      logCall(request.method, request.params?.name, { outcome: "forbidden", caller: caller?.id });
      const headers = caller && signIn && { "www-authenticate": signIn.challenge(needed, caller) };
      return refuse(403, describeLack(missing), headers);
    }
    return undefined;
  }

  function admit(serving: Serving): Serving {
    return (createServer) => {
      const serve = serving(createServer);
      return async (request, options) => (await refusalOf(options)) ?? serve(request, options);
    };
  }

  function attach(server: McpServer): void {
    const guarded = [...CALLS, "resources/subscribe", "completion/complete"] as const;
    intercept(server, guarded, async (request, call, proceed) => {
      if (call.http) requireScopes(await neededFor(request), call);
      return proceed();
    });
    for (const [method, key] of LISTS) {
      intercept(server, [method], async (_request, { http }, proceed) => {
        const result = await proceed();
        const isShown = (item: Described & { name: string }): boolean => {
          // SDK 1 lists a prompt without its _meta.
          const needed = key === "prompts" ? rules().prompts.get(item.name) : scopesOf(item);
          return lacking(needed ?? [], http).length === 0;
        };
        return { ...result, [key]: (result[key] as { name: string }[]).filter(isShown) };
      });
    }
  }
  return { attach, admit };
}

/** Runs the registrations once, for a stand-in that takes note of each and passes it on to a spare server. */
function readRules(register: Register): Rules {
  const rules: Rules = {
    tools: new Map(),
    prompts: new Map(),
    resources: new Map(),
    templates: [],
  };
  type Address = string | { uriTemplate: Rules["templates"][number]["template"] };
  const notes: Record<PropertyKey, (...args: never[]) => unknown> = {
    registerTool: (name: string, config: Described) => rules.tools.set(name, scopesOf(config)),
    registerPrompt: (name: string, config: Described) => rules.prompts.set(name, scopesOf(config)),
    registerResource: (_name: string, address: Address, config: Described) =>
      typeof address === "string"
        ? rules.resources.set(normalUri(address), scopesOf(config))
        : rules.templates.push({ template: address.uriTemplate, scopes: scopesOf(config) }),
  };
  const spare = new McpServer({ name: "rules", version: "1" });
  const recorder = new Proxy(spare, {
    get(_, key) {
      const member = Reflect.get(spare, key) as (...args: never[]) => unknown;
      if (!Object.hasOwn(notes, key)) return member;
      return (...args: never[]) => {
        notes[key]?.(...args);
        return member.apply(spare, args);
      };
    },
  });
  register(recorder);
  return rules;
}
