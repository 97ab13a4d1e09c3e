/** A game of RPG Maker, from its folder or a zip to a battle. */

import { cpSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { zipSync } from "fflate";
import {
  address,
  button,
  command,
  fixture,
  goHome,
  inRepository,
  openFiles,
  playOn,
  savedTitles,
  startWith,
  storageOf,
  test,
} from "./support";

const TROOP = "Plain attack with variance";

function change<T>(folder: string, file: string, how: (entries: T[]) => unknown): void {
  const path = `${folder}/data/${file}`;
  writeFileSync(path, JSON.stringify(how(JSON.parse(readFileSync(path, "utf8")))));
}

/** A project with three troops. */
function smallProject(): string {
  const folder = test.info().outputPath("Marsh");
  cpSync(inRepository("fixtures/rpg-maker/rules-mz"), folder, { recursive: true });
  change(folder, "Troops.json", (troops) => troops.slice(0, 4));
  return folder;
}

async function pickFolder(page: Page, folder: string): Promise<void> {
  await page.locator("main input[webkitdirectory]").setInputFiles(folder);
}

const cell = (page: Page, level: number): Locator => button(page, new RegExp(`^${TROOP} at level ${level}:`));
const isDone = (page: Page): Promise<void> => expect(page.getByText("3 of 3 troops")).toBeVisible();

test("a folder gives the command's figures by level, and a troop can be looked at and played", async ({
  page,
}) => {
  const folder = smallProject();
  // Far more than a page could read. The file is sparse, so it takes no room.
  writeFileSync(`${folder}/intro.webm`, "");
  truncateSync(`${folder}/intro.webm`, 5e9);
  await page.goto(address());
  await pickFolder(page, folder);
  await isDone(page);
  for (const level of [1, 10, 20]) {
    const flags = [
      "--scenario",
      folder,
      "--fight",
      TROOP,
      "--level",
      `${level}`,
      "--games",
      "100",
      "--format",
      "json",
    ];
    const { win } = JSON.parse(command("encounter", ["simulate", ...flags]));
    await expect(cell(page, level)).toHaveText(`${Math.round(win * 100)}`);
  }
  await cell(page, 20).click();
  await expect(page.getByRole("dialog")).toContainText("1,000 games");
  await button(page, "Play it").click();
  await page.getByLabel("Fast").check();
  await playOn(page);
  await expect(page.getByRole("log")).toContainText("Ulvpel Moth");
  await page.reload();
  await expect(page.locator(".result")).toBeVisible();
});

test("opening it again shows what changed, and what is left out", async ({ page }) => {
  const folder = smallProject();
  await page.goto(address());
  await pickFolder(page, folder);
  await isDone(page);
  await expect(page.locator(".left-out")).toHaveCount(0);
  await pickFolder(page, folder);
  await expect(page.getByText("Nothing that a battle reads has changed")).toBeVisible();

  change<{ params: number[] } | null>(folder, "Enemies.json", (enemies) => {
    enemies[1]?.params.splice(0, 3, 9000, 0, 900);
    return enemies;
  });
  mkdirSync(`${folder}/js`);
  writeFileSync(
    `${folder}/js/plugins.js`,
    'var $plugins = [{"name":"YEP_BattleEngineCore","status":true,"parameters":{}}];',
  );
  await pickFolder(page, folder);
  await expect(page.locator(".changes")).toContainText(/Ulvpel Moth › \w*hp: from 342 to 9000/);
  await isDone(page);
  await expect(page.getByRole("row", { name: TROOP })).toContainText("▼");
  await expect(page.locator("tr:has(.shifted)")).toHaveCount(1);
  await expect(page.locator(".left-out")).toContainText("YEP_BattleEngineCore");
  await expect(page.getByRole("rowheader").first()).toContainText("*");
  await goHome(page);
  await expect(savedTitles(page)).toHaveText(["Rules of the Marsh"]);
});

test("a zip opens too, and one of an older maker is called what it is", async ({ page }) => {
  const data = `${smallProject()}/data`;
  const files = readdirSync(data).map((name) => [`Marsh/www/data/${name}`, readFileSync(`${data}/${name}`)]);
  await page.goto(address());
  await openFiles(page, { "old.zip": Buffer.from(zipSync({ "Data/Actors.rvdata2": new Uint8Array(1) })) });
  await expect(page.locator(".is-error")).toContainText("RPG Maker VX Ace");
  await openFiles(page, { "marsh.zip": Buffer.from(zipSync(Object.fromEntries(files))) });
  await isDone(page);
});

test("a dropped folder opens", async ({ page }) => {
  await page.goto(address());
  await expect(page.locator(".home")).toBeVisible();
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [smallProject()], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await input.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await isDone(page);
});

test("work that is larger than the storage is packed into it", async ({ page }) => {
  const text = `road = 5\n${"# a long remark, which says the same each time\n".repeat(130_000)}`;
  await page.goto(address());
  await openFiles(page, { "long.toml": text });
  await expect(page.locator(".numbers input[name=road]")).toHaveValue("5");
  await page.reload();
  await expect(page.locator(".numbers input[name=road]")).toHaveValue("5");
  expect(JSON.stringify(await storageOf(page)).length).toBeLessThan(text.length / 10);
});

test("a project that was stored in format 2 opens", async ({ page }) => {
  await startWith(page, JSON.parse(fixture("format-2/page-storage.json")));
  await page.getByRole("link", { name: /Rules of the Marsh RPG Maker game/ }).click();
  await expect(cell(page, 99)).toHaveText("100");
});
