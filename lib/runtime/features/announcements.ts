import type { Change } from "../context.ts";
import type { Feature } from "../dispatch.ts";
import { handleSubscriptions, sdkFiltersUpdates } from "../sdk-2/sdk-subscriptions.ts";
import { bus, type ChangeEvent } from "./bus.ts";

const LISTS = ["tools", "resources", "prompts"] as const;
const MAX_SUBSCRIPTIONS = 1_000;
const MAX_URI_CHARS = 2_048;

function announce(change: Change): void {
  bus.publish(
    "list" in change
      ? { kind: `${change.list}_list_changed` }
      : { kind: "resource_updated", uri: change.resource },
  );
}

/** Makes `context.announce` reach the clients that listen, and lets them subscribe to resources. */
export function announcements(): Feature {
  return {
    step({ call }, proceed) {
      call.context = { ...call.context, announce };
      return proceed();
    },

    attach(mcpServer, definition) {
      const { server } = mcpServer;
      const subscribed = new Set<string>();
      const kinds = LISTS.filter((kind) => kind === "tools" || definition[kind].length > 0);
      for (const kind of kinds) server.registerCapabilities({ [kind]: { listChanged: true } });
      if (kinds.includes("resources")) {
        server.registerCapabilities({ resources: { subscribe: true } });
        handleSubscriptions(
          mcpServer,
          (uri) => subscribe(subscribed, uri),
          (uri) => subscribed.delete(uri),
        );
      }

      async function pass(event: ChangeEvent): Promise<void> {
        if (event.kind === "resource_updated") {
          if (subscribed.has(event.uri) || sdkFiltersUpdates(mcpServer))
            await server.sendResourceUpdated({ uri: event.uri });
          return;
        }
        const kind = kinds.find((each) => event.kind === `${each}_list_changed`);
        if (kind) await server.notification({ method: `notifications/${kind}/list_changed` });
      }

      // Only once it connects: the SDK also builds servers that it never connects or closes.
      const connect = server.connect.bind(server);
      server.connect = (transport) => {
        // A client that has gone away must not fail the handler that announces.
        const stop = bus.subscribe((event) => void pass(event).catch(() => {}));
        const { onclose } = server;
        server.onclose = () => {
          stop();
          onclose?.();
        };
        return connect(transport);
      };
    },
  };
}

function subscribe(subscribed: Set<string>, uri: string): void {
  if (uri.length > MAX_URI_CHARS)
    throw new Error(`A subscription's URI may have ${MAX_URI_CHARS} characters.`);
  if (subscribed.size >= MAX_SUBSCRIPTIONS && !subscribed.has(uri))
    throw new Error(`A client may have ${MAX_SUBSCRIPTIONS} subscriptions. Unsubscribe from some.`);
  subscribed.add(uri);
}
