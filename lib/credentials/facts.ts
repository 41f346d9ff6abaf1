// One row for each kind of credential. The rest of the code asks it, and compares no kind or field.
import { NEW_SETTING } from "../project/choices.ts";
import type { Api, Credential, Setting } from "../project/types.ts";

export type CredentialType = Credential["type"];

/** A part of a credential whose value comes from a setting. */
type Part = {
  label: string;
  /** The end of a new setting's name, and its description. */
  suffix: string;
  description: string;
  /** Secrets go to an address, so no caller or newer description may choose it. */
  holds: "secret" | "identity" | "address" | "options";
  mayBeEmpty?: true;
  /** For a value that the form can keep as the setting's default. */
  example?: string;
  /** What a new setting starts with. */
  default?: string;
  /** For a part that can be left out: what the form offers. */
  offer?: string;
};

/** Where a credential goes in a request. Two that agree in this are the same on the wire. */
type Place = { in: string; name: string; scheme?: "Basic" | "Bearer" };

/** What is known of a credential that stands for one person. */
export type Account = {
  /** The settings of which a caller would send one in a header, to act as themselves. */
  settingIds: string[];
  callers?: Extract<Credential, { type: "authorizationCode" }>["callers"];
  /** Whether the person can sign in with npm run login. */
  logsIn?: true;
};

type Kind<Of extends Credential> = {
  label: string;
  blank: Omit<Of, "id" | "type">;
  /** By the field that holds the setting's id. */
  parts: { [Field in keyof Of]?: Part };
  place(credential: Of): Place;
  account?(credential: Of): Account;
};

const authorization = (scheme: Place["scheme"]) => (): Place => ({
  in: "header",
  name: "Authorization",
  scheme,
});

// A fixed port, since many providers compare the whole address with the registered one.
const REDIRECT_URL = "http://127.0.0.1:8419/callback";

const token: Part = {
  label: "token",
  suffix: "TOKEN",
  description: "Sent as a bearer token.",
  holds: "secret",
};
const tokenUrl: Part = {
  label: "token URL",
  suffix: "TOKEN_URL",
  description: "Where OAuth tokens come from.",
  holds: "address",
  example: "https://example.com/oauth/token",
};
const clientId: Part = {
  label: "client id",
  suffix: "CLIENT_ID",
  description: "The OAuth client's id.",
  holds: "identity",
};
const clientSecret: Part = {
  label: "client secret",
  suffix: "CLIENT_SECRET",
  description: "The OAuth client's secret.",
  holds: "secret",
};
const tokenParameters: Part = {
  label: "token request's fields",
  suffix: "TOKEN_PARAMETERS",
  description: "More fields for the token request, such as audience=shop.",
  holds: "options",
  mayBeEmpty: true,
  example: "audience=https://api.example.com",
  offer: "Send more fields with the token request, such as an audience",
};

export const credentialKinds: {
  [Type in CredentialType]: Kind<Extract<Credential, { type: Type }>>;
} = {
  bearer: {
    label: "Bearer token",
    blank: { name: "token", tokenSetting: NEW_SETTING },
    parts: { tokenSetting: token },
    place: authorization("Bearer"),
    account: ({ tokenSetting, callers }) => ({ settingIds: [tokenSetting], callers }),
  },
  apiKey: {
    label: "API key",
    blank: { name: "apiKey", in: "header", key: "X-API-Key", valueSetting: NEW_SETTING },
    parts: {
      valueSetting: {
        label: "key",
        suffix: "API_KEY",
        description: "The API key.",
        holds: "secret",
      },
    },
    place: (credential) => ({ in: credential.in, name: credential.key }),
    account: ({ valueSetting, callers }) => ({ settingIds: [valueSetting], callers }),
  },
  basic: {
    label: "Basic login",
    blank: { name: "login", usernameSetting: NEW_SETTING, passwordSetting: NEW_SETTING },
    parts: {
      usernameSetting: {
        label: "user name",
        suffix: "USERNAME",
        description: "The user name for basic authentication.",
        holds: "identity",
      },
      passwordSetting: {
        label: "password",
        suffix: "PASSWORD",
        description: "The password for basic authentication.",
        holds: "secret",
        mayBeEmpty: true,
      },
    },
    place: authorization("Basic"),
    account: ({ passwordSetting, usernameSetting, callers }) => ({
      settingIds: [passwordSetting, usernameSetting],
      callers,
    }),
  },
  clientCredentials: {
    label: "OAuth client credentials",
    blank: {
      name: "oauth",
      tokenUrlSetting: NEW_SETTING,
      clientIdSetting: NEW_SETTING,
      clientSecretSetting: NEW_SETTING,
      scopes: [],
    },
    parts: {
      tokenUrlSetting: tokenUrl,
      clientIdSetting: clientId,
      clientSecretSetting: clientSecret,
      tokenParametersSetting: tokenParameters,
    },
    place: authorization("Bearer"),
  },
  authorizationCode: {
    label: "OAuth as a person",
    blank: {
      name: "account",
      authorizationUrlSetting: NEW_SETTING,
      tokenUrlSetting: NEW_SETTING,
      redirectUrlSetting: NEW_SETTING,
      clientIdSetting: NEW_SETTING,
      clientSecretSetting: NEW_SETTING,
      tokenSetting: NEW_SETTING,
      scopes: [],
    },
    // A token does without all the rest, so no part is essential.
    parts: {
      authorizationUrlSetting: {
        label: "authorization URL",
        suffix: "AUTHORIZATION_URL",
        description: "Where a person signs in.",
        holds: "address",
        mayBeEmpty: true,
        example: "https://example.com/oauth/authorize",
      },
      tokenUrlSetting: { ...tokenUrl, mayBeEmpty: true },
      redirectUrlSetting: {
        label: "redirect URL",
        suffix: "REDIRECT_URL",
        description: "Where the browser returns to. Register it with the provider.",
        holds: "address",
        mayBeEmpty: true,
        example: REDIRECT_URL,
        default: REDIRECT_URL,
      },
      discoveryUrlSetting: {
        label: "discovery URL",
        suffix: "DISCOVERY_URL",
        description: "The OpenID Connect document, which gives the URLs that are not set.",
        holds: "address",
        mayBeEmpty: true,
        example: "https://example.com/.well-known/openid-configuration",
        offer: "Find the URLs through OpenID Connect",
      },
      deviceUrlSetting: {
        label: "device URL",
        suffix: "DEVICE_URL",
        description: "Where the device flow starts.",
        holds: "address",
        mayBeEmpty: true,
        example: "https://example.com/oauth/device",
        offer: "Name the address of the device flow, for a machine with no browser",
      },
      refreshUrlSetting: {
        label: "refresh URL",
        suffix: "REFRESH_URL",
        description: "Where OAuth tokens are refreshed.",
        holds: "address",
        mayBeEmpty: true,
        example: "https://example.com/oauth/refresh",
      },
      authorizationParametersSetting: {
        label: "sign-in's fields",
        suffix: "AUTHORIZATION_PARAMETERS",
        description: "More fields for signing in, such as access_type=offline&prompt=consent.",
        holds: "options",
        mayBeEmpty: true,
        example: "access_type=offline&prompt=consent",
        offer: "Send more fields when signing in, such as access_type",
      },
      tokenParametersSetting: tokenParameters,
      clientIdSetting: { ...clientId, mayBeEmpty: true },
      clientSecretSetting: {
        ...clientSecret,
        description: "The OAuth client's secret, if it has one.",
        mayBeEmpty: true,
      },
      tokenSetting: {
        ...token,
        description: "A token to use as it is, in place of signing in.",
        mayBeEmpty: true,
      },
    },
    place: authorization("Bearer"),
    account: ({ tokenSetting, callers }) => ({ settingIds: [tokenSetting], callers, logsIn: true }),
  },
};

const kindOf = ({ type }: Credential): Kind<Credential> => credentialKinds[type];

export const placeOf = (credential: Credential): Place => kindOf(credential).place(credential);

export const accountOf = (credential: Credential): Account | undefined =>
  kindOf(credential).account?.(credential);

export const isSentByCallers = ({ settingIds }: Account, settings: readonly Setting[]): boolean =>
  settings.some(({ id, callerHeader }) => settingIds.includes(id) && callerHeader !== undefined);

/** Whether a shared endpoint would refuse it, since nothing says whose account callers use. */
export function isUnstated(credential: Credential, settings: readonly Setting[]): boolean {
  const account = accountOf(credential);
  return account !== undefined && !account.callers && !isSentByCallers(account, settings);
}

export const logsIn = ({ credentials }: Api): boolean =>
  credentials.some((credential) => accountOf(credential)?.logsIn);

/** The keys under which some kind holds text. */
type TextKey<Of = Credential> = Of extends unknown
  ? { [Key in keyof Of]-?: Of[Key] extends string | undefined ? Key : never }[keyof Of]
  : never;

export type CredentialSetting = Part & { field: TextKey; id: string };

/** The parts that a credential has, each with the id of its setting. */
export function settingsOf(credential: Credential): CredentialSetting[] {
  const ids: Record<string, unknown> = credential;
  return Object.entries(kindOf(credential).parts).flatMap(([field, part]) => {
    const id = ids[field];
    return typeof id === "string" ? { ...part, field: field as TextKey, id } : [];
  });
}

/** Whether the part says who is calling, so that its value is kept out of sight. */
export const signsIn = ({ holds }: Part): boolean => holds === "secret" || holds === "identity";

export function withSettingIds(
  credential: Credential,
  idFor: (setting: CredentialSetting) => string,
): Credential {
  const ids = settingsOf(credential).map((setting) => [setting.field, idFor(setting)] as const);
  return { ...credential, ...Object.fromEntries(ids) };
}

/** The settings of the credentials that every requirement needs. */
export function essentialSettings(credentials: Credential[], requirements: string[][][]): string[] {
  const isEssential = ({ id }: Credential): boolean =>
    requirements.every((choices) => choices.length > 0 && choices.every((ids) => ids.includes(id)));
  return credentials
    .filter(isEssential)
    .flatMap(settingsOf)
    .flatMap(({ id, mayBeEmpty }) => (mayBeEmpty ? [] : id));
}
