import type { ReactNode } from "react";
import type { Run } from "@/lib/playground/run.ts";
import { asObject } from "@/lib/schema/json.ts";
import { parseJson } from "../fields/json-field.tsx";
import { Fold, TextCard } from "./parts.tsx";

function titleOf(message: string): string {
  const { method, error } = asObject(parseJson(message));
  return typeof method === "string" ? method : error ? "error" : "result";
}

export function Trace({ run: { events } }: { run: Run }): ReactNode {
  const logs = events.filter((event) => event.type === "log");
  const messages = events.filter((event) => event.type === "message");
  // The server itself writes one such line for every call.
  const hasOwnLogs = logs.some(({ text }) => !text.startsWith('{"time":'));
  if (logs.length + messages.length === 0) return null;
  return (
    <div className="border-b px-4 py-2 last:border-b-0">
      {logs.length > 0 && (
        <Fold
          key={String(hasOwnLogs)}
          startsOpen={hasOwnLogs}
          title="Logs"
          note={String(logs.length)}
        >
          <TextCard label="stderr" text={logs.map(({ text }) => `${text}\n`).join("")} />
        </Fold>
      )}
      <Fold title="JSON-RPC messages" note={String(messages.length)}>
        <Messages messages={messages} />
      </Fold>
    </div>
  );
}

function Messages({ messages }: { messages: { from: string; text: string }[] }): ReactNode {
  return (
    <div className="pl-4">
      {messages.map(({ from, text }, index) => (
        <Fold key={index} title={titleOf(text)} note={`from the ${from}`}>
          <TextCard label={`from the ${from}`} text={text} />
        </Fold>
      ))}
    </div>
  );
}
