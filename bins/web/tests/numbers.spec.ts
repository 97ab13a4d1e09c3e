/** A number counts once it is whole, and is then never lost. */

import { expect, type Page } from "@playwright/test";
import {
  address,
  button,
  downloaded,
  enter,
  field,
  goHome,
  openCommand,
  submit,
  test,
  writeRules,
} from "./support";

/** Types key by key over a field's value, and leaves the focus there. */
async function type(page: Page, key: string, keys: string): Promise<void> {
  await field(page, key).selectText();
  await page.keyboard.type(keys, { delay: 20 });
}

async function comparedChanges(page: Page): Promise<unknown> {
  await submit(await openCommand(page, "Compare"));
  return JSON.parse((await downloaded(page, "JSON")).text).changes;
}

test.beforeEach(({ page }) => page.goto(address("#/design/traveller")));

test("a number that is still being typed survives every way of leaving", async ({ page, context }) => {
  await type(page, "health", "71");
  await page.reload();
  await expect(page.locator(".meter.bot .figure")).toContainText("%");
  await expect(field(page, "health")).toHaveValue("71");

  await type(page, "health", "72");
  expect((await downloaded(page, "Download")).text).toContain("health = 72");

  await type(page, "health", "73");
  await button(page, "Play").click();
  await expect(page.locator(".gauge")).toContainText("73/73");
  await page.goBack();

  await type(page, "health", "74");
  await goHome(page);
  await page.getByRole("link", { name: /standard scenario/ }).click();
  await expect(field(page, "health")).toHaveValue("74");

  await type(page, "health", "75");
  await page.close();
  const next = await context.newPage();
  await next.goto(address());
  expect((await downloaded(next, "Download Traveller")).text).toContain("health = 75");
});

test("a refused number leaves nothing behind, and says why", async ({ page }) => {
  const original = (await downloaded(page, "Download")).text;
  for (const [keys, reason] of Object.entries({
    "20000": "road = 20000: must be a whole number from 2 to 10000. It stays 10.",
    "2d8": "road = 2d8: must be a plain number",
    "12,5": "road = 12.5: must be a whole number",
    "1,500": "can be read in two ways; write 1500 or 1.5",
    "1.500": "can be read in two ways; write 1500 or 1.5",
  })) {
    await type(page, "road", keys);
    await page.keyboard.press("Tab");
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(field(page, "road")).toHaveValue("10");
  }
  await type(page, "road", "20000");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("road = 20000");
  await type(page, "road", "7");
  await page.keyboard.press("Escape");
  await expect(field(page, "road")).toHaveValue("10");
  expect((await downloaded(page, "Download")).text).toBe(original);
});

test("a decimal comma is a decimal point, in a field and in a form", async ({ page }) => {
  await page.goto(address("#/design/campaign/standard"));
  await type(page, "party.Krogg.hp", "12,5");
  expect((await downloaded(page, "Download")).text).toContain("hp = 12.5");

  await page.goto(address("#/design/traveller"));
  await expect(field(page, "road")).toBeVisible();
  const tune = await openCommand(page, "Tune", { policy: "default", games: "100", "max-states": "1" });
  await tune.getByLabel("Number to change").selectOption("health");
  await type(page, "target", "2d8");
  await expect(tune.locator("input:invalid")).toHaveValue("2d8");
  await type(page, "target", "12,5");
  await submit(tune);
  expect((await downloaded(page, "HTML")).text).toContain("12.5%");
});

test("the version before is never a half-typed number", async ({ page }) => {
  await page.clock.install();
  await type(page, "health", "2");
  await page.clock.fastForward(60_000);
  await page.keyboard.type("50");
  expect(await comparedChanges(page)).toEqual([{ key: "health", from: 100, to: 250 }]);

  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown"]) await field(page, "health").press(key);
  expect(await comparedChanges(page)).toEqual([{ key: "health", from: 250, to: 252 }]);

  await writeRules(page, "health = 3");
  await expect(field(page, "health")).toHaveValue("3");
  await page.clock.fastForward(60_000);
  await page.keyboard.type("00");
  expect(await comparedChanges(page)).toEqual([{ key: "health", from: 252, to: 300 }]);
});

test("one click on a command both takes the typed number and runs with it", async ({ page }) => {
  await enter(page, "potions", "2");
  const compare = await openCommand(page, "Compare");
  await type(page, "road", "12");
  await submit(compare);
  expect(JSON.parse((await downloaded(page, "JSON")).text).changes).toEqual([
    { key: "road", from: 10, to: 12 },
  ]);
});
