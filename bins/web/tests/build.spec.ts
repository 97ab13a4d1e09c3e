/** A fight is built without its text, which keeps its comments. */

import { expect, type Locator, type Page } from "@playwright/test";
import { address, button, command, downloaded, fixture, goHome, openCommand, submit, test } from "./support";

async function fill(sheet: Locator, label: string, value: string): Promise<void> {
  await sheet.getByLabel(label, { exact: true }).first().fill(value);
  await sheet.page().keyboard.press("Enter");
}

async function choose(page: Page, opener: Locator, name: string): Promise<void> {
  await opener.click();
  await page.getByRole("dialog").getByLabel("Search").fill(name);
  await page.keyboard.press("Enter");
}

const sheetOf = (page: Page, name: string): Locator => page.getByRole("group", { name, exact: true });

async function saved(
  page: Page,
): Promise<{ text: string; scenario: Record<string, Record<string, unknown>[]> }> {
  const { path, text } = await downloaded(page, "Download");
  return {
    text,
    scenario: JSON.parse(command("encounter", ["scenario", "--scenario", path, "--format", "json"])),
  };
}

test("fighters are added, copied, renamed, changed and removed", async ({ page }) => {
  await page.goto(address("#/design/encounter/d20"));
  const comments = (await downloaded(page, "Download")).text.match(/#.*/g);
  await button(page, /^Adept/).click();
  await button(page, "Copy").click();
  await fill(sheetOf(page, "Adept B"), "name", "Mira");
  const mira = sheetOf(page, "Mira");
  await fill(mira, "die", "2d6 +");
  await expect(mira.getByRole("alert")).toContainText("Nothing was changed");
  await fill(mira, "die", "2d6+1");
  await button(page, "Remove Cure").click();
  await choose(page, button(page, "Add a trait"), "dodg");
  await expect(button(page, "Remove Dodging")).toBeVisible();

  await button(page, "One Hound more").click();
  await button(page, "One Hound more").click();
  await button(page, /^Hound/).click();
  await fill(sheetOf(page, "Hound"), "name", "Wolf");
  await expect(page.getByLabel("How many of Wolf")).toHaveText("3");
  await button(page, /^Brigand/).click();
  await button(page, "Remove from the scenario").click();
  await button(page, "Add an enemy").click();
  await button(page, "Someone new").click();
  await choose(page, button(page, "Add an ability"), "dodge");
  await expect(button(page, "Remove Dodge")).toBeVisible();

  const { text, scenario } = await saved(page);
  expect(text.match(/#.*/g)).toEqual(comments);
  expect(scenario.party?.[2]).toMatchObject({
    name: "Mira",
    die: "2d6+1",
    abilities: ["Attack", "Dodge", "Flames"],
    traits: ["Dodging"],
  });
  expect(scenario.enemies).toMatchObject([
    { name: "Wolf" },
    { name: "Monster", abilities: ["Attack", "Dodge"] },
  ]);
  expect(scenario.fights).toEqual([{ enemies: { Wolf: 3, Monster: 1 } }]);
});

test("fights are ordered with their rests, and a new name reaches the scripts", async ({ page }) => {
  await page.goto(address("#/design/encounter/lighthouse"));
  await button(page, /^Eel/).click();
  await fill(sheetOf(page, "Eel"), "name", "Conger");
  await button(page, "Move The lamp earlier").click();
  await page.getByLabel("Before The boathouse").selectOption("No rest");
  await button(page, "Remove The flooded stair").click();
  await button(page, "Undo").click();
  await button(page, "Add a fight").click();
  await choose(
    page,
    page.getByRole("region", { name: "Fight 6" }).getByRole("button", { name: "Add an enemy" }),
    "shell",
  );
  await expect(page.getByRole("region", { name: "Fight 6" })).toContainText("Old crab");
  const { text, scenario } = await saved(page);
  expect(text).toContain("Conger");
  expect(text).not.toContain('"Eel"');
  expect(scenario.fights?.map(({ name, before }) => [name, before])).toEqual([
    ["The landing", undefined],
    ["The boathouse", undefined],
    ["The flooded stair", "rest"],
    ["The lamp", "rest"],
    ["The watch room", "rest"],
    [undefined, undefined],
  ]);
});

test("a value that is still being typed counts when the screen is left", async ({ page }) => {
  await page.goto(address("#/design/encounter/d20"));
  await button(page, /^Soldier/).click();
  await sheetOf(page, "Soldier").getByLabel("hp").fill("77");
  await button(page, "Play").click();
  await expect(page.locator(".party")).toContainText("/77");
  await page.goBack();
  await button(page, /^Soldier/).click();
  await sheetOf(page, "Soldier").getByLabel("hp").fill("78");
  await goHome(page);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("hp = 78");
});

test("an outcome follows the builder, and Tune frames and moves the one that it aims at", async ({
  page,
}) => {
  await page.goto(address("#/design/encounter/d20"));
  const drops = page.locator(".meter.bot .outcomes div", { hasText: "someone drops" });
  const percent = async (): Promise<number> => Number((await drops.textContent())?.match(/([\d.]+)%/)?.[1]);
  await expect.poll(percent).toBeGreaterThan(0);
  const before = await percent();
  await button(page, "One Brigand more").click();
  await expect.poll(percent).toBeGreaterThan(before + 15);

  const tune = await openCommand(page, "Tune", { outcome: "any_fall", games: "1000", "max-states": "1" });
  await tune.getByLabel("Number to change").selectOption("enemies.Brigand.hp");
  await submit(tune);
  await expect(drops).toHaveClass(/aimed/);
  await button(page, /^Apply enemies.Brigand.hp/).click();
  await expect.poll(async () => Math.abs((await percent()) - 50)).toBeLessThan(12);
});

test("a fifth-edition fight is built from the start page, with a pasted monster", async ({ page }) => {
  await page.goto(address());
  await page.getByRole("link", { name: "Build a fifth-edition fight" }).click();
  await expect(page.locator(".meter.bot")).toContainText("deadly");
  await fill(page.getByRole("region", { name: "The party" }), "Level of all", "3");
  await choose(page, button(page, "Add a hero"), "paladin");
  await expect(button(page, /^Paladin/)).toContainText("level 3");
  await button(page, /^Rogue/).click();
  await fill(sheetOf(page, "Rogue"), "level", "4");
  await expect(button(page, /^Rogue/)).toContainText("level 4");
  await button(page, "One Troll fewer").click();
  await button(page, "Add an enemy").click();
  await page.getByRole("dialog").getByLabel("Search").fill("cr 1 undead");
  await expect(page.locator(".candidates strong")).toHaveText(["Ghoul", "Specter"]);
  await button(page, "Paste a stat block").click();
  const block = fixture("fifth-edition/bog-2024.txt");
  const name = String(block.split("\n")[0]);
  await page.getByLabel("The stat block").fill(block);
  await button(page, `Add ${name} to the fight`).click();
  await expect(page.locator(".fight strong")).toHaveText(["Ogre", name]);

  const { path, text } = await downloaded(page, "Download");
  expect(text).toContain('base = "5e"');
  expect(text).not.toContain("Aboleth");
  const { outcomes } = JSON.parse(
    command("encounter", ["simulate", "--scenario", path, "--games", "200", "--format", "json"]),
  );
  for (const [outcome, words] of Object.entries({
    tpk: "total party kill",
    death: "someone dies",
    any_fall: "someone drops",
  }))
    await expect(page.locator(".meter.bot .outcomes div", { hasText: words })).toContainText(
      `${(outcomes[outcome].value * 100).toFixed(1)}%`,
    );
});
