import { memoize } from "../memo.ts";
import type { Planned } from "../plan/registrations.ts";
import type { Prompt } from "../project/types.ts";
import type { Field } from "../schema/types.ts";
import {
  array,
  arrow,
  call,
  type Code,
  object,
  paragraphs,
  parenthesized,
  text,
  ts,
} from "./code.ts";
import { completionParts } from "./completion.ts";
import { type Module, module } from "./module.ts";
import {
  describedBy,
  type EmitScope,
  type Input,
  interpolate,
  lazyHandler,
  registerFunction,
  registrar,
} from "./registration.ts";
import { runtime, z } from "./runtime-names.ts";
import { zodShape } from "./zod.ts";

export function argumentsOf(prompt: Prompt): Input[] {
  return prompt.arguments.map(({ name, required }) => ({ name, optional: !required }));
}

export const promptModule = memoize(
  (planned: Planned<Prompt>, { target, schemas }: EmitScope): Module => {
    const { item: prompt, path, registerName } = planned;
    const hasArguments = prompt.arguments.length > 0;
    const isCode = prompt.behaviour === "code";
    const fields = prompt.arguments.map(({ id, name, description, required }): Field => ({
      id,
      name,
      optional: !required,
      schema: { type: "string", description },
    }));
    const argsSchema: Code = target.promptsTakeShape ? ts`argsSchema.shape` : { doc: "argsSchema" };
    const config = object(
      [...describedBy(prompt), ["argsSchema", hasArguments && argsSchema]],
      true,
    );
    const callback = isCode
      ? call(runtime("prompt", "promptCallback"), ts`handler`)
      : messagesCallback(prompt);
    const completion = completionParts(planned, ["name", prompt.name]);
    const body = paragraphs([
      hasArguments && ts`const argsSchema = ${z}.object(${zodShape(fields, { schemas })});`,
      isCode &&
        ts`export type Arguments = ${hasArguments ? ts`${z}.infer<typeof argsSchema>` : ts`Record<string, never>`};`,
      isCode && ts`const handler = ${lazyHandler(planned, planned.handlerPath)};`,
      completion.declarations,
      registerFunction(
        registerName,
        target,
        ts`void`,
        ts`${call(ts`${registrar(prompt)}.registerPrompt`, text(prompt.name), config, callback)};`,
        completion.statement,
      ),
    ]);
    return module(path, body, "definition", prompt.id);
  },
);

function messagesCallback(prompt: Prompt): Code {
  const { parameter, literals } = interpolate(
    prompt.messages.map((message) => message.text),
    argumentsOf(prompt),
  );
  const messages = prompt.messages.map(({ role }, index) =>
    object([
      ["role", text(role)],
      [
        "content",
        object([
          ["type", text("text")],
          ["text", literals[index]],
        ]),
      ],
    ]),
  );
  return arrow(
    parameter ? [parameter] : [],
    parenthesized(object([["messages", array(messages)]], true)),
  );
}
