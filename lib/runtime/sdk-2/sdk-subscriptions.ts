import type { McpServer } from "./sdk.ts";

type Listener = (uri: string) => unknown;

export function handleSubscriptions(
  { server }: McpServer,
  subscribe: Listener,
  unsubscribe: Listener,
): void {
  for (const [method, listener] of [
    ["resources/subscribe", subscribe],
    ["resources/unsubscribe", unsubscribe],
  ] as const) {
    server.setRequestHandler(method, ({ params }) => {
      listener(params.uri);
      return {};
    });
  }
}

/** From revision 2026-07-28 on, the SDK keeps the subscriptions. */
export function sdkFiltersUpdates({ server }: McpServer): boolean {
  return (server.getNegotiatedProtocolVersion() ?? "") >= "2026-07-28";
}
