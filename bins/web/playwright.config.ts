import { defineConfig } from "@playwright/test";

const chromium = {
  launchOptions: { executablePath: process.env.CHROMIUM },
  reducedMotion: "reduce",
} as const;
/** A stock Firefox, driven by WebDriver BiDi. Playwright 1.65 and later send a command that it does not know. */
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX,
    // Without a screen it reports no mouse, and the page would hide the moves' keys.
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "ui.primaryPointerCapabilities": 6 },
  },
} as const;

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests", fullyParallel: true, use: chromium },
    { name: "bench", testDir: "bench", use: chromium },
    {
      name: "firefox",
      testDir: "tests",
      testMatch: /(parity|play)\.spec/,
      fullyParallel: true,
      use: firefox,
    },
  ],
  outputDir: "../../target/web-tests",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
});
