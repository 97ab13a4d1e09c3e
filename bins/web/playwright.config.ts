import { defineConfig } from "@playwright/test";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests", fullyParallel: true },
    { name: "bench", testDir: "bench" },
  ],
  outputDir: "../../target/web-tests",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: { executablePath: process.env.CHROMIUM }, reducedMotion: "reduce" },
});
