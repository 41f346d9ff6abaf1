import type { ASTNode } from "graphql";
import type { Position } from "../source/position.ts";
import { graphqlJs } from "./package.ts";

export type Fault = { message: string; at?: Position; node?: ASTNode };

/** What the library threw or reported. Its parser runs out of stack on text that is nested very deeply. */
export function faultOf(error: unknown): Fault {
  if (error instanceof RangeError) return { message: "It is nested too deeply." };
  const { message } = error as Error;
  if (!(error instanceof graphqlJs().GraphQLError)) return { message };
  return { message, at: error.locations?.[0], node: error.nodes?.[0] };
}

export const withLine = ({ message, at }: Fault, of = ""): string =>
  at ? `Line ${at.line}${of}: ${message}` : message;
