import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** Most of these build projects or start the command many times. `npm test` leaves them out. */
const slow = [
  "lib/testing/servers/!(example).test.ts",
  "lib/cli/!(main|serve).test.ts",
  "lib/emit/{deploy/deploy,hosts/hosts,project/examples}.test.ts",
  "lib/{import/reimport/reimport,output/reconcile}.property.test.ts",
  "lib/project/starters/starters.test.ts",
  "lib/schema/{depth,slow-patterns}.test.ts",
  "lib/sql/**/*.test.ts",
  "lib/import/sql/**/*.test.ts",
  "lib/views/views.test.ts",
];
const needMore = ["**/*.outside.test.ts", "**/*.postgres.test.ts", "**/*.shared.test.ts"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    setupFiles: ["lib/graphql/preload.ts"],
    // Tests that install and build a generated project need far more than the default.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    // Much of a test is spent waiting for a child process, so no core needs to be kept free.
    maxWorkers: Math.min(availableParallelism(), 8),
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{components,lib}/**/*.test.ts"],
          exclude: [...needMore, ...slow],
        },
      },
      { extends: true, test: { name: "slow", include: slow, exclude: needMore } },
      // These read the cases and the corpus in ../shared, which a fresh clone does not have.
      { extends: true, test: { name: "shared", include: ["lib/**/*.shared.test.ts"] } },
      // These start a PostgreSQL server, which must be installed.
      { extends: true, test: { name: "postgres", include: ["lib/**/*.postgres.test.ts"] } },
      // These need the packages that scripts/test-outside.ts installs.
      { extends: true, test: { name: "outside", include: ["lib/**/*.outside.test.ts"] } },
    ],
  },
});
