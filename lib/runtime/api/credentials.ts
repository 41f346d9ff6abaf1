import { toBase64 } from "../core/base64.ts";
import type { Context } from "../core/context.ts";
import { serving } from "../core/environment.ts";
import { settingDefinitions } from "../project/src/settings.stand-in.ts";
import { userNames } from "../secrets/secrets.ts";
import type { SettingDefinitions } from "../core/settings.ts";
import { HeaderList } from "./send/header-list.ts";
import { addCookie, addQuery, setHeader, type Outgoing } from "./request/request.ts";
import { queryString } from "./request/styles.ts";

/** A password this long is the key, and the name beside it is an account's id. */
const KEY_LENGTH = 32;

export const NOT_AS_OWNER =
  'Several people can call this server, so it does not act as its owner. In the design, the owner must let each caller use their own account, or set the credential\'s "callers" to "shared".';

export type ReadSetting = (name: string) => string | undefined;

export type Grant = {
  in: "header" | "query" | "cookie";
  name: string;
  value: string;
  /** What must not show in a result. */
  secrets: string[];
  /** Forgets a token that the API refused, so that the next grant is a new one. */
  discard?: () => void;
};

/** A credential holds the names of settings. Their values are read for each call. */
export type Credential = {
  settings: string[];
  /** Whether one of the settings is enough. */
  needsOnlyOne?: boolean;
  /** Whether it stands for one person, whom callers must not pass for. */
  isPersonal?: boolean;
  /** For one that takes more than its settings being set: what to do before it can be used. */
  whyUnusable?(read: ReadSetting): string | undefined;
  grant(
    read: (name: string) => string,
    api: {
      baseUrl: URL;
      userAgent: string;
      context: Pick<Context, "signal" | "settings" | "caller">;
    },
  ): Grant | Promise<Grant>;
};

export function apiKey(place: Grant["in"], name: string, setting: string): Credential {
  return {
    settings: [setting],
    isPersonal: true,
    grant(read) {
      const value = read(setting).trim();
      // A key is often a scheme and a secret, such as "Token abc", and is echoed without the scheme.
      return { in: place, name, value, secrets: [value, value.replace(/^\w+ +/, "")] };
    },
  };
}

export function bearer(setting: string, prefix?: string): Credential {
  return {
    settings: [setting],
    isPersonal: true,
    grant: (read) =>
      bearerGrant(
        read(setting)
          .trim()
          .replace(/^bearer +/i, ""),
        prefix,
      ),
  };
}

export function bearerGrant(token: string, prefix = "Bearer"): Grant {
  const value = `${prefix.trim()} ${token}`.trim();
  return { in: "header", name: "authorization", value, secrets: [token] };
}

/** Either half may be empty: many APIs take a key as the one and nothing as the other. */
export function basic(usernameSetting: string, passwordSetting: string): Credential {
  return {
    settings: [usernameSetting, passwordSetting],
    needsOnlyOne: true,
    isPersonal: true,
    grant(read, { context }) {
      const username = read(usernameSetting);
      const grant = basicGrant(username, read(passwordSetting));
      if (!grant.secrets.includes(username)) userNames.set(context.settings, username);
      return grant;
    },
  };
}

export function basicGrant(username: string, password: string): Grant {
  const encoded = toBase64(new TextEncoder().encode(`${username}:${password}`));
  // Beside a key, the password is often a filler such as "X". Beside a password, the name is data.
  const isName =
    username !== password &&
    (/^([a-z._-]{1,15}|\S+@\S+\.\w+)$/i.test(username) || password.length >= KEY_LENGTH);
  const secrets = password.length <= 1 ? [username] : isName ? [password] : [username, password];
  const value = `Basic ${encoded}`;
  return { in: "header", name: "authorization", value, secrets: [encoded, ...secrets] };
}

/** States that every caller of a shared endpoint is meant to use this one account. */
export function sharedAccount(credential: Credential): Credential {
  return { ...credential, isPersonal: false };
}

export const definitionOf = (setting: string): SettingDefinitions[string] | undefined =>
  (settingDefinitions as SettingDefinitions)[setting];

/** The header in which each caller sends their own value of a setting, if they do. */
export const callerHeaderOf = (setting: string): string | undefined =>
  definitionOf(setting)?.header;

function whyUnusable(credential: Credential, read: ReadSetting): string | undefined {
  const isOwners = credential.isPersonal && !credential.settings.some(callerHeaderOf);
  return isOwners && serving.isShared ? NOT_AS_OWNER : credential.whyUnusable?.(read);
}

/** The first alternative that has all its settings. An empty one counts last. */
export function chooseCredentials(alternatives: Credential[][], read: ReadSetting): Credential[] {
  const missingFrom = (it: Credential): string[] =>
    it.whyUnusable || (it.needsOnlyOne && it.settings.some(read))
      ? []
      : it.settings.filter((name) => !read(name));
  const reasonsOf = (credentials: Credential[]): string[] =>
    credentials.flatMap((it) => whyUnusable(it, read) ?? []);
  const missing = alternatives.map((credentials) => credentials.flatMap(missingFrom));
  const ready = alternatives.filter(
    (credentials, index) => missing[index]?.length === 0 && reasonsOf(credentials).length === 0,
  );
  if (alternatives.length > 0 && ready.length === 0) {
    const choices = new Set(missing.map((names) => names.join(" and ")).filter(Boolean));
    const fromCaller = [...new Set(missing.flat())]
      .filter(callerHeaderOf)
      .map((name) => ` Over HTTP, send ${name} in the header ${callerHeaderOf(name)} instead.`);
    const ways = new Set(reasonsOf(alternatives.flat()));
    if (choices.size > 0) {
      ways.add(
        `Set ${[...choices].join(", or ")} in the host's configuration or in the server's .env ` +
          `file, then restart the server.${fromCaller.join("")}`,
      );
    }
    throw new Error(`This request needs credentials. ${[...ways].join(" Or: ")}`);
  }
  return ready.find((credentials) => credentials.length > 0) ?? [];
}

export function withGrants(request: Outgoing, grants: Grant[]): Outgoing {
  const url = withoutQueryGrants(request.url, grants);
  const headers = new HeaderList(request.headers);
  for (const grant of grants) {
    if (grant.in === "query") addQuery(url, queryString([grant]));
    else if (grant.in === "cookie") addCookie(headers, grant.name, grant.value);
    else setHeader(headers, grant.name, grant.value);
  }
  return { ...request, url, headers };
}

/** A redirect or a link to the next page may repeat the key, or its masked form. */
function withoutQueryGrants(url: URL, grants: Grant[]): URL {
  const names = grants.filter((grant) => grant.in === "query").map((grant) => grant.name);
  if (names.length === 0) return url;
  return withoutPairs(url, (pair) => names.some((name) => new URLSearchParams(pair).has(name)));
}

/** Works on the text, because `searchParams` would encode every other pair anew. */
export function withoutPairs(url: URL, isUnwanted: (pair: string) => boolean): URL {
  const copy = new URL(url);
  const pairs = url.search.slice(1).split("&");
  copy.search = pairs.filter((pair) => !isUnwanted(pair)).join("&");
  return copy;
}
