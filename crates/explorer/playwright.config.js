import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/launch.js";

export default defineConfig({
  testDir: "browser-tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions, viewport: { width: 1280, height: 800 } },
});
