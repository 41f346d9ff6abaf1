import { accountOf, isSentByCallers } from "../../credentials/facts.ts";
import type { Credential, Project } from "../../project/types.ts";
import { type Problem, setTo, under, warning } from "../problem.ts";

/** Where callers sign in, it is for the owner to say whose account they use at an API. */
export function accountsAreStated(project: Project): Problem[] {
  if (project.server.transport === "stdio") return [];
  return project.apis.flatMap(({ credentials }, api) =>
    credentials.flatMap((credential, index) =>
      under(["apis", api, "credentials", index], checkAccount(credential, project)),
    ),
  );
}

function checkAccount(credential: Credential, { server, settings }: Project): Problem[] {
  const account = accountOf(credential);
  if (!account || account.callers === "shared") return [];
  if (account.callers) {
    if (server.signIn === "oauth") return [];
    const message = `"${credential.name}" trades each caller's OAuth token, but callers do not sign in with OAuth. Choose that sign-in for the server, or another account here.`;
    return [warning("exchange-without-oauth", ["callers"], message)];
  }
  if (!server.signIn || isSentByCallers(account, settings)) return [];
  return [
    warning(
      "account-unstated",
      ["callers"],
      `Callers sign in, but "${credential.name}" may be one person's, and their requests with it are refused, so that they do not all act as you. Let each use their own, or state that it is shared.`,
      setTo("Share it with every caller", ["callers"], "shared"),
    ),
  ];
}
