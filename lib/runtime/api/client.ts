import type { Context } from "../core/context.ts";
import { readPositive } from "../core/environment.ts";
import { secretMask } from "../secrets/mask.ts";
import { describeMissing } from "../core/settings.ts";
import { chooseCredentials, withGrants } from "./credentials.ts";
import type { Credential, ReadSetting } from "./credentials.ts";
import { ApiError, failureOf, hasGraphqlErrors, MAY_HAVE_HAPPENED } from "./reply/failures.ts";
import type { FailureField } from "./reply/failures.ts";
import { HeaderList } from "./send/header-list.ts";
import { describeUnmatched, keepFields } from "./reply/keep.ts";
import { PARTIAL } from "./reply/partial.ts";
import { readReply, type Reply } from "./reply/reply.ts";
import { buildRequest, parseHttpUrl, READING_METHODS } from "./request/request.ts";
import type { ApiRequest as PlainRequest, Outgoing, Security } from "./request/request.ts";
import { chooseSender } from "./send/sender.ts";
import { secretsIn, withoutSecrets } from "./sent-secrets.ts";
import { exchange, unlessAborted, type Trace } from "./send/transport.ts";
import { takeTurn, type Turn } from "./send/turns.ts";
import type { Incoming } from "./send/wire.ts";

export { ApiError } from "./reply/failures.ts";
export type { Reply } from "./reply/reply.ts";

type CallContext = Pick<Context, "signal" | "settings" | "caller">;

export type ApiRequest<Name extends string = string> = PlainRequest<Name> & {
  /** Takes the result out of a successful reply, or throws an ApiError. */
  unwrap?: (reply: Reply) => Reply;
};

export type ApiDefinition<Name extends string> = {
  /** The setting that holds the base URL. */
  baseUrl: string;
  userAgent?: string;
  credentials?: Record<Name, Credential>;
  security?: Security<NoInfer<Name>>;
  /** For an API that reports its failures with the status 200. */
  failure?: FailureField;
};

/** Both throw an ApiError when the API reports a failure. `Data` is your own claim, and is not checked. */
export type Api<Name extends string> = {
  definition: ApiDefinition<Name>;
  /** Sends a request, and gives its reply's data. It throws when that did not arrive whole. */
  request<Data = unknown>(request: ApiRequest<Name>, context: CallContext): Promise<Data>;
  /** Sends a request, and gives the whole reply, with its status and headers. */
  send<Data = unknown>(request: ApiRequest<Name>, context: CallContext): Promise<Reply<Data>>;
};

/** One request on its way. `secrets` grows as credentials are added to it. */
type Sending = CallContext & {
  deadline: number;
  trace: Trace;
  secrets: string[];
  reply?: Reply;
  turn?: Turn;
};

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_TIMER_MS = 2 ** 31 - 1;

export function createApi<Name extends string = never>(api: ApiDefinition<Name>): Api<Name> {
  async function send<Data>(request: ApiRequest<Name>, context: CallContext): Promise<Reply<Data>> {
    const seconds =
      request.timeoutSeconds ?? readPositive("API_TIMEOUT_SECONDS", DEFAULT_TIMEOUT_SECONDS);
    const timeout = new AbortController();
    const timer = setTimeout(
      () =>
        timeout.abort(
          new Error(`${labelOf(request)} timed out after ${seconds} s (API_TIMEOUT_SECONDS).`),
        ),
      Math.min(seconds * 1000, MAX_TIMER_MS),
    );
    const sending: Sending = {
      settings: context.settings,
      signal: AbortSignal.any([context.signal, timeout.signal]),
      deadline: Date.now() + seconds * 1000,
      trace: { effect: "none" },
      secrets: [],
    };
    try {
      sending.turn = await takeTurn({ ...sending, caller: context.caller?.id });
      return (await perform(api, request, sending, context)) as Reply<Data>;
    } catch (error) {
      context.signal.throwIfAborted();
      if (error instanceof ApiError) throw error;
      const { message } = error as Error;
      const effect = isRead(request) ? "none" : sending.trace.effect;
      if (effect === "done") return unreadSuccess(request, sending, message) as Reply<Data>;
      const reason = secretMask(sending.secrets)(message);
      throw new Error(effect === "none" ? reason : `${reason}\n${MAY_HAVE_HAPPENED}`);
    } finally {
      clearTimeout(timer);
      sending.turn?.end();
    }
  }
  return {
    definition: api,
    send,
    async request<Data>(request: ApiRequest<Name>, context: CallContext) {
      const { data, isComplete, notes } = await send<Data>(request, context);
      if (!isComplete) throw new Error(notes.join("\n"));
      return data;
    },
  };
}

async function perform<Name extends string>(
  api: ApiDefinition<Name>,
  request: ApiRequest<Name>,
  sending: Sending,
  context: CallContext,
): Promise<Reply> {
  const { settings, signal, deadline, trace, secrets } = sending;
  const read = settingsReader(settings);
  const baseUrl = readBaseUrl(request.baseUrl ?? api.baseUrl, read);
  const { userAgent = "mcp-server" } = api;
  const outgoing = buildRequest(request, baseUrl, userAgent);
  const alternatives = (request.security ?? api.security ?? []).map((names) =>
    names.flatMap((name): Credential | [] => api.credentials?.[name] ?? []),
  );
  const credentials = chooseCredentials(alternatives, read);
  // A credential says itself which of its values are secret: a user name may be in the path too.
  const ofCredentials = credentials.flatMap((credential) => credential.settings.map(read));
  const carried = await secretsIn(outgoing, settings);
  secrets.push(...carried.filter((secret) => !ofCredentials.includes(secret)));
  const isRepeatable = request.idempotent ?? isRead(request);
  // Before any grant, since renewing a token may need the proxy too.
  const send = await chooseSender();
  let getsNewToken = false;

  async function attempt(mayRenew: boolean): Promise<Incoming> {
    const granting = credentials.map(async (credential) =>
      credential.grant((name) => read(name) ?? "", { baseUrl, userAgent, context }),
    );
    const grants = await unlessAborted(Promise.all(granting), signal);
    secrets.push(...grants.flatMap((grant) => grant.secrets));
    const response = await exchange(outgoing, {
      send,
      signal,
      deadline,
      isRepeatable,
      retries: request.retries,
      trace,
      authorize: (next) => withGrants(next, grants),
      leaveOrigin: (next) => withoutSecrets(next, secrets),
    });
    if (response.status !== 401 || trace.leftFor) return response;
    for (const grant of grants) grant.discard?.();
    const isRenewable = grants.some((grant) => grant.discard);
    getsNewToken = isRenewable && !isRepeatable;
    if (!mayRenew || !isRenewable) return response;
    await response.body?.getReader().cancel();
    return attempt(false);
  }

  const response = await attempt(isRepeatable);
  const expectsJson = request.expectsJson ?? Boolean(request.keep?.length);
  const reply = await readReply(response, { secrets, expectsJson, turn: sending.turn });
  reply.url = outgoing.url.href;
  if (!isRead(request)) reply.isOfWrite = true;
  if (response.ok) sending.reply = reply;
  if (response.ok && !reply.isComplete && reply.data === undefined)
    throw new Error(reply.notes.join(" "));
  const failure = failureOf(reply, outgoing, { expectsJson, failure: api.failure });
  const { unwrap = (whole) => whole } = request;
  if (!failure) return unwrap(withKeptFields(reply, outgoing, request.keep));

  const effect = isRead(request) ? "none" : trace.effect;
  // A login page comes with a 200, and never with a 201 or a 202.
  const isOnlyUnread = !response.ok || (failure.isUnclear && [201, 202].includes(reply.status));
  const advice = getsNewToken
    ? "The token may have expired. The next request gets a new one, so try once more."
    : signInAdvice(reply, credentials.length > 0 ? credentials : alternatives.flat(), trace);
  if (effect === "done" && isOnlyUnread)
    throw new Error(`Reading it ${failure.how}. ${advice}`.trim());
  const isUnclear = effect === "possible" || (effect === "done" && failure.isUnclear);
  throw new ApiError(secretMask(secrets)(`${labelOf(request)} ${failure.how}.`), reply, [
    advice,
    isUnclear ? MAY_HAVE_HAPPENED : "",
  ]);
}

function withKeptFields(reply: Reply, sent: Outgoing, keep: string[] = []): Reply {
  const isPartial = hasGraphqlErrors(reply.data, sent);
  if (isPartial) reply.notes.push(`${PARTIAL.errors}: see the GraphQL errors beside it.`);
  if (keep.length === 0) return reply;
  const data = keepFields(reply.data, isPartial ? [...keep, "errors"] : keep);
  const notes = [...reply.notes, ...describeUnmatched(reply.data, data, keep)];
  return { ...reply, data, notes, file: undefined };
}

function signInAdvice({ status }: Reply, credentials: Credential[], { leftFor }: Trace): string {
  const names = credentials.flatMap((each) => each.settings);
  if (names.length === 0 || (status !== 401 && status !== 403)) return "";
  if (leftFor) {
    return (
      `The API redirected to another origin, ${leftFor}, so the credentials were dropped. ` +
      "If the API has moved there, correct the base URL."
    );
  }
  return status === 401 ? `Check the server's settings: ${names.join(", ")}.` : "";
}

/** It is no error, since a model answers an error by sending the write again. */
function unreadSuccess(request: ApiRequest, sending: Sending, reason: string): Reply {
  const place = sending.trace.resultAt ? ` at ${sending.trace.resultAt}` : "";
  const note = `${labelOf(request)} succeeded, so do not send it again. Its result${place} could not be read. ${reason}`;
  const redirect = { status: 303, statusText: "See Other", headers: new HeaderList(), type: "" };
  const notes = [secretMask(sending.secrets)(note)];
  return { ...(sending.reply ?? redirect), data: undefined, isComplete: false, notes };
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

function isRead({ method = "GET", idempotent, readOnly }: ApiRequest): boolean {
  return readOnly ?? (idempotent !== false && READING_METHODS.includes(method.toUpperCase()));
}

/** With the path's template and no query, so that it holds no values. */
function labelOf({ method = "GET", path, label }: ApiRequest): string {
  return label ?? `${method.toUpperCase()} ${path.replace(/[?#].*/s, "")}`;
}
