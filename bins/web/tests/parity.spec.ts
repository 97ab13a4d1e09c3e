/** The page and the command line are the same program. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  address,
  command,
  downloaded,
  enter,
  openCommand,
  playOn,
  pretend,
  startGame,
  submit,
  test,
} from "./support";

const GAMES = [
  {
    game: "arena",
    scenario: "standard",
    flags: () => ["--players", "3", "--names", "Player 1,Player 2,Player 3"],
  },
  { game: "campaign", scenario: "standard", flags: () => ["--play"] },
  { game: "encounter", scenario: "lighthouse", flags: () => [] },
  { game: "traveller", scenario: "standard", flags: () => ["--state-dir", test.info().outputPath("save")] },
];

const asFlags = (options: Record<string, string>): string[] =>
  Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, value]);

async function expectSameFigures(page: Page, game: string, words: string[]): Promise<void> {
  const inPage = JSON.parse((await downloaded(page, "JSON")).text);
  expect(inPage).toEqual(JSON.parse(command(game, [...words, "--format", "json"])));
}

for (const { game, scenario, flags } of GAMES) {
  test(`${game}: the same seed and keys give the same record`, async ({ page }) => {
    await startGame(page, `${game}/${scenario}?seed=7`);
    const keys = await playOn(page);
    const record = test.info().outputPath("by-command.jsonl");
    const words = ["--scenario", scenario, "--seed", "7", "--record", record, ...flags()];
    const transcript = command(game, words, `${keys.join("\n")}\n`);
    expect((await downloaded(page, "Download")).text).toBe(readFileSync(record, "utf8"));
    expect(transcript).toContain(await page.locator(".result").textContent());
  });

  test(`${game}: the bot and the learned player give the same figures`, async ({ page }) => {
    await page.goto(address(`#/design/${game}/${scenario}`));
    const { path } = await downloaded(page, "Download");
    for (const policy of ["default", "learned"]) {
      const options = { policy, games: "100", effort: "0.05", seed: "11" };
      await submit(await openCommand(page, "Simulate", options));
      await expectSameFigures(page, game, ["simulate", "--scenario", path, ...asFlags(options)]);
    }
  });
}

test("a pool of three workers gives the command's report, sweep, tuning and comparison", async ({ page }) => {
  await pretend(page, { hardwareConcurrency: 3 });
  await page.goto(address("#/design/encounter/d20"));
  const before = (await downloaded(page, "Download")).text;
  await page.getByRole("textbox", { name: "Name of the scenario" }).fill("after");
  await enter(page, "enemies.Brigand.hp", "24");
  const options = { games: "200", effort: "0.02", "max-states": "1" };
  const compare = await openCommand(page, "Compare", options);
  await submit(compare);
  const { path } = await downloaded(page, "Download");
  expect(readFileSync(path, "utf8")).toBe(before.replace("hp = 16", "hp = 24"));
  const { a, b, ...rest } = JSON.parse((await downloaded(page, "JSON")).text);
  const expected = JSON.parse(
    command("encounter", ["compare", "d20", path, ...asFlags(options), "--format", "json"]),
  );
  expect({ ...rest, a: { ...a, name: "d20" }, b: { ...b, name: path } }).toEqual(expected);

  const same = ["--scenario", path, ...asFlags(options)];
  await submit(await openCommand(page, "Report", options));
  await expectSameFigures(page, "encounter", ["report", ...same]);
  await submit(await openCommand(page, "Sweep", { ...options, policy: "default" }));
  await expectSameFigures(page, "encounter", [
    "sweep",
    "enemies.Brigand.hp=12..36:3",
    "--policy",
    "default",
    ...same,
  ]);
  await submit(await openCommand(page, "Tune", { ...options, policy: "default" }));
  await expectSameFigures(page, "encounter", ["tune", "--target", "50%", "--policy", "default", ...same]);
});

test("a browser that cannot suspend WebAssembly gives the same figures in one worker", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(WebAssembly, "Suspending"));
  await page.goto(address("#/design/traveller/standard"));
  await submit(await openCommand(page, "Simulate"));
  await expectSameFigures(page, "traveller", ["simulate"]);
});

test("a review is the command's", async ({ page }) => {
  await startGame(page, "traveller/standard?seed=7");
  await playOn(page);
  const { path } = await downloaded(page, "Download");
  await page.getByRole("button", { name: "Review" }).click();
  await expect(page.getByRole("img", { name: "The chance to win through the game" })).toBeVisible();
  await expectSameFigures(page, "traveller", ["review", path]);
});
