import { builders } from "prettier/doc";
import type { Name } from "../plan/names.ts";
import { isIdentifier } from "../project/names.ts";
import type { Json } from "../schema/types.ts";

const { group, hardline, ifBreak, indent, join, label, line, literalline, softline } = builders;

/** A piece of TypeScript. No builder takes a bare string as code, so a user's text stays text. */
export type Code = { readonly doc: builders.Doc; readonly hugs?: boolean };

/** `from` is a package, or a file of the generated project such as "src/runtime/tool.ts". */
export type Import = { from: string; name: string; kind: "value" | "type" | "namespace" };

export type Entry = readonly [key: string, value: Code | undefined | false];

const docsOf = (parts: readonly Code[]): builders.Doc[] => parts.map(({ doc }) => doc);

/** Fixed syntax around other code. As a tag, it can only be given text from our own source. */
export function ts(syntax: TemplateStringsArray, ...parts: Code[]): Code {
  const doc: builders.Doc[] = [];
  syntax.forEach((piece, index) => {
    if (piece) doc.push(piece);
    if (parts[index]) doc.push(parts[index].doc);
  });
  return { doc };
}

export const identifier = (name: Name): Code => ({ doc: name });

/** A name that brings its import with it: the module gathers these from the code that it prints. */
export function imported(name: string, from: string, kind: Import["kind"] = "value"): Code {
  if (!isIdentifier(name)) throw new Error(`${name} cannot be imported.`);
  return { doc: label({ from, name, kind } satisfies Import, name) };
}

// Controls, line separators, the marks that reorder text on screen, and halves of characters.
const INVISIBLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escapeInvisible(value: string): string {
  return value.replace(
    INVISIBLE,
    (char) => SHORT_ESCAPES[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function text(value: string): Code {
  const quote = value.includes('"') && !value.includes("'") ? "'" : '"';
  return {
    doc:
      quote +
      escapeInvisible(value.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`)) +
      quote,
  };
}

/** A template literal where the text has values or several lines, and otherwise a plain string. */
export function template(parts: readonly (string | Code)[]): Code {
  if (parts.every((part) => typeof part === "string") && !parts.some((part) => part.includes("\n")))
    return text(parts.join(""));
  const escaped = parts.map((part) =>
    typeof part === "string"
      ? join(
          literalline,
          part
            .replace(/[\\`]|\$(?=\{|$)/g, "\\$&")
            .split("\n")
            .map(escapeInvisible),
        )
      : ["${", part.doc, "}"],
  );
  return { doc: ["`", escaped, "`"] };
}

export function regex(pattern: RegExp): Code {
  // TypeScript checks a literal, and refuses some that JavaScript accepts without the u flag.
  if (pattern.unicode && /^[ -~]+$/.test(pattern.source)) return { doc: String(pattern) };
  return call(
    ts`new RegExp`,
    text(pattern.source),
    ...(pattern.flags ? [text(pattern.flags)] : []),
  );
}

export function value(json: Json): Code {
  if (typeof json === "string") return text(json);
  if (Array.isArray(json)) return array(json.map(value));
  if (typeof json === "object" && json !== null)
    return object(Object.entries(json).map(([key, item]) => [key, value(item)]));
  return { doc: String(json) };
}

export function key(name: string): Code {
  // Written plainly, this key would set the object's prototype.
  if (name === "__proto__") return ts`[${text(name)}]`;
  return isIdentifier(name) ? { doc: name } : text(name);
}

export function member(owner: Code, name: string): Code {
  return isIdentifier(name) ? { doc: [owner.doc, ".", name] } : ts`${owner}[${text(name)}]`;
}

function list(
  open: string,
  items: readonly Code[],
  close: string,
  edge: builders.Doc,
  separator = ",",
  expand = false,
): Code {
  if (items.length === 0) return { doc: open + close, hugs: true };
  const body = [edge, join([separator, line], docsOf(items)), ifBreak(separator)];
  return { doc: group([open, indent(body), edge, close], { shouldBreak: expand }), hugs: true };
}

export const array = (items: readonly Code[]): Code => list("[", items, "]", softline);

/** Properties, bindings or names between braces. With `expand`, each has a line of its own. */
export const braces = (items: readonly Code[], expand = false): Code =>
  list("{", items, "}", line, ",", expand);

export const typeLiteral = (members: readonly Code[], expand = false): Code =>
  list("{", members, "}", line, ";", expand);

/** Entries without a value are left out. */
export function object(entries: readonly Entry[], expand = false): Code {
  return braces(
    entries.filter(([, item]) => item).map(([name, item]) => property(name, item as Code)),
    expand,
  );
}

function property(name: string, item: Code): Code {
  const printedKey = key(name).doc;
  if (item.doc === printedKey && isIdentifier(name)) return item;
  // A long string moves to a line of its own.
  return {
    doc:
      typeof item.doc === "string" && item.doc.length > 40
        ? group([printedKey, ":", indent([line, item.doc])])
        : [printedKey, ": ", item.doc],
  };
}

export function call(callee: Code, ...args: Code[]): Code {
  const hugged =
    args.at(-1)?.hugs &&
    args.slice(0, -1).every(({ doc }) => typeof doc === "string" && doc.length < 40);
  return {
    doc: [
      callee.doc,
      hugged ? ["(", join(", ", docsOf(args)), ")"] : list("(", args, ")", softline).doc,
    ],
  };
}

/** `head.a().b()`, with one call to a line when it does not fit. */
export function chain(head: Code, links: readonly Code[]): Code {
  if (links.length <= 1) return { doc: [head.doc, ...links.map(({ doc }) => [".", doc])] };
  return { doc: group([head.doc, indent(links.map(({ doc }) => [softline, ".", doc]))]) };
}

export function union(options: readonly Code[]): Code {
  return { doc: join(" | ", docsOf(options)) };
}

export function arrow(parameters: readonly Code[], body: Code): Code {
  const head = ["(", join(", ", docsOf(parameters)), ") =>"];
  return { doc: body.hugs ? [head, " ", body.doc] : [head, group(indent([line, body.doc]))] };
}

/** An object as the body of an arrow function. */
export const parenthesized = (inner: Code): Code => ({ doc: ["(", inner.doc, ")"], hugs: true });

export function block(statements: readonly Code[]): Code {
  return { doc: ["{", indent([hardline, lines(statements).doc]), hardline, "}"], hugs: true };
}

type Optional = Code | undefined | false;

const present = (parts: readonly Optional[]): builders.Doc[] =>
  parts.map((part) => (part ? part.doc : "")).filter((doc) => doc !== "");

export function lines(parts: readonly Optional[]): Code {
  const docs = present(parts);
  return { doc: docs.length > 0 ? join(hardline, docs) : "" };
}

/** Parts with a blank line between them. */
export const paragraphs = (parts: readonly Optional[]): Code => ({
  doc: join([hardline, hardline], present(parts)),
});
