// For the library and the tests, where nothing runs first that could load it.
import * as exported from "./package-exports.ts";
import { takeGraphqlJsFrom } from "./package.ts";

takeGraphqlJsFrom(() => exported);
