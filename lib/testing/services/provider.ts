// A real OpenID provider on loopback, an API that takes its tokens, and a person with a browser.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { decodeJwt } from "jose";
import Provider, { type AccessToken, type KoaContextWithOIDC } from "oidc-provider";
import { type MockApi, mockApi, type SeenRequest } from "./mock-api.ts";

const EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
const DEVICE = "urn:ietf:params:oauth:grant-type:device_code";
export const SECRET = "the-client's-secret";

type State = {
  /** How long new access tokens last. */
  seconds: number;
  isDown?: boolean;
  /** Runs between a refresh and its reply. */
  onRefresh?: () => Promise<void>;
  refreshes: number;
  failures: number;
  exchanges: object[];
  issued: string[];
};

export type RunningProvider = AsyncDisposable & {
  url: string;
  api: MockApi;
  state: State;
  /** Ends the access token that the API saw last, and with `wholly` the sign-in behind it. */
  revoke(options?: { wholly?: boolean }): Promise<void>;
};

const native = {
  application_type: "native" as const,
  redirect_uris: ["http://127.0.0.1/callback"],
  grant_types: ["authorization_code", "refresh_token", DEVICE, EXCHANGE],
};

export async function startProvider(): Promise<RunningProvider> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const state: State = { seconds: 3600, refreshes: 0, failures: 0, exchanges: [], issued: [] };
  const provider = new Provider(url, {
    clients: [
      { ...native, client_id: "public-app", token_endpoint_auth_method: "none" },
      { ...native, client_id: "private-app", client_secret: SECRET },
    ],
    scopes: ["openid", "offline_access", "notes:read", "notes:write"],
    features: { deviceFlow: { enabled: true } },
    rotateRefreshToken: true,
    clockTolerance: 0,
    ttl: { AccessToken: () => state.seconds },
  });
  // The provider has no token exchange of its own, so this one grant is a mock.
  provider.registerGrantType(
    EXCHANGE,
    async (context) => {
      const { subject_token = "", scope = "" } = context.oidc.params as Record<string, string>;
      state.exchanges.push({ subject_token });
      const token = new provider.AccessToken({
        accountId: decodeJwt(subject_token).sub ?? "",
        client: context.oidc.client!,
        scope,
        grantId: "",
        gty: EXCHANGE,
      });
      context.body = { access_token: await token.save(), token_type: "Bearer", expires_in: 600 };
    },
    ["subject_token", "subject_token_type", "scope", "audience"],
  );
  provider.use(async (context, next) => {
    if (state.isDown) return void (context.status = 503);
    await next();
    const { access_token, refresh_token, device_code } = Object(context.body) as Record<
      string,
      string
    >;
    state.issued.push(...[access_token, refresh_token].flatMap((token) => token ?? []));
    if (device_code) Object.assign(context.body as object, { interval: 0.1 });
    if ((context as KoaContextWithOIDC).oidc?.params?.grant_type !== "refresh_token") return;
    state[access_token ? "refreshes" : "failures"]++;
    await state.onRefresh?.();
  });
  server.on("request", provider.callback());

  const tokenOf = (request?: SeenRequest): Promise<AccessToken | undefined> =>
    provider.AccessToken.find(request?.headers.authorization?.slice("Bearer ".length) ?? "");
  const api = await mockApi(async (request) => {
    const token = await tokenOf(request);
    return token ? { body: { who: token.accountId, scope: token.scope } } : { status: 401 };
  });
  return {
    url,
    api,
    state,
    async revoke({ wholly = false } = {}) {
      const token = await tokenOf(api.requests.at(-1));
      await token?.destroy();
      if (wholly) await provider.RefreshToken.revokeByGrantId(token?.grantId ?? "");
    },
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      server.close();
      await api[Symbol.asyncDispose]();
    },
  };
}

/** Follows redirects and submits each form, as `login`. Gives the last page, or the address of `stopAt`. */
export async function browse(start: string, login: string, stopAt?: string): Promise<string> {
  const cookies = new Map<string, string>();
  let body: URLSearchParams | undefined;
  for (let url = new URL(start); ;) {
    if (url.pathname === stopAt) return url.href;
    if (url.hostname !== "127.0.0.1") throw new Error(`${url.origin} is not on this machine.`);
    const headers = { cookie: [...cookies].map((pair) => pair.join("=")).join("; ") };
    const response = await fetch(url, {
      headers,
      redirect: "manual",
      ...(body && { method: "POST", body }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^(.*?)=([^;]*)/.exec(cookie) ?? [];
      cookies.set(name, value);
    }
    const page = await response.text();
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    const next = response.headers.get("location") ?? action;
    if (!next) return page;
    const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
    const fields = Object.fromEntries(hidden.map(([, name = "", value = ""]) => [name, value]));
    body = action ? new URLSearchParams({ ...fields, login, password: "any" }) : undefined;
    url = new URL(next, url);
  }
}
