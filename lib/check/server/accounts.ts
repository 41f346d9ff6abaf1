import { accountOf, isUnstated } from "../../credentials/facts.ts";
import { deploymentOf } from "../../project/deploy.ts";
import type { Credential, Project, Server } from "../../project/types.ts";
import { type Problem, setTo, under, warning } from "../problem.ts";

/** Where others call the server, it is for the owner to say whose account they use at an API. */
export function accountsAreStated(project: Project): Problem[] {
  if (project.server.transport === "stdio") return [];
  return project.apis.flatMap(({ credentials }, api) =>
    credentials.flatMap((credential, index) =>
      under(["apis", api, "credentials", index], checkAccount(credential, project)),
    ),
  );
}

/** A container or a Worker serves others only behind a sign-in, its own or a proxy's. */
function isForOthers(server: Server): boolean {
  const { choices, url } = deploymentOf(server);
  return Boolean(server.signIn ?? url) || choices.includes("docker") || choices.includes("worker");
}

function checkAccount(credential: Credential, { server, settings }: Project): Problem[] {
  const account = accountOf(credential);
  if (!account || account.callers === "shared") return [];
  if (account.callers) {
    if (server.signIn === "oauth") return [];
    const message = `"${credential.name}" trades each caller's OAuth token, but callers do not sign in with OAuth. Choose that sign-in for the server, or another account here.`;
    return [warning("exchange-without-oauth", ["callers"], message)];
  }
  if (!isForOthers(server) || !isUnstated(credential, settings)) return [];
  return [
    warning(
      "account-unstated",
      ["callers"],
      `Others can call this server, and "${credential.name}" may be one person's. Their requests with it will fail, so that they do not all act as you. Let each use their own, or state that it is shared.`,
      setTo("Share it with every caller", ["callers"], "shared"),
    ),
  ];
}
