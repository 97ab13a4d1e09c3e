import { expect, type Page } from "@playwright/test";
import {
  address,
  button,
  clickAnew,
  downloaded,
  goHome,
  logOf,
  openFiles,
  playOn,
  savedTitles,
  startGame,
  storageOf,
  test,
} from "./support";

test("one click starts every built-in scenario, and the back button returns", async ({ page }) => {
  await page.goto(address());
  await page.getByRole("link", { name: "Play an adventure" }).click();
  await expect(page.getByRole("list", { name: "Turn order" })).toBeVisible();
  // `page.goBack` waits in Firefox for a load, which a change of the fragment does not bring.
  const goBack = (): Promise<void> => page.evaluate(() => history.back());
  await goBack();
  const scenarios = page.locator(".game a.entry");
  await expect(scenarios.nth(10)).toBeVisible();
  for (const scenario of await scenarios.all()) {
    await scenario.click();
    await expect(page.locator(".move, [name=answer]").first()).toBeVisible();
    await goBack();
  }
});

test("a hit shows on its target and in the log, and undo takes it back", async ({ page }) => {
  await page.goto(address("#/play/arena/standard?seed=7"));
  const minion = page.locator(".fighter", { hasText: "Minion" });
  await button(page, "Attack").click();
  await button(page, "Pick Minion 1").click();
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

test("arena asks who plays, and refuses a wrong answer", async ({ page }) => {
  await page.goto(address("#/play/arena"));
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
  await button(page, "New game").click();
  await page.getByLabel("Choose who plays").check();
  await button(page, "Start").click();
  for (const [question, answer] of Object.entries({
    "How many": "2",
    "Player 1 Name": "Bo",
    "Player 2 Name": "Bo",
  })) {
    await page.getByLabel(question).fill(answer);
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".party h3")).toHaveText(["Bo #1", "Bo #2"]);
  await button(page, "Attack").click();
  await expect(page.locator(".move strong").first()).toHaveText("Minion 1");
});

test("nothing moves for a visitor who asks for that", async ({ page, browserName }) => {
  test.skip(browserName === "firefox", "its driver cannot emulate prefers-reduced-motion");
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

test("a double click and a held Enter each make one move", async ({ page, browserName }) => {
  test.skip(browserName === "firefox", "its driver cannot set the time of a click");
  const rolls = async (): Promise<number> =>
    (await logOf(page)).filter((line) => line.startsWith("You rolled")).length;
  await page.goto(address("#/play/traveller?seed=7"));
  await expect(button(page, "Roll the die")).toBeFocused();
  for (const count of [1, 1, 1]) {
    await page.keyboard.down("Enter");
    await expect.poll(rolls).toBe(count);
  }
  await page.keyboard.up("Enter");
  // The second click comes once the next menu is there, and bears the time of the first.
  const input = await page.context().newCDPSession(page);
  const { x = 0, y = 0 } = (await button(page, "Roll the die").boundingBox()) ?? {};
  const timestamp = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    for (const type of ["mousePressed", "mouseReleased"] as const)
      await input.send("Input.dispatchMouseEvent", {
        type,
        x: x + 9,
        y: y + 9,
        button: "left",
        clickCount,
        timestamp,
      });
    await expect.poll(rolls).toBe(2);
  }
  await clickAnew(button(page, "Drink a potion"));
  await expect(button(page, "Drink a potion")).toContainText("empty");
  expect(await rolls()).toBe(2);
  await expect(page.getByRole("log")).not.toContainText("|");
});

test("a game is stored from its first move, under a name of its own", async ({ page }) => {
  for (const count of [0, 1]) {
    await startGame(page, "encounter/d20?seed=7");
    await expect(page.locator(".move").first()).toBeVisible();
    expect(Object.keys(await storageOf(page))).toHaveLength(count);
    await playOn(page, 2);
    await goHome(page);
  }
  await expect(savedTitles(page)).toHaveText(["Encounter: d20 #2", "Encounter: d20"]);
});

async function playScenario(page: Page, text: string): Promise<void> {
  await page.goto(address());
  await openFiles(page, { "mine.toml": text });
  await button(page, "Play").click();
  await page.getByLabel("Fast").check();
}

const OGRE = `
  stats = { speed = 0 }
  abilities = [
    { name = "Jab", target = "foe", do = "damage(b, 1)" },
    { name = "Parry", target = "self", trigger = "before_damage", uses = 1, do = "amount = 0" },
    { name = "Smash", target = "foes", do = "damage(b, 5)" },
  ]
  party = [{ name = "Ada", hp = 5, abilities = ["Jab", "Parry"] }, { name = "Bo", hp = 5, abilities = ["Jab"] }]
  enemies = [{ name = "Ogre", hp = 9, speed = 9, abilities = ["Smash"] }]
  rules.order = "a.speed"`;

test("in a planned round all choose before anyone acts", async ({ page }) => {
  await playScenario(page, `${OGRE}\nrules.turns = "plan"`);
  for (const member of ["Ada", "Bo"]) {
    await expect(page.locator(".controls legend")).toContainText(`What will ${member} do?`);
    await expect(page.locator(".fighter.active")).toContainText(member);
    await expect(page.getByRole("log")).not.toContainText("uses");
    await page.keyboard.press("1");
  }
  await expect(page.getByRole("log")).toContainText(/Bo plans Jab.*Ogre uses Smash.*Bo falls.*Ada uses Jab/);
  await expect(page.locator(".gauge")).toHaveText(["hp 5/5", "hp 0/5", "hp 8/9"]);
});

test("a member is asked to react, also after a reload, and a loss can be undone", async ({ page }) => {
  await playScenario(page, OGRE);
  const question = page.locator(".controls legend");
  await expect(question).toContainText("Ada is about to take 5 damage. Will Ada react?");
  await button(page, "Do not react").click();
  await expect(page.locator(".result")).toContainText("You lose");
  await page.keyboard.press("u");
  await expect(question).toContainText("Will Ada react?");
  await page.reload();
  await button(page, "Parry").click();
  await expect(question).toContainText("What will Ada do?");
  await expect(page.locator(".gauge")).toHaveText(["hp 5/5", "hp 0/5", "hp 9/9"]);
});

test("the adventure tells its story as it goes, on floors that differ, up to an ending", async ({ page }) => {
  await page.goto(address("#/design/encounter/lighthouse"));
  const { text } = await downloaded(page, "Download");
  await playScenario(page, text.replace("hp = 30", "hp = 900\nmight = 90"));
  await expect(page.locator(".stage > .story")).toContainText("The steps are under water");
  const sceneries = new Set<string | null>();
  while ((await playOn(page, 1)).length > 0)
    sceneries.add(await page.locator(".scene").getAttribute("class"));
  expect(sceneries.size).toBe(5);
  await expect(page.locator(".stage > .story")).toContainText("the fleet comes home");
});

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("the moves, Hint and Undo are in view, and Down goes down", async ({ page }) => {
    for (const game of ["encounter/lighthouse", "campaign/expedition", "arena/standard"]) {
      await startGame(page, `${game}?seed=7`);
      await expect(page.locator(".move").first()).toBeVisible();
      for (const control of await page.locator(".controls button").all())
        await expect(control).toBeInViewport({ ratio: 0.9 });
    }
    await expect(button(page, "Attack")).toBeFocused();
    await page.keyboard.press("ArrowDown");
    await expect(button(page, "Shield")).toBeFocused();
  });

  test("a review fits, and a dialog closes by its button or a tap outside", async ({ page, browserName }) => {
    test.skip(browserName === "firefox", "its driver's taps fire no click");
    await startGame(page, "encounter/gamebook?seed=7");
    await playOn(page);
    await button(page, "Review").tap();
    await expect(page.locator(".review .chart")).toBeVisible();
    for (const table of await page.locator(".review .scroll").all())
      expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await expect(page.locator(".review")).not.toContainText(/-0\.0\b|--[a-z]|Settle/);
    await button(page, "Share").tap();
    await expect(button(page, "Close").locator("svg")).toBeInViewport();
    await expect(async () => {
      await page.touchscreen.tap(180, 5);
      await expect(page.getByRole("dialog")).toHaveCount(0, { timeout: 500 });
    }).toPass();
  });
});
