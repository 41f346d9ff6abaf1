import type { ApiPlan } from "../../plan/apis.ts";
import { type Name, variableNames } from "../../plan/names.ts";
import type { Planned } from "../../plan/registrations.ts";
import type { SchemaPlan } from "../../plan/schemas.ts";
import type { TargetFacts } from "../../targets/types.ts";
import { placeholdersIn, splitPlaceholders } from "../../project/placeholders.ts";
import type { Prompt, Registration, Resource } from "../../project/types.ts";
import { normalizeUri, variablesOf } from "../../project/uri.ts";
import {
  arrow,
  block,
  braces,
  call,
  type Code,
  type Entry,
  identifier,
  imported,
  key,
  lines,
  template,
  text,
  ts,
} from "../writers/code.ts";
import { specifier } from "../writers/module.ts";
import { runtime } from "../runtime-names.ts";

/** What a registration's files depend on besides the registration. It changes only when they must. */
export type EmitScope = { target: TargetFacts; schemas: SchemaPlan; apis: ApiPlan };

export function describedBy({ title, description }: Registration): Entry[] {
  return [
    ["title", title !== "" && text(title)],
    ["description", description !== "" && text(description)],
  ];
}

export function registerFunction(
  name: Name,
  target: TargetFacts,
  returnType: Code,
  ...statements: (Code | undefined)[]
): Code {
  const server = imported("McpServer", target.serverModule, "type");
  return ts`export function ${identifier(name)}(server: ${server}): ${returnType} ${block([lines(statements)])}`;
}

export function lazyHandler({ path, masks }: Planned<Registration>, handlerPath: string): Code {
  return call(
    masks ? runtime("mask-results", "lazyMasked") : runtime("handler", "lazy"),
    arrow([], ts`import(${text(specifier(path, handlerPath))})`),
  );
}

export type Input = { name: string; optional: boolean };

/** `{ a, "b-c": bC = "" }`. With `fillIn`, a missing optional value is empty text. */
export function destructure(inputs: readonly Input[], fillIn: boolean): Code {
  const variables = variableNames(inputs.map(({ name }) => name));
  return braces(
    inputs.map(({ name, optional }) => {
      const variable = variables.get(name) as Name;
      // esbuild may reprint such text between backticks, which only a computed key allows.
      const from = /["'\n]/.test(name) ? ts`[${text(name)}]` : key(name);
      const binding =
        variable === name ? identifier(variable) : ts`${from}: ${identifier(variable)}`;
      return fillIn && optional ? ts`${binding} = ""` : binding;
    }),
  );
}

/** Texts with `{{name}}` placeholders as template literals, and the parameter that they read from. */
export function interpolate(
  texts: readonly string[],
  inputs: readonly Input[],
): { parameter?: Code; literals: Code[] } {
  const mentioned = new Set(texts.flatMap(placeholdersIn));
  const used = inputs.filter(({ name }) => mentioned.has(name));
  const variables = variableNames(used.map(({ name }) => name));
  const literals = texts.map((source) =>
    template(
      splitPlaceholders(source).map((part) => {
        if ("text" in part) return part.text;
        const variable = variables.get(part.placeholder);
        return variable ? identifier(variable) : part.source;
      }),
    ),
  );
  return { parameter: used.length > 0 ? destructure(used, true) : undefined, literals };
}

export const listedUri = ({ uri }: Resource): string => normalizeUri(uri) ?? uri;

export function inputsOf({ uri }: Resource): Input[] {
  return variablesOf(uri).map(({ name, inQuery }) => ({ name, optional: inQuery }));
}

export function argumentsOf(prompt: Prompt): Input[] {
  return prompt.arguments.map(({ name, required }) => ({ name, optional: !required }));
}
