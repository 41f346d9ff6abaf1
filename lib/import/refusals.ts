import { figure } from "../counted.ts";
import { limits } from "../limits.ts";
import { fail, type Result } from "../result.ts";

export function tooManyOperations(count: number): Result<never> | undefined {
  if (count <= limits.operations) return undefined;
  return fail(
    `The description has ${figure(count)} operations, over the limit of ${figure(limits.operations)} operations.`,
  );
}

export function unusableSelection(count: number): Result<never> | undefined {
  if (count === 0) return fail("No operation is selected.");
  if (count <= limits.registrations) return undefined;
  return fail(
    `${figure(count)} operations are selected, over the limit of ${figure(limits.registrations)} registrations. Select fewer.`,
  );
}
