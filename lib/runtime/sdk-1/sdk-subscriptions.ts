import {
  SubscribeRequestSchema,
  UnsubscribeRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type { McpServer } from "./sdk.ts";

type Listener = (uri: string) => unknown;

export function handleSubscriptions(
  { server }: McpServer,
  subscribe: Listener,
  unsubscribe: Listener,
): void {
  server.setRequestHandler(SubscribeRequestSchema, ({ params }) => {
    subscribe(params.uri);
    return {};
  });
  server.setRequestHandler(UnsubscribeRequestSchema, ({ params }) => {
    unsubscribe(params.uri);
    return {};
  });
}

/** This SDK keeps no subscriptions. */
export const sdkFiltersUpdates = (_server: McpServer): boolean => false;
