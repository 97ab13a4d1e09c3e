/** Each screen passes axe and fits its window, at both sizes and in both schemes. */

import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import {
  address,
  button,
  enter,
  goHome,
  openCommand,
  openFiles,
  playOn,
  startGame,
  submit,
  test,
  writeRules,
} from "./support";

const DEVICES = {
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

async function inspect(page: Page, screen: string): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only the colours differ the second time.
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, screen).toBe(page.viewportSize()?.width);
}

for (const [name, device] of Object.entries(DEVICES)) {
  test.describe(name, () => {
    test.use(device);

    test("play", async ({ page }) => {
      for (const game of ["encounter", "campaign/expedition", "traveller"]) {
        await startGame(page, `${game}?seed=7`);
        await page.locator(".move").first()[name === "phone" ? "tap" : "click"]();
        await playOn(page, 3);
        await inspect(page, game);
      }
      await button(page, "Hint").click();
      await expect(page.locator(".advised")).toBeVisible();
      await inspect(page, "hint");
      await playOn(page);
      await button(page, "Review").click();
      await expect(page.locator(".review .chart")).toBeVisible();
      await inspect(page, "review");
      await goHome(page);
      await button(page, "Delete").click();
      await inspect(page, "start page");
      await page.getByRole("link", { name: "Licences" }).click();
      await page.locator("summary").first().click();
      await inspect(page, "licences");
    });

    test("design", async ({ page }) => {
      await page.goto(address("#/design/encounter/d20"));
      await button(page, /^Adept/).click();
      await page.getByText("Tactics", { exact: true }).click();
      await inspect(page, "the builder");
      await button(page, "Add an enemy").click();
      await inspect(page, "the bestiary");
      await page.keyboard.press("Escape");
      await enter(page, "enemies.Brigand.hp", "2d8");
      await submit(
        await openCommand(page, "Report", {
          policy: "default",
          games: "200",
          effort: "0.01",
          "max-states": "1",
        }),
      );
      await expect(button(page, "HTML")).toBeVisible();
      await inspect(page, "numbers and a report");
      await openFiles(page, { "foes.csv": "name,life\nBat,3\n" });
      await expect(page.getByRole("cell", { name: "Bat" })).toBeVisible();
      await inspect(page, "a sheet");
      await page.keyboard.press("Escape");
      await page.getByRole("tab", { name: "Reference" }).click();
      await writeRules(
        page,
        '# Mine\nbase = "d20"\n[scripts]\nhit = "if d6 > 3 { b.hp -= 1 }"\n[rules]\nordre = 1',
      );
      await expect(page.locator(".verdict")).toContainText("ordre");
      await inspect(page, "rules and the reference");
    });
  });
}
