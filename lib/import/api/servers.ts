import type { AddNote } from "./description.ts";
import { isWholeUrl, type Settings } from "./settings.ts";

export type Servers = {
  baseUrlSetting: string;
  /** The setting for an operation's own server; none when it is the API's. */
  settingFor(server: string | undefined, note: AddNote): string | undefined;
  /** Where a URL of the description leads, given the base URL that the person chose. */
  resolve(url: string): string;
};

/** A password may hold a "?" or "#" that nobody encoded, and a query may hold an "@". */
export const USER_INFO = /(?<=^(?:\w+:)?\/\/)(?:[^/?#:]*:[^/=]*|[^/?#]*)@/;

/** A base URL with no trailing slash, and no user name, password or query in it. */
export const tidyUrl = (url: string): string =>
  url
    .trim()
    .replace(/^\/\//, "https://")
    .replace(USER_INFO, "")
    .replace(/[?#].*/s, "")
    .replace(/(?<=[^/])\/+$|^\/$/, "");

export function serversOf(stated: string, chosen: string | undefined, settings: Settings): Servers {
  const main = tidyUrl(stated);
  const base = chosen === undefined ? main : chosenBase(tidyUrl(chosen), main);

  function resolve(url: string): string {
    if (!isWholeUrl(base)) return url;
    if (!/^\w+:|^\{/.test(url) && URL.canParse(url, `${base}/`))
      return new URL(url, `${base}/`).href;
    // What shares the API's host moves with it, so a sandbox's requests stay in the sandbox.
    const origin = isWholeUrl(main) && new URL(main).origin;
    const moves = origin && `${url}/`.startsWith(`${origin}/`);
    return moves ? new URL(base).origin + url.slice(origin.length) : url;
  }

  return {
    baseUrlSetting: settings.url("base url", "The API's base URL.", base),
    resolve,
    settingFor(server, note) {
      if (server === undefined || tidyUrl(server) === main) return undefined;
      const url = tidyUrl(resolve(tidyUrl(server)));
      const own = distinguishingWords(tidyUrl(server), main) || "other";
      const setting = settings.url(`${own} base url`, "The base URL of some operations.", url);
      if (chosen !== undefined && url === tidyUrl(server)) {
        note(`It has a server of its own, ${url}, which the setting ${setting} changes.`);
      }
      return setting;
    },
  };
}

/** A description that gives only a path, such as /v1, is completed by a bare host. */
function chosenBase(chosen: string, main: string): string {
  return main.startsWith("/") && new URL(chosen).pathname === "/" ? chosen + main : chosen;
}

/** "upload" for https://upload.box.com/api/2.0 beside https://api.box.com/2.0. */
function distinguishingWords(url: string, main: string): string {
  const words = (text: string): string[] => text.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? [];
  const shared = new Set([...words(main), "http", "https", "www", "com"]);
  return words(url)
    .filter((word) => !shared.has(word))
    .slice(0, 2)
    .join(" ");
}
