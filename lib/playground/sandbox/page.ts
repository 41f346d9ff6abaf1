import type { PageApi, SandboxApi, SandboxEvent } from "../messages.ts";
import { connectPort } from "../rpc.ts";

declare const pagePort: MessagePort;

const MOST_EVENTS = 500;
const MOST_CHARACTERS = 200_000;

export const offered: Partial<SandboxApi> = {};

export const { call: askPage } = connectPort<PageApi>(pagePort, offered as SandboxApi);
Reflect.deleteProperty(self, "pagePort");

let counts = new Map<string, number>();

export function startCounting(): void {
  counts = new Map();
}

/** A loop that logs must not bury the page, so each run gets only so many events of a type. */
export function report(event: SandboxEvent): void {
  const count = (counts.get(event.type) ?? 0) + 1;
  counts.set(event.type, count);
  if (count > MOST_EVENTS) return;
  const isLong = "text" in event && event.text.length > MOST_CHARACTERS;
  send(isLong ? { ...event, text: `${event.text.slice(0, MOST_CHARACTERS)}…` } : event);
  if (count === MOST_EVENTS && "text" in event)
    send({ ...event, text: `[Only the first ${MOST_EVENTS} are shown.]` });
}

const send = (event: SandboxEvent): void => void askPage("report", event).catch(() => {});
