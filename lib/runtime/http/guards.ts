import { readEnv, serving } from "../core/environment.ts";

type Hosts = (string | undefined)[];
type Answer = () => Promise<Response>;

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
export const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const PROXY_HEADER = /^(forwarded|x-forwarded-(for|host)|(x-real|cf-connecting|true-client)-ip)$/;
/** A part of such a header that names this machine, or that does not say where the caller is. */
const LOCAL_HOP = /^(by|proto)=|^(for=|host=)?(localhost|(::ffff:)?127(\.\d+){3}|::1)?(:\d+)?$/i;
const EXPOSED_HEADERS = "mcp-session-id, mcp-protocol-version, www-authenticate, retry-after";

/** Whether callers are signed in, by the server or by something in front of it. */
export function isGuarded({ signIn }: { signIn?: unknown }): boolean {
  return signIn !== undefined || readEnv("AUTH_BY_PROXY")?.trim().toLowerCase() === "true";
}

export function refuse(status: number, message: string, headers = {}, code = -32000): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });
}

/** Without these checks, any web page that the user opens could call a server on their machine. */
export function createGuard(ownHosts: Hosts, signIn?: unknown) {
  const { hosts, origins } = allowLists(ownHosts);
  const isOpen = !isGuarded({ signIn });
  if (!isOpen || readList("ALLOWED_HOSTS").length > 0) serving.isShared = true;

  return ({ headers }: Request): Response | undefined => {
    if (isOpen && isFromElsewhere(headers))
      return refuse(403, "This came through a proxy, and nobody signs in. See AUTH_BY_PROXY.");
    if (!hosts.includes(hostnameOf(headers.get("host") ?? "")))
      return refuse(403, "This Host is not allowed. See ALLOWED_HOSTS.");
    const origin = headers.get("origin");
    if (origin !== null && !origins.includes(origin) && !LOOPBACK.includes(hostnameOf(origin)))
      return refuse(403, "This Origin is not allowed. See ALLOWED_ORIGINS.");
  };
}

function isFromElsewhere(headers: Headers): boolean {
  const added = [...headers].filter(([name]) => PROXY_HEADER.test(name));
  const hops = added.flatMap(([, value]) => value.replace(/["[\]\s]/g, "").split(/[,;]/));
  return hops.some((hop) => !LOCAL_HOP.test(hop));
}

export function allowLists(ownHosts: Hosts): { hosts: string[]; origins: string[] } {
  const hosts = [...LOOPBACK, ...ownHosts, ...readList("ALLOWED_HOSTS")];
  const origins = readList("ALLOWED_ORIGINS").map((origin) => origin.replace(/\/$/, ""));
  return { hosts: hosts.map(hostnameOf).filter(Boolean), origins };
}

/** Of a URL or a bare host. It is empty for text that is neither. */
export function hostnameOf(address = ""): string {
  const url = address.includes("://") ? address : `http://${address}`;
  return URL.canParse(url) ? new URL(url).hostname : "";
}

function readList(name: string): string[] {
  return (readEnv(name) ?? "").toLowerCase().match(/[^\s,]+/g) ?? [];
}

/** Lets a page read the answer. Only for a request whose Origin has passed the guard. */
export async function withCors({ method, headers }: Request, answer: Answer): Promise<Response> {
  const origin = headers.get("origin");
  if (origin === null) return answer();
  const response = method === "OPTIONS" ? new Response(null, { status: 204 }) : await answer();
  const askedFor = headers.get("access-control-request-headers") ?? "";
  response.headers.set("access-control-allow-origin", origin);
  response.headers.set("access-control-allow-methods", "GET, POST, DELETE");
  response.headers.set("access-control-allow-headers", askedFor);
  response.headers.set("access-control-expose-headers", EXPOSED_HEADERS);
  response.headers.set("access-control-max-age", "7200");
  response.headers.append("vary", "origin");
  return response;
}
