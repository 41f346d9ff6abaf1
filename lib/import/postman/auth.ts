import { asList, asObject, asText } from "../../schema/json.ts";
import type { JsonObject } from "../../schema/types.ts";
import type { AddNote, Scheme } from "../api/description.ts";
import { keyScheme } from "../api/security.ts";
import { bearerScheme } from "../examples/inputs.ts";
import { isSecretName, type Secrets } from "../examples/secrets.ts";

type Context = { fill: (text: string) => string; secrets: Secrets; note: AddNote };

export function schemesOf(auth: JsonObject, { fill, secrets, note }: Context): Scheme[] {
  const type = asText(auth.type).toLowerCase();
  // A list of keys and values in 2.1, and an object in 2.0.
  const listed = asList(auth[type]).map(asObject);
  const entries =
    listed.length > 0
      ? listed.map(({ key, value }) => [key, value])
      : Object.entries(asObject(auth[type]));
  const values = new Map(entries.map(([key, value]) => [asText(key), asText(value)]));
  const value = (key: string): string => values.get(key) ?? "";
  for (const [key, text] of values) {
    if (key === "value" || (key !== "key" && isSecretName(key) && !/^(add|client_auth)/.test(key)))
      secrets.add(fill(text));
  }

  switch (type) {
    case "":
    case "noauth":
      return [];
    case "basic":
      return [{ type: "basic", name: "basic" }];
    case "bearer":
    case "jwt":
      return [bearerScheme(value("token"))];
    case "apikey":
      return [
        keyScheme(value("in") === "query" ? "query" : "header", fill(value("key")) || "X-API-Key"),
      ];
    case "oauth2": {
      if (value("grant_type") !== "client_credentials") return [{ type: "bearer", name: "oauth" }];
      const tokenUrl = fill(value("accessTokenUrl"));
      const scopes = fill(value("scope")).split(/\s+/).filter(Boolean);
      return [{ type: "clientCredentials", name: "oauth", tokenUrl, scopes }];
    }
    default:
      note(`Its ${type} authentication is not supported, so it is not sent.`);
      return [];
  }
}
