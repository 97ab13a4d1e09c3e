import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  address,
  button,
  command,
  downloaded,
  field,
  inRepository,
  openFiles,
  playOn,
  test,
} from "./support";

const openSheet = (page: Page, name: string): Promise<void> =>
  openFiles(page, { [name]: readFileSync(inRepository(`fixtures/sheets/${name}`)) });
const match = (page: Page, key: string, header: string): Promise<unknown> =>
  page
    .getByRole("dialog")
    .getByRole("combobox", { name: new RegExp(`^${key}( \\*)?$`) })
    .selectOption({ label: header });

test("a dropped sheet gets its columns matched", async ({ page }) => {
  await page.goto(address("#/design/campaign"));
  await expect(field(page, "party.Krogg.hp")).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Name;Life force;Bite;XP\nBat;12,5;3;10\n"], "bestiary.csv"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("cell", { name: "12,5" })).toBeVisible();
  await expect(button(page, "Replace the enemies")).toBeDisabled();
  await dialog.getByRole("combobox", { name: "hp *" }).selectOption("Life force");
  await dialog.getByRole("combobox", { name: "attack *" }).selectOption("Bite");
  await dialog.getByLabel("defense for all rows").fill("2");
  await button(page, "Replace the enemies").click();
  await expect(field(page, "enemies.Bat.hp")).toHaveValue("12.5");
  await expect(field(page, "enemies.Bat.defense")).toHaveValue("2");
});

test("a workbook gives the enemies that the command reads from it", async ({ page }) => {
  const workbook = inRepository("fixtures/tables/game.xlsx");
  await page.goto(address());
  await openFiles(page, { "roster.xlsx": readFileSync(workbook) });
  await button(page, "Campaign").click();
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Monsters");
  await button(page, "Replace the enemies").click();
  const enemies = (words: string[]): unknown =>
    JSON.parse(command("campaign", ["scenario", ...words, "--format", "json"])).enemies;
  expect(enemies(["--scenario", (await downloaded(page, "Download")).path])).toEqual(
    enemies(["--enemies", workbook, "--sheet", "Monsters"]),
  );
});

test("a workbook with headers of its own goes from the start page to a fight", async ({ page }) => {
  await page.goto(address());
  await openSheet(page, "empty-first-sheet.xlsx");
  await button(page, "Encounter: d20").click();
  await match(page, "name", "Creature");
  await match(page, "hp", "Life Points");
  await match(page, "die", "Damage Dice");
  await expect(page.getByRole("columnheader", { name: "Damage Dice die" })).toBeVisible();
  await page.getByLabel("save for all rows").fill("2");
  await expect(page.getByLabel("abilities for all rows")).toHaveValue("Attack");
  await button(page, "Add to the enemies").click();
  await button(page, "One Giant Rat more").click();
  await button(page, "One Giant Rat more").click();
  await button(page, "Make it the only fight").click();
  await expect(page.locator(".fight strong")).toHaveText(["Owlbear", "Giant Rat"]);
  await button(page, "Play").click();
  await expect(page.locator(".foes h3")).toHaveText(["Owlbear", "Giant Rat 1", "Giant Rat 2"]);
  await page.getByLabel("Fast").check();
  await playOn(page);
  await expect(page.getByRole("log")).toContainText("Owlbear uses Attack");
});

test("a title row is passed over, and a sheet can join enemies that the fights name", async ({ page }) => {
  await page.goto(address("#/design/encounter/lighthouse"));
  await expect(button(page, "Add a hero")).toBeVisible();
  await openSheet(page, "title.xlsx");
  await match(page, "name", "Beast");
  await match(page, "hp", "Vigour");
  await expect(page.getByRole("columnheader")).toContainText(["Beast", "Vigour", "Guard", "Bite"]);
  await expect(page.getByRole("dialog")).toContainText("cannot replace the enemies");
  await button(page, "Add to the enemies").click();
  await button(page, "Add it after the others").click();
  await expect(page.getByRole("region", { name: "Fight 6" })).toContainText("Owlbear");
});

test("a column that was matched by its name can be unmatched", async ({ page }) => {
  await page.goto(address("#/design/encounter/d20"));
  await expect(button(page, "Add a hero")).toBeVisible();
  await openSheet(page, "own-abilities.xlsx");
  await expect(page.getByRole("dialog")).toContainText("has no entry `Claw`");
  await expect(page.getByRole("dialog")).not.toContainText("--");
  await match(page, "abilities", "no column");
  await button(page, "Replace the enemies").click();
  await expect(page.locator(".fight strong")).toHaveText(["Owlbear", "Rat"]);
});

test("a sheet that was not used is mentioned, and does not come back", async ({ page }) => {
  await page.goto(address());
  await openSheet(page, "troll.csv");
  await button(page, "Close").click();
  await expect(page.getByText("troll.csv was not used.")).toBeVisible();
  await openSheet(page, "minus.csv");
  await button(page, "Encounter: d20").click();
  await expect(page.getByRole("dialog", { name: "Import minus.csv" })).toBeVisible();
  await page.goBack();
  await expect(page.getByText("minus.csv was not used.")).toBeVisible();
  await page.goForward();
  await expect(button(page, "Add a hero")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});
