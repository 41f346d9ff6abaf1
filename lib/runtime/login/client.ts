// The OAuth client that the owner registered with an API's provider, and where that provider is.
import { type Metadata, readMetadata } from "../access/issuer-metadata.ts";
import { secureUrl } from "../access/secure-url.ts";
import type { ReadSetting } from "../api/credentials.ts";
import { httpUrl, parseHttpUrl } from "../api/request/request.ts";
import { withFields } from "../api/token-fields.ts";

/** The name of the setting that holds each value. */
export type ClientSettings = {
  /** A token that is used as it is, in place of signing in. */
  token: string;
  clientId: string;
  clientSecret: string;
  authorizationUrl: string;
  tokenUrl: string;
  redirectUrl: string;
  /** An OpenID Connect document, which gives each address that is not set. */
  discoveryUrl?: string;
  deviceUrl?: string;
  refreshUrl?: string;
  /** More fields for each kind of request, as in "access_type=offline&prompt=consent". */
  authorizationParameters?: string;
  tokenParameters?: string;
};

/** Plain data, so that it can go to another process. */
export type Client = {
  names: ClientSettings;
  values: Partial<ClientSettings>;
  scopes: string[];
  /** What a relative address is read against. */
  baseUrl?: string;
  userAgent: string;
};

export type Provider = Metadata & { token_endpoint: string; refresh_endpoint?: string };

export function readValues(names: ClientSettings, read: ReadSetting): Client["values"] {
  return Object.fromEntries(
    Object.entries(names).map(([part, name]) => [part, read(name)?.trim() || undefined]),
  );
}

const documents = new Map<string, Metadata>();

export async function providerOf(client: Client): Promise<Provider> {
  const { names, values, baseUrl = "" } = client;
  function address(part: keyof ClientSettings, published?: string): string | undefined {
    const [text, name = part] = [values[part] ?? published, names[part]];
    return text && secureUrl(parseHttpUrl(text, name, httpUrl(baseUrl)).href, name).href;
  }
  const discoveryUrl = address("discoveryUrl");
  const isComplete = values.authorizationUrl && values.tokenUrl;
  const found = discoveryUrl && !isComplete ? await documentAt(discoveryUrl) : {};
  const tokenUrl = address("tokenUrl", found.token_endpoint);
  if (!tokenUrl) throw new Error(`Signing in needs the setting ${names.tokenUrl}.`);
  return {
    ...found,
    token_endpoint: tokenUrl,
    authorization_endpoint: address("authorizationUrl", found.authorization_endpoint),
    device_authorization_endpoint: address("deviceUrl", found.device_authorization_endpoint),
    refresh_endpoint: address("refreshUrl"),
  };
}

async function documentAt(url: string): Promise<Metadata> {
  const found = documents.get(url) ?? (await readMetadata(url).catch(() => undefined));
  if (!found) throw new Error(`The OpenID Connect document at ${url} could not be read.`);
  documents.set(url, found);
  return found;
}

/** What a request to sign in asks for. The owner's own fields have the last word. */
export function wishesOf({ scopes, values }: Client, provider: Provider): URLSearchParams {
  // OpenID Connect gives a refresh token only for this scope, and only after a prompt.
  const offline = provider.scopes_supported?.filter((scope) => scope === "offline_access") ?? [];
  const scope = [...new Set([...scopes, ...offline])];
  const usual = {
    ...(scope.length > 0 && { scope: scope.join(" ") }),
    ...(scope.includes("offline_access") && { prompt: "consent" }),
  };
  const inAddress = provider.authorization_endpoint?.split("?")[1];
  return withFields(withFields(usual, inAddress), values.authorizationParameters);
}
