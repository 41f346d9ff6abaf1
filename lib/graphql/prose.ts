import type { OperationDefinitionNode, Token, VariableDefinitionNode } from "graphql";
import { graphqlJs } from "./package.ts";

const LONGEST = 200;

const isOwnLine = ({ kind, prev, line }: Token): boolean =>
  kind === graphqlJs().TokenKind.COMMENT && prev?.line !== line;

/** An operation's or a variable's description, or else the comment on the lines right above it. */
export function commentOn(node: OperationDefinitionNode | VariableDefinitionNode): string {
  if (node.description) return node.description.value;
  const lines: string[] = [];
  let below = node.loc?.startToken;
  for (; below?.prev && isOwnLine(below.prev) && below.prev.line === below.line - 1;) {
    below = below.prev;
    lines.push(below.value.replace(/^#*/, "").trim());
  }
  const isProse = (line: string): boolean => !/^import (.* from )?["']/.test(line);
  return lines.filter(isProse).reverse().join("\n").trim();
}

/** As many of a description's first sentences as are worth listing for one field. */
export function brief(description: string | null | undefined): string {
  const [paragraph = ""] = (description ?? "").trim().split(/\n\s*\n/, 1);
  const text = paragraph.replace(/[\s\p{Cc}]+/gu, " ");
  if (text.length <= LONGEST) return text;
  const end = text.lastIndexOf(". ", LONGEST);
  if (end > 0) return text.slice(0, end + 1);
  return `${text.slice(0, LONGEST - 1).replace(/ \S*$|[\uD800-\uDBFF]$/, "")}…`;
}
