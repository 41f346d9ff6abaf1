import type * as z from "zod";
import { beforeParse } from "./before-parse.ts";

/** For a key such as "constructor": where it is absent, Zod reads the function that objects inherit. */
export function ignoreInherited<Value extends z.ZodType>(schema: Value): Value {
  return beforeParse(schema, (payload) => {
    if (typeof payload.value !== "function") return;
    payload.value = undefined;
    if (!schema._zod.optin)
      payload.issues.push({ code: "custom", message: "Required", input: undefined });
  });
}
