import type { Context } from "../context.ts";
import { describeMissing, readPositive, secretValues } from "../environment.ts";
import { maskSecrets } from "../secrets.ts";
import { chooseCredentials, withGrants, withoutPairs } from "./credentials.ts";
import type { Credential, ReadSetting } from "./credentials.ts";
import { keepFields } from "./keep.ts";
import { ApiError, readReply, type Reply } from "./reply.ts";
import { buildRequest, IDEMPOTENT_METHODS, parseHttpUrl } from "./request.ts";
import type { ApiRequest, Outgoing, Security } from "./request.ts";
import { exchange, unlessAborted } from "./transport.ts";

export { ApiError, type Reply } from "./reply.ts";

type CallContext = Pick<Context, "signal" | "settings">;

export type ApiDefinition<Name extends string> = {
  /** The setting that holds the base URL. */
  baseUrl: string;
  credentials?: Record<Name, Credential>;
  security?: Security<NoInfer<Name>>;
};

/** Both throw an ApiError for an error status. `Data` is your own claim, and is not checked. */
export type Api<Name extends string> = {
  /** Sends a request, and gives its reply's data. */
  request<Data = unknown>(request: ApiRequest<Name>, context: CallContext): Promise<Data>;
  /** Sends a request, and gives the whole reply, with its status and headers. */
  send<Data = unknown>(request: ApiRequest<Name>, context: CallContext): Promise<Reply<Data>>;
};

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_TIMER_MS = 2 ** 31 - 1;
const RETRIES = 2;

export function createApi<Name extends string = never>(api: ApiDefinition<Name>): Api<Name> {
  async function send<Data>(request: ApiRequest<Name>, context: CallContext): Promise<Reply<Data>> {
    const seconds =
      request.timeoutSeconds ?? readPositive("API_TIMEOUT_SECONDS", DEFAULT_TIMEOUT_SECONDS);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), Math.min(seconds * 1000, MAX_TIMER_MS));
    const signal = AbortSignal.any([context.signal, timeout.signal]);
    try {
      const deadline = Date.now() + seconds * 1000;
      return (await perform(
        api,
        request,
        { settings: context.settings, signal },
        deadline,
      )) as Reply<Data>;
    } catch (error) {
      context.signal.throwIfAborted();
      if (!timeout.signal.aborted) throw error;
      const caution = isIdempotent(request) ? "" : " It may still have taken effect.";
      throw new Error(
        `${labelOf(request)} timed out after ${seconds} s (API_TIMEOUT_SECONDS).${caution}`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
  return {
    send,
    request: async <Data>(request: ApiRequest<Name>, context: CallContext) =>
      (await send<Data>(request, context)).data,
  };
}

async function perform<Name extends string>(
  api: ApiDefinition<Name>,
  request: ApiRequest<Name>,
  { settings, signal }: CallContext,
  deadline: number,
): Promise<Reply> {
  const read = settingsReader(settings);
  const baseUrl = readBaseUrl(request.baseUrl ?? api.baseUrl, read);
  const outgoing = buildRequest(request, baseUrl);
  const alternatives = (request.security ?? api.security ?? []).map((names) =>
    names.flatMap((name): Credential | [] => api.credentials?.[name] ?? []),
  );
  const credentials = chooseCredentials(alternatives, read);
  const retries = isIdempotent(request) ? RETRIES : 0;
  let secrets = secretValues();

  async function attempt(mayRenew: boolean): Promise<Response> {
    const granting = credentials.map(async (credential) =>
      credential.grant((name) => read(name) ?? "", baseUrl),
    );
    const grants = await unlessAborted(Promise.all(granting), signal);
    secrets = [
      ...secrets.filter((secret) => !grants.some(({ plain }) => plain?.includes(secret))),
      ...grants.flatMap((grant) => grant.secrets),
    ];
    const response = await exchange(outgoing, {
      signal,
      deadline,
      retries,
      authorize: (next) => withGrants(next, grants),
      leaveOrigin: (next) => withoutSecrets(next, secrets),
    });
    if (response.status !== 401) return response;
    for (const grant of grants) grant.discard?.();
    if (!mayRenew || !grants.some((grant) => grant.discard)) return response;
    await response.body?.cancel();
    return attempt(false);
  }

  const response = await attempt(retries > 0);
  const reply = await readReply(response, { secrets, asJson: Boolean(request.keep?.length) });
  if (!response.ok && reply.status !== 304) {
    const names = (credentials.length > 0 ? credentials : alternatives.flat()).flatMap(
      (each) => each.settings,
    );
    const advice =
      reply.status === 401 && names.length > 0
        ? `Check the server's settings: ${names.join(", ")}.`
        : "";
    throw new ApiError(labelOf(request), reply, advice);
  }
  return request.keep?.length ? { ...reply, data: keepFields(reply.data, request.keep) } : reply;
}

function settingsReader(settings: Record<string, string | undefined>): ReadSetting {
  return (name) => {
    try {
      return settings[name];
    } catch {
      // A required setting that is missing: other credentials may do instead.
      return undefined;
    }
  };
}

/** For a secret that travels in a request's path or body, where no credential can put it. */
export function requireSetting({ settings }: CallContext, name: string): string {
  const value = settingsReader(settings)(name);
  if (value === undefined) throw new Error(describeMissing(name));
  return value;
}

function readBaseUrl(setting: string, read: ReadSetting): URL {
  const text = read(setting);
  if (text) return parseHttpUrl(text, setting);
  throw new Error(
    `The setting ${setting} is missing. Set it to the API's base URL in the host's configuration ` +
      "or in the server's .env file, then restart the server.",
  );
}

/** Any header may hold a secret, and a redirect's address may repeat one. */
function withoutSecrets(request: Outgoing, secrets: string[]): Outgoing {
  const hasSecret = (text: string): boolean => maskSecrets(text, secrets) !== text;
  const url = withoutPairs(request.url, hasSecret);
  if (hasSecret(url.host + url.pathname)) {
    throw new Error("The API redirected to another origin, with a credential in the address.");
  }
  const harmless = [...request.headers].filter(([name]) =>
    /^(accept|content-type|range)$/.test(name),
  );
  return { ...request, url, headers: new Headers(harmless) };
}

function isIdempotent({ method = "GET", idempotent }: ApiRequest): boolean {
  return idempotent ?? IDEMPOTENT_METHODS.includes(method.toUpperCase());
}

/** With the path's template and no query, so that it holds no values. */
function labelOf({ method = "GET", path }: ApiRequest): string {
  return `${method.toUpperCase()} ${path.replace(/[?#].*/s, "")}`;
}
