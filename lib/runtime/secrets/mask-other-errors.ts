import { CALLS } from "../core/diagnostics.ts";
import { intercept } from "../sdk-2/sdk-steps.ts";
import type { McpServer } from "../sdk-2/sdk.ts";
import { handled, maskedIfError } from "./keep-secrets.ts";
import { maskedResult } from "./mask-results.ts";
import { maskSecrets } from "./secrets.ts";

/** Masks the errors and results of what runs no handler, such as a tool that src/extend.ts registers. */
export function maskOtherErrors(server: McpServer): void {
  intercept(server, CALLS, async (_request, { signal }, proceed) => {
    try {
      const result = await proceed();
      return handled.has(signal) ? result : (maskedIfError(maskedResult(result)) as typeof result);
    } catch (error) {
      if (error instanceof Error && !handled.has(signal))
        error.message = maskSecrets(error.message);
      throw error;
    }
  });
}
