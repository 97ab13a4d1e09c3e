import { readdirSync, readFileSync } from "node:fs";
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
  await expect(best).toHaveClass(/aimed/);
  await page
    .getByRole("row", { name: /^health/ })
    .getByRole("button", { name: "Apply" })
    .click();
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
  for (const file of readdirSync(inRepository("docs")).filter((name) => name.startsWith("encounter"))) {
    const title = readFileSync(inRepository(`docs/${file}`), "utf8").match(/^# (.*)/)?.[1] ?? file;
    await expect(
      page.locator(".reference h2", { hasText: title.replaceAll("`", "") }).first(),
    ).toBeAttached();
  }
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

test("an invalid option is shown, and a typo in the rules stops a running report", async ({ page }) => {
  await page.goto(address("#/design/traveller"));
  const simulate = await openCommand(page, "Simulate", { games: "many" });
  await simulate.getByText("Options").click();
  await submit(simulate);
  await expect(simulate.getByRole("alert")).toHaveText(/Must be a plain number/);
  await expect(simulate.getByRole("alert")).toBeVisible();
  await simulate.getByLabel("Games").fill("100000000000");
  await submit(simulate);
  await expect(simulate.getByRole("progressbar")).toBeVisible();
  await page.getByRole("tab", { name: "Rules" }).click();
  await page.getByRole("textbox", { name: "The scenario as TOML" }).click();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type("?");
  await expect(simulate.getByRole("progressbar")).toHaveCount(0);
});

test("no report or refusal names a flag", async ({ page }) => {
  await page.goto(address("#/design/encounter/d20"));
  const solve = await openCommand(page, "Solve", { "max-states": "1" });
  await submit(solve);
  await expect(solve).toContainText("“Most states”");
  await expect(solve).not.toContainText(/--[a-z]/);
});

test("a report shows its first findings while it is still running", async ({ page }) => {
  await page.goto(address("#/design/encounter/lighthouse"));
  const report = await openCommand(page, "Report", { games: "500", effort: "1000", "max-states": "1" });
  await submit(report);
  await expect(report.locator(".report").first()).toContainText(/tactics.*%/);
  await button(page, "Cancel").click();
});

test("better tactics are the command's, and go into the text with its comments kept", async ({ page }) => {
  await page.goto(address());
  await openFiles(page, {
    "duel.toml": `abilities = [{ name = "Tap", target = "foe", do = "b.hp -= 1" }, { name = "Chop", target = "foe", do = "b.hp -= d6" }]
    party = [{ name = "Ada", hp = 5, abilities = ["Tap", "Chop"], tactics = [{ use = "Tap" }] }]  # timid
    enemies = [{ name = "Rat", hp = 9, abilities = ["Tap"] }]`,
  });
  await expect(page.locator(".meter.bot .figure")).toHaveText(/^(<|0)/);
  const before = await downloaded(page, "Download");
  await submit(await openCommand(page, "Improve", { effort: "0.1" }));
  expect(JSON.parse((await downloaded(page, "JSON")).text)).toEqual(
    JSON.parse(
      command("encounter", ["improve", "--scenario", before.path, "--effort", "0.1", "--format", "json"]),
    ),
  );
  await button(page, "Give the party these tactics").click();
  await expect(page.locator(".meter.bot .figure")).toContainText(/^[~>]?(9\d|100)/);
  expect((await downloaded(page, "Download")).text).toMatch(/use = "Chop".*# timid/s);
});

test("each fight can be taken on its own", async ({ page }) => {
  await page.goto(address("#/design/encounter/lighthouse"));
  const simulate = await openCommand(page, "Simulate", { games: "50" });
  await simulate.getByLabel("Each fight on its own").check();
  await submit(simulate);
  await expect(simulate.getByRole("row", { name: /^The / })).toHaveCount(5);
});
