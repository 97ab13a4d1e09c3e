/** The list of saved work on the start page. */

import { expect } from "@playwright/test";
import {
  address,
  button,
  downloaded,
  enter,
  field,
  fixture,
  goHome,
  openFiles,
  savedTitles,
  startWith,
  storageOf,
  test,
} from "./support";

const THREE = Object.fromEntries(
  ["One", "Two", "Three"].map((title, index) => [
    `rpg-toolkit:${title}`,
    JSON.stringify({
      format: 1,
      kind: "scenario",
      game: "traveller",
      title,
      text: "road = 5",
      changed: 9 - index,
    }),
  ]),
);

test("a double click deletes one item, and every deletion can be undone, also after a reload", async ({
  page,
}) => {
  await startWith(page, THREE);
  await button(page, "Delete One").dblclick();
  await expect(savedTitles(page)).toHaveText(["Two", "Three"]);
  await button(page, "Delete Two").click();
  await button(page, "Delete Three").click();
  expect(await storageOf(page)).toEqual({});
  await button(page, "Undo deleting One").dblclick();
  await expect(savedTitles(page)).toHaveText(["One"]);
  await page.reload();
  await button(page, "Show 2 deleted").click();
  await button(page, "Undo deleting Three").click();
  await button(page, "Undo deleting Two").click();
  expect(await storageOf(page)).toEqual(THREE);
});

test("undoing a deletion keeps what another tab has saved there since", async ({ page, context }) => {
  await startWith(page, THREE);
  const other = await context.newPage();
  await other.goto(address("#/scenario/One"));
  await expect(field(other, "road")).toHaveValue("5");
  await button(page, "Delete One").click();
  await enter(other, "road", "6");
  await expect(savedTitles(page)).toHaveCount(3);
  await button(page, "Undo deleting One").click();
  expect((await downloaded(page, /^Download One$/)).text).toContain("road = 6");
  expect((await downloaded(page, "Download One (copy)")).text).toBe("road = 5");
});

test("a duplicate changes without its original", async ({ page }) => {
  await startWith(page, THREE);
  await button(page, "Duplicate Two").dblclick();
  await expect(savedTitles(page)).toHaveText(["Two (copy)", "One", "Two", "Three"]);
  await page.getByRole("link", { name: "Two (copy)" }).click();
  await enter(page, "road", "6");
  expect(await storageOf(page)).toMatchObject(THREE);
});

test("all work downloads as one file, which opens again and overwrites nothing", async ({ page }) => {
  const all = {
    ...JSON.parse(fixture("release-2/stored/page-storage.json")),
    ...THREE,
    "rpg-toolkit:new": '{"format":9}',
  };
  await startWith(page, all);
  const { text } = await downloaded(page, "Download all");
  await page.evaluate(() => localStorage.clear());
  await openFiles(page, { "backup.json": text });
  await expect(page.getByText("Added 9 items")).toBeVisible();
  expect(await storageOf(page)).toEqual(all);

  await page.goto(address("#/scenario/One"));
  await enter(page, "road", "6");
  const newer = await storageOf(page);
  for (const result of [/Added 1 item .* 8 that you already have/, /Added 0 items/]) {
    await openFiles(page, { "backup.json": text });
    await expect(page.getByText(result)).toBeVisible();
  }
  expect(await storageOf(page)).toMatchObject(newer);
  await button(page, "Show 6 more").click();
  expect((await downloaded(page, "Download One (copy)")).text).toBe("road = 5");
});

for (const [agrees, words] of [
  [true, "has agreed to keep"],
  [false, "has not agreed to keep"],
] as const) {
  test(`the first save asks for persistent storage, and the page says that the browser ${words} it`, async ({
    page,
  }) => {
    await page.addInitScript((agrees) => {
      navigator.storage.persist = async () => agrees;
    }, agrees);
    await page.goto(address("#/design/traveller"));
    await enter(page, "road", "6");
    await goHome(page);
    await expect(page.locator(".library")).toContainText(words);
  });
}
