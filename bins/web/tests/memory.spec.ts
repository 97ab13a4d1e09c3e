import { expect } from "@playwright/test";
import { address, enter, field, openCommand, submit, test } from "./support";

test.use({
  launchOptions: { executablePath: process.env.CHROMIUM, args: ["--js-flags=--wasm-max-mem-pages=256"] },
});

test("a worker that runs out of memory says so, and the page goes on", async ({ page }) => {
  await page.goto(address("#/design/campaign/standard"));
  await enter(page, "party.Krogg.hp", "123");
  const solve = await openCommand(page, "Solve");
  await submit(solve);
  await expect(solve.getByRole("alert")).toContainText("more memory than the browser gives");
  const simulate = await openCommand(page, "Simulate", { games: "100" });
  await submit(simulate);
  await expect(simulate).toContainText("100 games with");
  await page.reload();
  await expect(field(page, "party.Krogg.hp")).toHaveValue("123");
});
