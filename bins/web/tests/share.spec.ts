import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  address,
  button,
  downloaded,
  enter,
  field,
  fixture,
  goHome,
  logOf,
  openCommand,
  openFiles,
  playOn,
  savedTitles,
  startGame,
  storageOf,
  submit,
  test,
} from "./support";

async function linkOf(page: Page): Promise<string> {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

const linkWith = (work: object): string =>
  address(`#/link/${gzipSync(JSON.stringify(work)).toString("base64url")}`);
const scenario = { format: 1, kind: "scenario", game: "traveller", title: "Shared", text: "road = 5" };

test("a link carries a game so far to another browser", async ({ page, browser }) => {
  await startGame(page, "encounter?seed=7");
  await playOn(page, 6);
  const friend = await browser.newPage();
  await friend.goto(await linkOf(page));
  await expect.poll(() => logOf(friend)).toEqual(await logOf(page));
  await friend.close();
});

test("your own link, or a file of the same text, opens as a copy", async ({ page }) => {
  await page.goto(address("#/design/traveller"));
  await enter(page, "road", "11");
  const [original, link, { text }] = [
    await storageOf(page),
    await linkOf(page),
    await downloaded(page, "Download"),
  ];
  for (const open of [() => page.goto(link), () => openFiles(page, { "Traveller: standard.toml": text })]) {
    await open();
    await expect(page).toHaveTitle(/copy/);
    await enter(page, "road", "12");
    await goHome(page);
  }
  await expect(savedTitles(page)).toHaveText([/\(copy 2\)$/, /\(copy\)$/, "Traveller: standard"]);
  expect(await storageOf(page)).toMatchObject(original);
});

test("a link gets a warning from 2,000 characters on", async ({ page }) => {
  const warning = page.getByText("which some chat programs cut short");
  for (const [randomBytes, isLong] of [
    [1_100, false],
    [1_400, true],
  ] as const) {
    const noise = createHash("shake256", { outputLength: randomBytes }).digest("base64");
    await page.goto(linkWith({ ...scenario, title: `${randomBytes}`, text: `road = 5 # ${noise}` }));
    await expect(page).toHaveTitle(`${randomBytes} · RPG Toolkit`);
    await button(page, "Share").click();
    const { length } = await page.getByRole("textbox", { name: "Link" }).inputValue();
    expect([length >= 2_000, await warning.isVisible()]).toEqual([isLong, isLong]);
    await page.keyboard.press("Escape");
  }
});

test("a link of format 1 opens", async ({ page }) => {
  await page.goto(address(fixture("format-1/page-link.txt").trim()));
  await expect(field(page, "road")).toHaveValue("14");
});

test("a link opens with what a sentence or a wrapped mail adds to it", async ({ page }) => {
  const link = linkWith(scenario);
  for (const sent of [`${link}.`, `${link}),`, `${link.slice(0, -20)} ${link.slice(-20)}>`]) {
    await page.goto(address("#/"));
    await expect(page.locator(".home")).toBeVisible();
    await page.goto(sent);
    await expect(field(page, "road")).toBeVisible();
  }
});

test("a download keeps the combining marks of its name", async ({ page }) => {
  await page.goto(linkWith({ ...scenario, title: "हिन्दी खेल" }));
  expect((await downloaded(page, "Download")).path).toContain("हिन्दी-खेल.toml");
});

test("a bad link says what is wrong, and stores nothing", async ({ page }) => {
  const link = linkWith(scenario);
  const altered = link.slice(0, -30) + (link.at(-30) === "A" ? "B" : "A") + link.slice(-29);
  for (const [bad, message] of [
    [link.slice(0, -2), "cut short or altered"],
    [link.slice(0, -40), "cut short or altered"],
    [altered, "cut short or altered"],
    [linkWith({ ...scenario, text: 7 }), "cut short or altered"],
    [linkWith({ ...scenario, text: " ".repeat(50 << 20) }), "more than the limit of 4 MiB"],
    [linkWith({ ...scenario, format: 9 }), "newer version"],
    [linkWith({ ...scenario, game: "chess" }), 'no game called "chess"'],
    [linkWith({ ...scenario, kind: "game" }), "the record, line 1"],
    [address("#/game/elsewhere"), "use its Share button"],
  ] as const) {
    await page.goto(address("#/"));
    await expect(page.locator(".home")).toBeVisible();
    await page.goto(bad);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("markup in a link stays text in the editor, a report and a game", async ({ page }) => {
  const name = "<img src=x><b>Ada</b>";
  const fighter = `{ name = "${name}", hp = 9, attack = 5, defense = 0`;
  const text = `party = [${fighter} }]\nenemies = [${fighter}, xp_reward = 1 }]\n`;
  await page.goto(linkWith({ ...scenario, game: "campaign", title: name, text }));
  const simulate = await openCommand(page, "Simulate");
  await submit(simulate);
  await expect(simulate.getByRole("cell", { name }).first()).toBeVisible();
  await expect(page.locator("img, b")).toHaveCount(0);
  await button(page, "Play").click();
  await playOn(page, 1);
  await expect(page.getByRole("log")).toContainText(name);
  await expect(page.locator("img, b")).toHaveCount(0);
});
