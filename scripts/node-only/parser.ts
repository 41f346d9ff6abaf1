import { createRequire } from "node:module";
import type * as Babel from "@babel/parser";

/** The parser is a third of all the code, and only a project with own code needs it. */
const babel = (): typeof Babel => createRequire(import.meta.url)("./parser.cjs") as typeof Babel;

export const parse: typeof Babel.parse = (...given) => babel().parse(...given);
export const parseExpression: typeof Babel.parseExpression = (...given) =>
  babel().parseExpression(...given);
