import { expect } from "@playwright/test";
import { address, button, logOf, playOn, startGame, test } from "./support";

test("one click starts every built-in scenario, and the back button returns", async ({ page }) => {
  await page.goto(address());
  await page.getByRole("link", { name: "Play an adventure" }).click();
  await expect(page.getByRole("list", { name: "Turn order" })).toBeVisible();
  await page.goBack();
  const scenarios = page.locator(".game a.entry");
  await expect(scenarios.nth(10)).toBeVisible();
  for (const scenario of await scenarios.all()) {
    await scenario.click();
    await expect(page.locator(".move").first()).toBeVisible();
    await page.goBack();
  }
});

test("a hit shows on its target and in the log, and undo takes it back", async ({ page }) => {
  await page.goto(address("#/play/arena/standard?seed=7"));
  const minion = page.locator(".fighter", { hasText: "Minion" });
  await button(page, "Attack").click();
  await button(page, /^\d Minion/).click();
  await expect(minion.locator(".change")).toHaveText("-10");
  await expect(minion).toContainText("HP 5/15");
  await expect(page.getByRole("log")).toContainText("Player 1 attacked Minion.");
  await button(page, "Undo").click();
  await expect(minion).toContainText("HP 15/15");
  await expect(minion.locator(".change")).toHaveCount(0);
});

test("a hint marks its move until one is made", async ({ page }) => {
  await startGame(page, "traveller/standard?seed=7");
  await page.keyboard.press("h");
  await expect(button(page, "Roll the die")).toContainText("Advised");
  await expect(page.getByText("36.9%")).toBeVisible();
  await playOn(page, 1);
  await expect(page.getByText("Advised")).toHaveCount(0);
});

test("the keyboard alone goes through menus, and keeps its place while enemies move", async ({ page }) => {
  await page.goto(address("#/play/encounter/d20?seed=7"));
  await expect(button(page, "Attack")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(page, /^\d Brigand/)).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await expect(button(page, "Dodge")).toBeFocused();
  for (const turn of [1, 2, 3]) {
    await page.keyboard.press("2");
    await expect
      .poll(async () => (await logOf(page)).filter((line) => line.includes("uses Dodge")).length)
      .toBe(turn);
    await expect(button(page, "Attack")).toBeFocused();
  }
});

test("arena asks who plays when that is wanted, and refuses a wrong answer", async ({ page }) => {
  await page.goto(address("#/play/arena"));
  await button(page, "New game").click();
  await page.getByLabel("Choose who plays").check();
  await button(page, "Start").click();
  for (const [question, answer] of [
    ["How many", "9"],
    ["How many", "1"],
    ["Player 1 Name", "Ada"],
  ] as const) {
    await page.getByLabel(question).fill(answer);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("log")).toContainText(` ${answer}`);
  }
  await expect(page.getByRole("log")).toContainText("Invalid input: must be a whole number from 1 to 8.");
  await expect(page.locator(".party .fighter")).toHaveText([/Ada/]);
});

test("nothing moves for a visitor who asks for that", async ({ page }) => {
  const animations = (): Promise<number> => page.evaluate(() => document.getAnimations().length);
  await startGame(page, "campaign?seed=7");
  await playOn(page, 1);
  expect(await animations()).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect.poll(animations).toBeGreaterThan(0);
});

test("help explains the game, and a fighter explains itself", async ({ page }) => {
  await startGame(page, "traveller");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("4: you lose 40 health");
  await page.goto(address("#/play/campaign/expedition"));
  await button(page, "Look at Dire Wolf").click();
  await expect(page.getByRole("dialog", { name: "Dire Wolf" })).toContainText("Howl");
});
