import { describe, beforeAll, vi } from "vitest";
import { serving } from "../../core/environment.ts";

// All that the client promises with fetch, it promises with node:http too.
beforeAll(() => {
  serving.mayBypassFetch = true;
  vi.stubGlobal("fetch", undefined);
});

describe("the client", () => import("../client.test.ts"));
describe("outcomes", () => import("../outcomes.test.ts"));
describe("requests", () => import("../request/request.test.ts"));
describe("turns", () => import("./turns.test.ts"));
