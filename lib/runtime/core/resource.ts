import { Buffer } from "node:buffer";
import type { Context, Handler, ListedResource, ResourceContents } from "./context.ts";
import { runHandler, toText } from "./handler.ts";
import type { SdkContext } from "../sdk-2/sdk.ts";

type Listed = ListedResource[];
type ReadResult = { contents: ResourceContents[] };
type EncodedVariables = Record<string, string | string[]>;

export function resourceCallback(read: Handler<Record<string, never>>, mimeType?: string) {
  return async (uri: URL, sdkContext: SdkContext): Promise<ReadResult> =>
    toReadResult(await runHandler(read, {}, sdkContext), uri, mimeType);
}

export function templateCallback<Variables>(read: Handler<Variables>, mimeType?: string) {
  return async (uri: URL, given: EncodedVariables, sdkContext: SdkContext): Promise<ReadResult> =>
    toReadResult(await runHandler(read, decoded(given) as Variables, sdkContext), uri, mimeType);
}

export function listCallback(list: (context: Context) => Listed | Promise<Listed>) {
  return async (sdkContext: SdkContext): Promise<{ resources: Listed }> => ({
    // A failure has been logged. It must not hide the other templates, which share resources/list.
    resources: await runHandler((_, context) => list(context), null, sdkContext).catch(() => []),
  });
}

/** The SDK hands variables over as they stand in the URI. */
function decoded(given: EncodedVariables): Record<string, string> {
  // With no prototype, a variable that was left out is undefined whatever its name.
  const variables = Object.create(null) as Record<string, string>;
  for (const [name, value] of Object.entries(given)) {
    try {
      variables[name] = decodeURIComponent(String(value));
    } catch {
      throw new Error(`The URI's {${name}} has broken percent-encoding. Write % as %25.`);
    }
  }
  return variables;
}

export function toReadResult(reply: unknown, url: URL, mimeType?: string): ReadResult {
  const uri = url.href;
  // An API's reply can come with notes, such as that it was cut.
  const { value, [Symbol.for("notes")]: notes } = Object(reply) as Record<PropertyKey, unknown>;
  if (typeof notes === "string") {
    const { contents } = toReadResult(value, url, mimeType);
    return { contents: [...contents, { uri, mimeType: "text/plain", text: notes }] };
  }
  if (reply === undefined) throw new Error(`There is nothing at ${uri}.`);
  if (isContents(reply)) return reply;
  if (reply instanceof Uint8Array)
    return { contents: [{ uri, mimeType, blob: Buffer.from(reply).toString("base64") }] };
  if (typeof reply === "string") return { contents: [{ uri, mimeType, text: reply }] };
  return { contents: [{ uri, mimeType: mimeType ?? "application/json", text: toText(reply) }] };
}

function isContents(reply: unknown): reply is ReadResult {
  if (typeof reply !== "object" || reply === null || !("contents" in reply)) return false;
  const { contents, ...rest } = reply;
  const isItem = (item: Record<string, unknown> | null): boolean =>
    typeof item?.uri === "string" && typeof (item.text ?? item.blob) === "string";
  const areItems = Array.isArray(contents) && contents.length > 0 && contents.every(isItem);
  return areItems && Object.keys(rest).length === 0;
}
