import type { Project } from "../project/types.ts";
import { fail, ok, type Result } from "../result.ts";
import { asObject } from "../schema/json.ts";
import type { JsonObject } from "../schema/types.ts";
import { runAlone } from "./session.ts";
import { environmentOf, type TypedSettings } from "./settings.ts";

/** The instructions and the four lists, as a host gets them from a server that has just started. */
export async function listingOf(
  project: Project,
  typed: TypedSettings,
): Promise<Result<JsonObject>> {
  try {
    const { result, error } = await runAlone(project, environmentOf(project, typed, false), {
      call: { method: "listing" },
      confirm: async () => false,
      fetch: () => Promise.reject(new Error("The page sends no request while it lists.")),
    });
    return error ? fail(error.message) : ok(asObject(result));
  } catch (thrown) {
    return fail((thrown as Error).message);
  }
}
