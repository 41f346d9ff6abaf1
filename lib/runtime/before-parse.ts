import * as z from "zod";

/**
 * A copy of a schema that first shows each value to `step`, as it was sent. A refinement sees it only
 * after keys are dropped and filled in, and z.preprocess changes what is listed as required.
 */
export function beforeParse<Schema extends z.ZodType>(
  schema: Schema,
  step: (payload: z.core.ParsePayload) => void,
): Schema {
  // Methods such as describe() copy a schema with its checks, and attach each to the copy.
  const carrier = z.check(() => {});
  carrier._zod.onattach.push(({ _zod: internals }) => {
    (internals.deferred ??= []).push(() => {
      const parse = internals.parse.bind(internals);
      internals.parse = (payload, context) => {
        step(payload);
        return payload.issues.length > 0 ? payload : parse(payload, context);
      };
    });
  });
  return schema.check(carrier);
}
