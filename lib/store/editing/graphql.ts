import { describeEffects, withSchema } from "../../behaviours/graphql/schema-change.ts";
import { readSchema } from "../../graphql/read-schema.ts";
import { fetchSchema } from "../../import/graphql/fetch.ts";
import { limits } from "../../limits.ts";
import { FILE_TOO_LARGE } from "../../project/load/load.ts";
import type { Api, HttpRequest } from "../../project/types.ts";
import type { Result } from "../../result.ts";
import { loadGraphql } from "../load-graphql.ts";
import { currentProject, edit, undo, useProject } from "../project.ts";
import { notifyUntilEdit, offerUndo } from "../screen/notice.ts";

/** Gives the reason when it is refused. */
async function adopt(
  apiId: string,
  reading: () => Promise<Result<string>>,
): Promise<string | undefined> {
  const { loads } = useProject.getState();
  const read = await loadGraphql().then(reading);
  if (!read.ok) return read.message;
  if (useProject.getState().loads !== loads) return "Another project was opened meanwhile.";
  const before = currentProject();
  edit((project) => withSchema(project, apiId, read.value));
  const effects = describeEffects(before, currentProject());
  const message = ["The schema is loaded.", ...effects].join(" ");
  if (before === currentProject()) notifyUntilEdit({ message: "The schema has not changed." });
  else
    notifyUntilEdit({ message, stays: effects.length > 0, action: { label: "Undo", run: undo } });
  return undefined;
}

export async function takeSchema(apiId: string, given: string | Blob): Promise<string | undefined> {
  if (typeof given !== "string" && given.size > limits.fileBytes) return FILE_TOO_LARGE;
  return adopt(apiId, async () =>
    readSchema(typeof given === "string" ? given : await given.text()),
  );
}

/** From where `request` goes. Left out, from where the API's first operation does. */
export async function fetchSchemaOf(
  api: Api,
  request: HttpRequest | undefined,
  authorization: string,
): Promise<string | undefined> {
  const { settings, tools } = currentProject();
  const first = tools.find((tool) => tool.graphql && tool.request?.apiId === api.id)?.request;
  const { baseUrlSetting = api.baseUrlSetting, path = "" } = request ?? first ?? {};
  const base = settings.find(({ id }) => id === baseUrlSetting)?.default?.trim();
  if (!base) return "Enter the endpoint's address first.";
  const endpoint = path ? `${base.replace(/\/+$/, "")}/${path.replace(/^\//, "")}` : base;
  return adopt(api.id, () => fetchSchema(endpoint, authorization));
}

export function removeSchema(apiId: string): void {
  edit((project) => withSchema(project, apiId, undefined));
  offerUndo("Removed the schema");
}
