import type { FeaturePlan } from "../plan/features.ts";
import { array, arrow, call, type Entry, ts, value } from "./code.ts";
import { runtime } from "./runtime-names.ts";

export const callerSettingsFeature = ts`${runtime("access/caller-settings", "callerSettings")}()`;

export function signInEntry({ signIn, scopes }: FeaturePlan): Entry {
  const create = signIn && runtime(`access/${signIn}`, `${signIn}SignIn`);
  return [
    "signIn",
    create && (scopes.length > 0 ? arrow([], call(create, value(scopes))) : create),
  ];
}

/** The entries of the server's definition that bring in optional pieces of the runtime. */
export function featureEntries(plan: FeaturePlan): Entry[] {
  const { scopes, pageSize } = plan;
  // Paging comes first, so that it cuts the list that is left once scopes have hidden the rest.
  const features = [
    pageSize !== undefined && call(runtime("features/paging", "paging"), value(pageSize)),
    scopes.length > 0 && ts`${runtime("access/scopes", "scopes")}()`,
    plan.readsCallerSettings && callerSettingsFeature,
    plan.announces && ts`${runtime("features/announcements", "announcements")}()`,
  ].filter((feature) => feature !== false);
  return [
    signInEntry(plan),
    ["sessions", plan.keepsSessions && runtime("features/sessions", "keepSessions")],
    ["features", features.length > 0 && array(features)],
  ];
}
