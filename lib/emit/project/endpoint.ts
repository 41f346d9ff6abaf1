import type { Plan } from "../../plan/plan.ts";
import { callerLimits } from "../../project/caller-limits.ts";
import { arrow, call, type Code, lines, paragraphs, ts, value } from "../writers/code.ts";
import { module, type Module } from "../writers/module.ts";
import { runtime, runtimeType } from "../runtime-names.ts";

/** A function that starts the sign-in. */
export function signInCode({ features: { signIn, scopes } }: Plan): Code | undefined {
  if (!signIn) return undefined;
  const create = runtime(`access/${signIn}`, `${signIn}SignIn`);
  const start = scopes.length > 0 ? arrow([], call(create, value(scopes))) : create;
  const limit = runtime("access/caller-limits", "limitCallers");
  return call(limit, start, value(callerLimits[signIn]));
}

export function endpointModule(options: Code): Module {
  const body = paragraphs([
    ts`export const options: ${runtimeType("endpoint", "EndpointOptions")} = ${options};`,
    lines([
      ts`/** To serve it from a web server of your own, at any path. The README shows how. */`,
      ts`export const fetch = ${runtime("mount", "mountable")}(options);`,
    ]),
    lines([
      ts`/** The same for Express and node:http. */`,
      ts`export const listener = /* @__PURE__ */ ${runtime("sdk-http", "toNodeListener")}(fetch);`,
    ]),
  ]);
  return module("src/endpoint.ts", body);
}
