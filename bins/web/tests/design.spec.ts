import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  address,
  button,
  command,
  downloaded,
  enter,
  field,
  inRepository,
  openCommand,
  openFiles,
  pretend,
  submit,
  test,
  writeRules,
} from "./support";

test("a fight is balanced, compared and played without reading TOML", async ({ page }) => {
  await page.goto(address("#/design/traveller"));
  const best = page.locator(".meter.best .figure");
  await expect(best).toHaveText("36.9%");
  await submit(await openCommand(page, "Tune"));
  await button(page, /^health = /).click();
  await expect(best).toHaveText(/^5\d\.\d%$/);
  const compare = await openCommand(page, "Compare");
  await submit(compare);
  await expect(compare.getByRole("row", { name: /health/ }).first()).toContainText("100");
  const health = await field(page, "health").inputValue();
  await button(page, "Play").click();
  await expect(page.locator(".gauge")).toContainText(`${health}/${health}`);
  await page.goBack();
  await expect(field(page, "health")).toHaveValue(health);
});

test("a pinned version is the one compared with, also after a reload", async ({ page }) => {
  await page.goto(address("#/design/traveller"));
  await enter(page, "potions", "3");
  await openCommand(page, "Compare");
  await button(page, "Pin this version").click();
  await enter(page, "potions", "0");
  await expect(button(page, "Pin this version")).toBeEnabled();
  await page.reload();
  const compare = await openCommand(page, "Compare");
  await compare.getByLabel("With the pinned one").check();
  await submit(compare);
  expect(JSON.parse((await downloaded(page, "JSON")).text).changes).toEqual([
    { key: "potions", from: 3, to: 0 },
  ]);
});

test("an error is underlined at its place, and hides the odds until it is mended", async ({ page }) => {
  await page.goto(address("#/design/encounter/d20"));
  const { text } = await downloaded(page, "Download");
  await writeRules(page, text.replace("a.dex", "a.dax"));
  await page.keyboard.press("ControlOrMeta+Home");
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/^(a\.)?dax$/);
  await expect(page.locator(".verdict")).toContainText("dex");
  await expect(page.locator(".meter .figure")).toHaveText(["?", "?"]);
  await expect(button(page, "Play")).toBeDisabled();
  await writeRules(page, text);
  await expect(page.locator(".meter.bot .figure")).toContainText("%");
  await page.getByRole("tab", { name: "Reference" }).click();
  await expect(page.getByRole("article", { name: "Reference" })).toContainText("chance(");
});

test("no figure of an older scenario shows for a newer one", async ({ page }) => {
  await page.goto(address("#/design/traveller"));
  const solve = await openCommand(page, "Solve");
  await submit(solve);
  await expect(solve).toContainText("36.9281857%");
  await expect(page.locator(".meter.best .figure")).toHaveText("36.9%");
  const aFrameLater = await field(page, "health").evaluate(async (input: HTMLInputElement) => {
    input.value = "10";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
    return [document.querySelector(".odds")?.textContent, document.querySelectorAll(".lab .report").length];
  });
  expect(aFrameLater).toEqual([expect.not.stringContaining("36.9"), 0]);
  await expect(solve).toContainText("The scenario has changed");
});

test("long work shows its progress on as many cores as its memory allows, and stops on cancel or on a change", async ({
  page,
}) => {
  await pretend(page, { hardwareConcurrency: 8, deviceMemory: 2 });
  await page.goto(address("#/design/traveller"));
  await expect(page.locator(".meter[aria-busy=true]")).toHaveCount(0);
  const simulate = await openCommand(page, "Simulate", { games: "100000000000" });
  const atRest = 2;
  for (const stop of [() => button(page, "Cancel").click(), () => enter(page, "road", "9")]) {
    await submit(simulate);
    await expect(
      simulate.getByRole("progressbar", { name: /Games: [\d,]+ of 100,000,000,000/ }),
    ).toBeVisible();
    await expect.poll(() => page.workers().length).toBe(atRest + 2);
    await stop();
    await expect(simulate.getByRole("progressbar")).toHaveCount(0);
    await expect.poll(() => page.workers().length).toBe(atRest);
  }
});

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
