import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  address,
  button,
  command,
  downloaded,
  enter,
  field,
  fixture,
  goHome,
  inRepository,
  logOf,
  openCommand,
  openFiles,
  playOn,
  savedTitles,
  startGame,
  startWith,
  storageOf,
  submit,
  test,
} from "./support";

test("a game survives a reload and a closed tab, with its log", async ({ page, context }) => {
  await startGame(page, "campaign/expedition?seed=7");
  await playOn(page, 6);
  const [log, stage] = [await logOf(page), await page.locator(".gauge").allTextContents()];
  await page.reload();
  await expect.poll(() => logOf(page)).toEqual(log);
  await page.close();
  const next = await context.newPage();
  await next.goto(address());
  await next.getByRole("link", { name: /Campaign: expedition round 2/ }).click();
  await expect(next.locator(".gauge")).toHaveText(stage);
});

test("two tabs that change one scenario both keep their work", async ({ page, context }) => {
  await page.goto(address("#/design/traveller"));
  await enter(page, "road", "11");
  await page.waitForURL(/#\/scenario\//);
  const other = await context.newPage();
  await other.goto(page.url());
  await enter(other, "potions", "5");
  await expect(other.locator(".meter.best .figure")).toContainText("%");
  await enter(page, "health", "55");
  await expect(page.getByText("Another tab changed this scenario")).toBeVisible();
  for (const [tab, potions, health] of [
    [page, "1", "55"],
    [other, "5", "100"],
  ] as const) {
    await tab.reload();
    await expect(field(tab, "potions")).toHaveValue(potions);
    await expect(field(tab, "health")).toHaveValue(health);
  }
});

test("full storage is said so with a download, and saves again once there is room", async ({ page }) => {
  await page.goto(address());
  await page.evaluate(() => {
    for (let size = 1 << 23, filler = ""; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {}
    }
  });
  await page.goto(address("#/design/traveller"));
  await enter(page, "road", "12");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect((await downloaded(page, "Download Traveller")).text).toContain("road = 12");
  await page.evaluate(() => localStorage.clear());
  await enter(page, "road", "13");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("blocked storage is said so, and the game goes on", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await startGame(page, "traveller?seed=7");
  await playOn(page, 2);
  await expect(page.getByRole("alert")).toContainText("blocks storage");
  const { path } = await downloaded(page, "Download Traveller");
  expect(command("traveller", ["replay", path]).match(/You rolled/g)).toHaveLength(2);
});

test("what format 1 stored opens, and what cannot be read is left alone", async ({ page }) => {
  const stored = JSON.parse(fixture("format-1/page-storage.json"));
  const all = { ...stored, "rpg-toolkit:new": '{"format":9}', "rpg-toolkit:bad": '{"format":1,"ki' };
  await startWith(page, all);
  await expect(page.locator(".library li")).toContainText([
    "Traveller",
    "Long road",
    /newer|Damaged/,
    /newer|Damaged/,
  ]);
  await page.getByRole("link", { name: "Long road" }).click();
  await expect(field(page, "road")).toHaveValue("14");
  await page.goBack();
  await page.getByRole("link", { name: /Traveller: standard turn/ }).click();
  await expect(page.getByRole("log")).toContainText("You rolled");
  expect(await storageOf(page)).toEqual(all);
});

test("the records and scenarios that the command line stored open", async ({ page }) => {
  const folder = inRepository("fixtures/format-1");
  await page.goto(address());
  for (const name of readdirSync(folder).filter((name) => /\.(jsonl|toml)$/.test(name))) {
    await openFiles(page, { [name]: readFileSync(`${folder}/${name}`) });
    await expect(
      page
        .locator(name.endsWith("toml") ? "[role=tabpanel]:not([hidden]) :is(input[name], .line)" : ".plate")
        .first(),
    ).toBeVisible();
    await expect(page).toHaveTitle(`${name.split(".")[0]} · RPG Toolkit`);
    await page.goBack();
  }
});

test("a report of either side opens as its scenario", async ({ page }) => {
  await page.goto(address());
  await openFiles(page, {
    "odds.html": command("traveller", ["solve", "--set", "road=6", "--format", "html"]),
  });
  await expect(field(page, "road")).toHaveValue("6");
  await submit(await openCommand(page, "Solve"));
  const { text } = await downloaded(page, "HTML");
  expect(text).toContain("traveller solve --scenario odds.toml");
  await enter(page, "road", "7");
  await openFiles(page, { "again.html": text });
  await expect(field(page, "road")).toHaveValue("6");
});

test("a file that cannot be used says why", async ({ page }) => {
  await page.goto(address());
  const record = fixture("format-1/arena.jsonl");
  await openFiles(page, { "game.jsonl": record.replace('"turn":2', '"turn":9') });
  await expect(page.getByText(/game.jsonl: the record, line 3/)).toBeVisible();
  await openFiles(page, { "mine.toml": Buffer.from("\ufeff# Zoë\r\nroad = -1\r\n", "utf16le") });
  await button(page, "Traveller").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["road", " = ", "-1"].join(""));
});

test("files that fail are named, the others open, and the message goes with the screen", async ({ page }) => {
  await page.goto(address());
  await openFiles(page, {
    "photo.png": "PNG\0\0",
    "road.toml": "road = 5",
    "page.html": "<p>Hello",
    "cut.json": '{"rpg-toolkit:a": "{',
  });
  await expect(field(page, "road")).toHaveValue("5");
  const error = page.locator(".is-error");
  await expect(error).toContainText(
    /Could not open 3 files:\s+page.html: .+\s+cut.json: the backup is cut short.+\s+photo.png: /,
  );
  await goHome(page);
  await expect(savedTitles(page)).toHaveText(["road"]);
  await expect(error).toHaveCount(0);
});

test("a scenario keeps its comments when it takes in the files that it names", async ({ page }) => {
  const fight = "# The cave\nbase = '../rules.toml'\nenemies = 'foes.csv'  # from the bestiary\n";
  const named = {
    "rules.toml": "[rules]\nmax_rounds = 77  # long fights\n",
    "foes.csv": "name,hp,attack,defense,xp\nBat,5,3,0,1\n",
  };
  const texts = [];
  await page.goto(address());
  for (const isTogether of [true, false]) {
    await openFiles(page, { "fight.toml": fight, ...(isTogether ? named : {}) });
    if (!isTogether) {
      await button(page, "Campaign").click();
      await expect(page.locator(".verdict")).toContainText("drop that file here");
      await openFiles(page, named);
      await page.getByRole("tab", { name: "Numbers" }).click();
    }
    await expect(field(page, "enemies.Bat.hp")).toHaveValue("5");
    texts.push((await downloaded(page, "Download")).text);
    await goHome(page);
  }
  expect(texts[0]).toMatch(
    /^# The cave\nenemies = \[.*"Bat".*\] {2}# from the bestiary\n.*= 77 {2}# long fights\n$/s,
  );
  expect(texts[1]).toBe(texts[0]);
});

test("Undo of an import goes back, but never over later changes", async ({ page }) => {
  const importBat = async (): Promise<void> => {
    await openFiles(page, { "enemies.csv": "name,hp,attack,defense,xp\nBat,5,3,0,1\n" });
    await button(page, "Replace the enemies").click();
    await expect(field(page, "enemies.Bat.hp")).toBeVisible();
  };
  await page.goto(address("#/design/campaign/standard"));
  const original = (await downloaded(page, "Download")).text;
  await importBat();
  await button(page, "Undo").click();
  expect((await downloaded(page, "Download")).text).toBe(original);

  await importBat();
  await enter(page, "party.Krogg.hp", "123");
  await button(page, "Undo").click();
  await expect(page.getByText("saved as a copy")).toBeVisible();
  await expect(field(page, "party.Krogg.hp")).toHaveValue("123");
  await expect(field(page, "enemies.Bat.hp")).toHaveValue("5");
  await goHome(page);
  expect((await downloaded(page, "Download Before the import")).text).toBe(original);
});

test("all that the second release stored opens whole", async ({ page }) => {
  const stored: Record<string, string> = JSON.parse(fixture("release-2/stored/page-storage.json"));
  await startWith(page, stored);
  await button(page, "Show 1 more").click();
  await expect(savedTitles(page)).toHaveCount(5);
  for (const [key, json] of Object.entries(stored)) {
    const work = JSON.parse(json);
    await page.goto(address(`#/${work.kind}/${key.split(":")[1]}`));
    await expectOpen(page, work);
    if (work.kind === "game") continue;
    const compare = await openCommand(page, "Compare");
    await expect(compare.getByLabel("With the version before")).toBeEnabled();
    await expect(compare.getByLabel("With the pinned one")).toBeEnabled();
  }
  expect(await storageOf(page)).toEqual(stored);
  for (const name of ["game-link.txt", "scenario-link.txt"]) {
    const link = fixture(`release-2/stored/${name}`).trim();
    await goHome(page);
    await page.goto(address(link));
    await expectOpen(
      page,
      JSON.parse(String(gunzipSync(Buffer.from(link.replace("#/link/", ""), "base64url")))),
    );
  }
});

/** A game waits for its next move, and a scenario is valid. Either downloads as it was stored. */
async function expectOpen(page: Page, work: { kind: string; title: string; text: string }): Promise<void> {
  await expect.poll(() => page.title()).toContain(work.title);
  await expect(work.kind === "game" ? page.locator(".move").first() : button(page, "Play")).toBeEnabled();
  expect((await downloaded(page, "Download")).text).toBe(work.text);
}
