import { asList, asObject, asStrings, asText } from "../../schema/json.ts";
import type { JsonObject } from "../../schema/types.ts";
import type { AddNote, Details, Scheme } from "../api/description.ts";
import { follow, type OpenApi } from "./document.ts";

type ReadSecurity = (
  operation: JsonObject,
  note: AddNote,
) => Pick<Details, "security" | "knownSchemes">;

const MOST_ALTERNATIVES = 16;

/** `isStated` says whether any operation has a requirement; it is asked once they are all known. */
export function securityReader(api: OpenApi, isStated: () => boolean, skip: AddNote): ReadSecurity {
  const { root } = api;
  const components = follow(root.components, api, skip) ?? {};
  const stated = follow(root.securityDefinitions ?? components.securitySchemes, api, skip) ?? {};
  const ways = new Map<string, Scheme[]>();
  for (const [name, value] of Object.entries(stated)) {
    const definition = follow(value, api, skip);
    ways.set(name, definition ? waysOf(name, definition) : []);
    if (definition && ways.get(name)?.length === 0) {
      skip(
        `The scheme "${name}" (${asText(definition.type)}) is not supported, so it is not sent.`,
      );
    }
  }
  const knownSchemes = [...ways.values()].flat();

  return (operation, note) => {
    const requirements = operation.security ?? root.security;
    // Some descriptions define their schemes and never say where they apply.
    if (requirements === undefined) {
      const isNeverStated = knownSchemes.length > 0 && !isStated();
      const offered = knownSchemes.slice(0, MOST_ALTERNATIVES).map((scheme) => [scheme]);
      return { knownSchemes, security: isNeverStated ? [...offered, []] : [] };
    }
    const security = asList(requirements).flatMap((requirement) =>
      Object.entries(asObject(requirement)).reduce<Scheme[][]>(
        (alternatives, [name, scopes]) => {
          if (!ways.has(name))
            note(`The security scheme "${name}" is not defined, so it is not sent.`);
          const schemes = (ways.get(name) ?? []).map((scheme) =>
            scheme.type === "clientCredentials" ? { ...scheme, scopes: asStrings(scopes) } : scheme,
          );
          if (schemes.length === 0) return alternatives;
          return alternatives
            .flatMap((others) => schemes.map((scheme) => [...others, scheme]))
            .slice(0, MOST_ALTERNATIVES);
        },
        [[]],
      ),
    );
    // The first alternative that is configured is used, and an empty one always is.
    const filled = security.filter((schemes) => schemes.length > 0);
    const isOptional = filled.length > 0 && filled.length < security.length;
    return { knownSchemes, security: isOptional ? [...filled, []] : filled };
  };
}

/** The ways to satisfy a scheme. For flows that need a browser, the person brings the token. */
function waysOf(name: string, definition: JsonObject): Scheme[] {
  const common = { name, description: asText(definition.description) };
  const type = asText(definition.type).toLowerCase();
  const kind = type === "http" ? asText(definition.scheme).toLowerCase() : type;
  if (kind === "basic" || kind === "bearer") return [{ ...common, type: kind }];
  if (type === "http") return [{ ...common, type: "apiKey", in: "header", key: "Authorization" }];
  if (type === "openidconnect") return [{ ...common, type: "bearer" }];
  if (type === "apikey") {
    const place = (["header", "query", "cookie"] as const).find(
      (known) => known === asText(definition.in).toLowerCase(),
    );
    const key = asText(definition.name);
    return place && key ? [{ ...common, type: "apiKey", in: place, key }] : [];
  }
  if (type !== "oauth2") return [];

  const flows = asObject(definition.flows);
  const flow = definition.flow === "application" ? definition : flows.clientCredentials;
  if (!flow) return [{ ...common, type: "bearer" }];
  const client = {
    type: "clientCredentials",
    tokenUrl: asText(asObject(flow).tokenUrl),
    scopes: [],
  } satisfies Partial<Scheme>;
  return Object.keys(flows).length > 1
    ? [
        { ...common, type: "bearer" },
        { ...client, name: `${name} client` },
      ]
    : [{ ...common, ...client }];
}
