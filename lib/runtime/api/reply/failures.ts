// How an API says that a request failed: by its status, or inside a reply whose status is 200.
import { isRecord } from "../json.ts";
import { statusOf, type Reply } from "./reply.ts";
import type { Outgoing } from "../request/request.ts";
import { startOfText } from "./shorten.ts";
import { retryAfter } from "../send/transport.ts";

/** A reply in which this field has this value is a failure, as with `"ok": false`. */
export type FailureField = { field: string; value: unknown };

export const MAY_HAVE_HAPPENED =
  "The request may have taken effect. Check whether it did before you send it again.";

const MAX_EXPLANATION_CHARS = 4_000;
const GRAPHQL_DOCUMENT = /"query":\s*"(\s|\\n)*((query|mutation|subscription|fragment)\b[^"]*?)?\{/;

/** The API reported a failure. The message holds its own explanation. */
export class ApiError extends Error {
  /** While the message is this, it is not masked again. */
  readonly maskedMessage = this.message;
  readonly status: number;
  readonly reply: Reply;

  /** `summary` says what failed, and how. */
  constructor(summary: string, reply: Reply, advice: string[] = []) {
    const wait = retryAfter(reply);
    const lines = [
      summary,
      explanationOf(reply),
      ...reply.notes,
      wait ? `The API asks to wait ${Math.ceil(wait / 1000)} s before trying again.` : "",
      ...advice,
    ];
    super(lines.filter(Boolean).join("\n"));
    this.status = reply.status;
    this.reply = reply;
  }
}

function explanationOf({ data = "" }: Reply): string {
  if (data instanceof Uint8Array) return "";
  const text = typeof data === "string" ? data.trim() : JSON.stringify(data);
  if (text.length <= MAX_EXPLANATION_CHARS) return text;
  return `${startOfText(text, MAX_EXPLANATION_CHARS)}… [cut]`;
}

/** How the reply fails, to follow the request's name in a sentence. `isUnclear` if it may not have. */
export function failureOf(
  reply: Reply,
  sent: Outgoing,
  { expectsJson, failure }: { expectsJson?: boolean; failure?: FailureField },
): { how: string; isUnclear?: boolean } | undefined {
  const { status, data } = reply;
  if (status >= 300 && status !== 304) return { how: `failed with ${statusOf(reply)}` };
  const got = `got ${statusOf(reply)}, but`;
  if (expectsJson && isWebPage(reply)) {
    const how = `${got} an HTML page in place of JSON. Check the base URL and the credentials`;
    return { how, isUnclear: true };
  }
  if (!isRecord(data)) return undefined;
  if (failure && data[failure.field] === failure.value)
    return { how: `${got} the API reports a failure` };
  if (hasGraphqlErrors(data, sent) && Object.values(data.data ?? {}).every((it) => it === null)) {
    // A reply has "data" once the operation has started to run.
    const isUnclear = "data" in data && /\bmutation\b|\\nmutation\b/.test(bodyText(sent));
    return { how: `${got} GraphQL errors and no data`, isUnclear };
  }
  return undefined;
}

function isWebPage({ type, data }: Reply): boolean {
  return (
    typeof data === "string" &&
    (type === "text/html" ? /^\s*</ : /^\s*<(!doctype )?html/i).test(data)
  );
}

/** The request counts too, because a REST API can well answer with a list that it calls "errors". */
export function hasGraphqlErrors(data: unknown, sent: Outgoing): boolean {
  if (!isRecord(data) || !Array.isArray(data.errors) || data.errors.length === 0) return false;
  return (
    /graphql|\bgql\b/i.test(
      `${sent.url.host}${sent.url.pathname} ${sent.headers.get("content-type")} ${sent.headers.get("accept")}`,
    ) ||
    GRAPHQL_DOCUMENT.test(
      bodyText(sent) || JSON.stringify({ query: sent.url.searchParams.get("query") }),
    )
  );
}

function bodyText({ body }: Outgoing): string {
  return typeof body === "string" ? body : "";
}
