// Fetches what a person has asked for by its address, the same way in the page and in the command.
import { limits } from "../../limits.ts";
import { FILE_TOO_LARGE } from "../../project/load/load.ts";
import { fail, ok, type Result } from "../../result.ts";
import type { Bytes } from "../../runtime/api/request/bytes.ts";
import { download } from "../../runtime/api/send/download.ts";
import { httpUrl } from "../../runtime/api/request/request.ts";
import { causeOf } from "../../runtime/api/send/wire.ts";

/** `url` is where any redirects ended. */
export type Fetched = { url: URL; bytes: Bytes };

/** A browser reports a server that forbids the page and one that is not there alike. */
const IN_A_BROWSER = "Either it cannot be reached, or it does not let web pages read it (CORS).";
const SAVE_IT = "Open the address in a browser, save it with Ctrl+S (⌘S), and give that file.";

/** `instead` says how else to get it. */
export async function fetchAddress(
  address: string,
  init: RequestInit = {},
  {
    mostBytes = limits.fileBytes,
    instead = SAVE_IT,
  }: { mostBytes?: number; instead?: string } = {},
): Promise<Result<Fetched>> {
  const url = httpUrl(address.trim());
  if (!url) return fail("An address starts with https:// or http://, and has no password in it.");
  const signal = init.signal ?? AbortSignal.timeout(limits.fetchSeconds * 1000);
  const failure = (reason: string): Result<never> =>
    fail(
      signal.aborted
        ? `It did not arrive within ${limits.fetchSeconds} seconds.`
        : `It could not be fetched. ${reason}`,
    );
  let response: Response;
  try {
    response = await fetch(url, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      ...init,
      signal,
    });
  } catch (error) {
    return failure(
      "location" in globalThis ? `${IN_A_BROWSER} ${instead}` : `${causeOf(error).message}.`,
    );
  }
  const isTooLong = Number(response.headers.get("content-length")) > mostBytes;
  if (!response.ok || isTooLong) {
    await response.body?.cancel();
    if (response.ok) return fail(FILE_TOO_LARGE);
    const advice = [401, 403].includes(response.status) ? ` It needs a sign-in. ${instead}` : "";
    return fail(`The server answered ${response.status}.${advice}`);
  }
  const { bytes, isTooLarge, failure: broken } = await download(response, mostBytes);
  if (isTooLarge) return fail(FILE_TOO_LARGE);
  return broken ? failure(`${broken}.`) : ok({ url: new URL(response.url || url), bytes });
}
