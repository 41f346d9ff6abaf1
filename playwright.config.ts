import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.ts";

/** What `npm test` runs: from the first visit to a download that answers. */
const mainPath = ["page", "newcomer", "editing", "import", "try", "download"].map(
  (name) => `${name}.spec.ts`,
);

const sandboxes = ["try-sandbox.spec.ts", "try-views.spec.ts"];

export default defineConfig({
  testDir: "e2e",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  workers: 2,
  // A test that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  webServer: {
    command: "node dist/cli.js serve --port 0",
    // Playwright passes the named group on to the tests as an environment variable.
    wait: { stdout: /(?<page_url>http:\/\/127\.0\.0\.1:\d+\/)/ },
  },
  use: {
    baseURL: process.env.PAGE_URL,
    actionTimeout: 15_000,
    viewport: { width: 1440, height: 900 },
    // It builds no browser window around each page, which saves over a third of a test's time.
    launchOptions: launchOptions("chromium-headless-shell"),
  },
  projects: [
    { name: "page", testMatch: mainPath },
    {
      name: "slow",
      testIgnore: [...mainPath, ...sandboxes, "*.shared.spec.ts", "*.firefox.spec.ts"],
    },
    // In the whole browser, which has ways to connect that the shell may lack.
    { name: "sandboxes", testMatch: sandboxes, use: { launchOptions: launchOptions() } },
    // These read ../shared, which a fresh clone does not have.
    { name: "shared", testMatch: "*.shared.spec.ts" },
    {
      name: "firefox",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        // An installed Firefox, through WebDriver BiDi. Playwright 1.65 sends a command that it lacks.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX_PATH ?? "/usr/bin/firefox-esr",
          // It follows a page's hints, as it does for a person who is online.
          firefoxUserPrefs: {
            "network.http.speculative-parallel-limit": 6,
            "network.manage-offline-status": false,
          },
        },
      },
    },
  ],
});
