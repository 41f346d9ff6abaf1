import { callerSettings, pageSizeOf } from "../project/access.ts";
import type { Registration, Server, Setting, SignIn } from "../project/types.ts";

/** The optional pieces of the runtime that src/server.ts puts together. */
export type FeaturePlan = {
  signIn?: SignIn;
  /** Every scope that something requires over HTTP, sorted. */
  scopes: string[];
  readsCallerSettings: boolean;
  announces: boolean;
  keepsSessions: boolean;
  pageSize?: number;
};

export function planFeatures(
  server: Server,
  settings: readonly Setting[],
  registrations: readonly Registration[],
): FeaturePlan {
  const servesHttp = server.transport !== "stdio";
  const scopes = servesHttp ? registrations.flatMap((item) => item.scopes ?? []) : [];
  return {
    signIn: servesHttp ? server.signIn : undefined,
    scopes: [...new Set(scopes)].sort(),
    readsCallerSettings: servesHttp && callerSettings(settings).length > 0,
    announces: server.stateful === true,
    keepsSessions: servesHttp && server.stateful === true,
    pageSize: pageSizeOf(server),
  };
}
