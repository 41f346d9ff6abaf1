import { factsOf } from "../behaviours/facts.ts";
import { pathInputsOf } from "../behaviours/http/added-inputs.ts";
import { outputOf } from "../behaviours/output.ts";
import { callerSettings, pageSizeOf } from "../project/access.ts";
import { sendsTraces } from "../project/deploy.ts";
import type { Registration, Server, Setting, SignIn, Tool } from "../project/types.ts";
import { targetFacts } from "../targets/facts.ts";
import { listsPlainly } from "./schema-needs.ts";

/** The optional pieces of the runtime that src/server.ts puts together. */
export type FeaturePlan = {
  signIn?: SignIn;
  /** Every scope that something requires over HTTP, sorted. */
  scopes: string[];
  readsCallerSettings: boolean;
  /** Whether it has a secret to keep out of errors and logs. An API can be given a token. */
  masks: boolean;
  announces: boolean;
  keepsSessions: boolean;
  pageSize?: number;
  traces: boolean;
  /** Whether tools are listed from the build, and loaded on their first call. */
  loadsLazily: boolean;
  /** Whether a schema is not host-safe as `listPlain` gives it. */
  listsFully: boolean;
};

/**
 * Registering plainly builds every schema at start-up, and loads the client of any API. That was measured
 * to cost a twelfth more for three imported tools, and next to nothing for two of own code.
 */
function gainsByLoadingLazily(tools: readonly Tool[]): boolean {
  return tools.length > (tools.some((tool) => factsOf(tool).usesApi) ? 1 : 5);
}

export function planFeatures(
  server: Server,
  settings: readonly Setting[],
  registrations: readonly Registration[],
  tools: readonly Tool[],
  hasApis: boolean,
): FeaturePlan {
  const servesHttp = server.transport !== "stdio";
  const scopes = servesHttp ? registrations.flatMap((item) => item.scopes ?? []) : [];
  return {
    signIn: servesHttp ? server.signIn : undefined,
    scopes: [...new Set(scopes)].sort(),
    readsCallerSettings: servesHttp && callerSettings(settings).length > 0,
    masks:
      hasApis || settings.some(({ secret }) => secret) || (servesHttp && server.signIn === "token"),
    announces: server.stateful === true,
    keepsSessions: servesHttp && server.stateful === true,
    pageSize: pageSizeOf(server),
    traces: sendsTraces(server),
    loadsLazily:
      targetFacts[server.target].canLoadLazily &&
      // Only a list from the build can differ from what the tools register.
      (gainsByLoadingLazily(tools) ||
        server.searchMode === true ||
        tools.some((tool) => pathInputsOf(tool).length > 0)),
    listsFully: tools.some((tool) => {
      const output = outputOf(tool);
      return !listsPlainly(tool.input, "input") || (output && !listsPlainly(output, "output"));
    }),
  };
}
