import type { FeaturePlan } from "../plan/features.ts";
import { array, arrow, call, type Entry, ts, value } from "./code.ts";
import { runtime } from "./runtime-names.ts";

/** The entries of the server's definition that bring in optional pieces of the runtime. */
export function featureEntries(plan: FeaturePlan): Entry[] {
  const { signIn, scopes, pageSize } = plan;
  // Paging comes first, so that it cuts the list that is left once scopes have hidden the rest.
  const features = [
    pageSize !== undefined && call(runtime("features/paging", "paging"), value(pageSize)),
    scopes.length > 0 && ts`${runtime("access/scopes", "scopes")}()`,
    plan.readsCallerSettings && ts`${runtime("access/caller-settings", "callerSettings")}()`,
    plan.announces && ts`${runtime("features/announcements", "announcements")}()`,
  ].filter((feature) => feature !== false);
  const createSignIn = signIn && runtime(`access/${signIn}`, `${signIn}SignIn`);
  return [
    [
      "signIn",
      createSignIn &&
        (scopes.length > 0 ? arrow([], call(createSignIn, value(scopes))) : createSignIn),
    ],
    ["sessions", plan.keepsSessions && runtime("features/sessions", "keepSessions")],
    ["features", features.length > 0 && array(features)],
  ];
}
