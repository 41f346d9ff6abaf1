export type ChangeEvent =
  | { kind: `${"tools" | "resources" | "prompts"}_list_changed` }
  | { kind: "resource_updated"; uri: string };

type Listener = (event: ChangeEvent) => void;

const listeners = new Set<Listener>();

/** Carries changes to the clients of this process. To reach those of others, relay them here. */
export const bus = {
  publish(event: ChangeEvent): void {
    for (const listener of listeners) listener(event);
  },
  subscribe(listener: Listener): () => void {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};
