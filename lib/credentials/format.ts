import * as z from "zod";
import { id } from "../schema/format.ts";

export const settingId = z.string().describe("The id of a setting.");
const credentialBase = {
  id,
  name: z.string().describe("What the form and error messages call it."),
};
const prefix = z
  .string()
  .optional()
  .describe("The word before the token in the Authorization header. Left out, Bearer.");

const moreSetting = (what: string): z.ZodOptional<typeof settingId> =>
  settingId.optional().describe(`The id of a setting with ${what}.`);
const tokenParametersSetting = moreSetting(
  "more fields for the token request, as in audience=shop",
);
const shared = z
  .literal("shared")
  .optional()
  .describe("States that all who call a shared endpoint are meant to use this one account.");

export const credentialFormat = z.discriminatedUnion("type", [
  z.strictObject({
    ...credentialBase,
    type: z.literal("apiKey").describe("A key that is sent as it is."),
    in: z.enum(["header", "query", "cookie"]).describe("Where the key is sent."),
    key: z.string().describe("The name of the header, query parameter or cookie."),
    valueSetting: settingId,
    callers: shared,
  }),
  z.strictObject({
    ...credentialBase,
    type: z.literal("bearer").describe("A token in the Authorization header."),
    tokenSetting: settingId,
    prefix,
    callers: shared,
  }),
  z.strictObject({
    ...credentialBase,
    type: z.literal("basic").describe("HTTP Basic: a user name and a password."),
    usernameSetting: settingId,
    passwordSetting: settingId,
    callers: shared,
  }),
  z.strictObject({
    ...credentialBase,
    type: z
      .literal("clientCredentials")
      .describe("OAuth's client credentials grant: the server fetches its own token."),
    tokenUrlSetting: settingId,
    clientIdSetting: settingId,
    clientSecretSetting: settingId,
    tokenParametersSetting,
    scopes: z.array(z.string()).describe("The scopes that the token request asks for."),
    prefix,
  }),
  z.strictObject({
    ...credentialBase,
    type: z
      .literal("authorizationCode")
      .describe("OAuth as a person, who signs in with a browser. A token that is set wins."),
    authorizationUrlSetting: settingId,
    tokenUrlSetting: settingId,
    redirectUrlSetting: settingId,
    discoveryUrlSetting: moreSetting("an OpenID Connect document, for the URLs that are not set"),
    deviceUrlSetting: moreSetting("the address at which the device flow starts"),
    refreshUrlSetting: moreSetting("where tokens are refreshed, if not at the token URL"),
    authorizationParametersSetting: moreSetting("more fields for signing in, as in prompt=consent"),
    tokenParametersSetting,
    clientIdSetting: settingId,
    clientSecretSetting: settingId,
    tokenSetting: settingId,
    scopes: z.array(z.string()).describe("The scopes that the person is asked to grant."),
    prefix,
    callers: z
      .enum(["tokenExchange", "onBehalfOf", "shared"])
      .optional()
      .describe(
        "Whose account those who call a shared endpoint use: their own, by RFC 8693 or by Entra ID's " +
          "on-behalf-of, or the owner's. Left out, only a token that they send in a header.",
      ),
  }),
]);

export const security = z
  .array(z.array(z.string()))
  .describe(
    "Alternatives, each the ids of credentials that are sent together. Empty for none. " +
      "The first whose settings are all set is used; an empty alternative makes the rest optional.",
  );
