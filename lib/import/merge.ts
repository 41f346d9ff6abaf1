import { limits } from "../limits.ts";
import { longestToolName } from "../project/service.ts";
import type { Api, Credential, HttpRequest, Project, Tool } from "../project/types.ts";
import { fail, ok, type Result } from "../result.ts";
import { defined } from "../schema/json.ts";
import type { Schema } from "../schema/types.ts";
import { mapChildren } from "../schema/walk.ts";
import { uniqueNames } from "../unique.ts";
import type { Imported, Note } from "./types.ts";

type Item = { id: string; name: string };
type Rename = (id: string) => string;

/**
 * Adds an import's registrations, and what they need, to an open project. What is there keeps its very
 * objects. A setting is never shared, so no credential goes to an API that it was not meant for.
 */
export function mergeImport(open: Project, added: Project): Result<Imported> {
  const registrations = [...open.tools, ...open.resources, ...open.prompts];
  const count = added.tools.length + added.resources.length + added.prompts.length;
  if (registrations.length + count > limits.registrations) {
    const limit = limits.registrations.toLocaleString("en");
    return fail(`The project would pass the limit of ${limit} registrations. Select fewer.`);
  }

  const notes: Note[] = [];
  const freeId = uniqueNames(
    " ",
    [registrations, open.schemas, open.modules, open.settings, open.apis]
      .flat()
      .map(({ id }) => id),
  );
  function adopt<T extends Item>(
    items: T[],
    beside: Item[],
    separator: string,
    longest = Infinity,
  ): [T[], Rename] {
    const taken = new Set(beside.map(({ name }) => name.toLowerCase()));
    const freeName = uniqueNames(
      separator,
      [...beside, ...items].map(({ name }) => name),
    );
    const ids = new Map(items.map(({ id }) => [id, freeId(id)]));
    const rename: Rename = (id) => ids.get(id) ?? id;
    const adopted = items.map((item) => {
      const isTaken = taken.has(item.name.toLowerCase());
      const name = isTaken ? freeName(item.name.slice(0, longest - 2)) : item.name;
      const message = `The project already has this name, so the imported one is ${name}.`;
      if (isTaken) notes.push({ kind: "changed", where: item.name, message });
      return { ...item, id: rename(item.id), name };
    });
    return [adopted, rename];
  }

  const [tools] = adopt(added.tools, open.tools, "_", longestToolName(open.server.name));
  const [resources] = adopt(added.resources, open.resources, "-");
  const [prompts] = adopt(added.prompts, open.prompts, "-");
  const [schemas, schemaId] = adopt(added.schemas, open.schemas, "");
  const [settings, settingId] = adopt(added.settings, open.settings, "_");
  const [apis, apiId] = adopt(added.apis, open.apis, "_");

  const repoint = <S extends Schema>(schema: S): S =>
    (schema.type === "ref"
      ? { ...schema, schemaId: schemaId(schema.schemaId) }
      : mapChildren(schema, repoint)) as S;
  const withSettings = <
    T extends Api | Credential | HttpRequest | HttpRequest["parameters"][number],
  >(
    holder: T,
  ): T =>
    Object.fromEntries(
      Object.entries(holder).map(([key, value]) => [
        key,
        /setting$/i.test(key) && typeof value === "string" ? settingId(value) : value,
      ]),
    ) as T;
  const adoptTool = ({ input, output, request, ...tool }: Tool): Tool =>
    defined({
      ...tool,
      input: repoint(input),
      output: output && repoint(output),
      request: request && {
        ...withSettings(request),
        apiId: apiId(request.apiId),
        parameters: request.parameters.map(withSettings),
      },
    });

  const project: Project = {
    ...open,
    settings: [...open.settings, ...settings],
    apis: [
      ...open.apis,
      ...apis.map((api) => ({
        ...withSettings(api),
        credentials: api.credentials.map(withSettings),
      })),
    ],
    tools: [...open.tools, ...tools.map(adoptTool)],
    resources: [...open.resources, ...resources],
    prompts: [...open.prompts, ...prompts],
    schemas: [
      ...open.schemas,
      ...schemas.map((named) => ({ ...named, schema: repoint(named.schema) })),
    ],
  };
  return ok({ project, notes });
}
