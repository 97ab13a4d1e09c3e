import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { ToWorker } from "../src/engine/messages";
import { DOUBLE_TAP_MS } from "../src/ui/gestures";

export const inRepository = (path: string): string => resolve(import.meta.dirname, "../../..", path);
export const PAGE = inRepository("target/web/index.html");
export const address = (fragment = ""): string => `${pathToFileURL(PAGE)}${fragment}`;

/** The editor's chances keep two cores busy for long, so only traveller gets more than its first small sample. */
function skipSlowOdds(): void {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message: ToWorker) {
    const { name, task } = ("request" in message && JSON.parse(message.request.json).game) || {};
    if (!task?.odds || name === "traveller" || task.odds.method.max_states === 1) post.call(this, message);
  };
}

/** Every test fails if its page makes a request, breaks its own policy or throws. */
export const test = base.extend({
  context: async ({ context, browserName }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.url().startsWith(address()) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().message));
    await context.addInitScript(skipSlowOdds);
    await use(context);
    // Firefox reports this whenever a worker is ended inside `WebAssembly.promising`.
    const isEndedWorker = (fault: string): boolean => browserName === "firefox" && fault === "undefined";
    expect(faults.filter((fault) => !isEndedWorker(fault))).toEqual([]);
  },
});

/** Runs a game's command, from the folder in `RPG_COMMANDS` or else as `cargo build` made it. */
export function command(game: string, words: string[], input = ""): string {
  return execFileSync(inRepository(`${process.env.RPG_COMMANDS ?? "target/debug"}/${game}`), words, {
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export const button = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("button", { name }).first();
export const field = (page: Page, key: string): Locator => page.locator(`input[name="${key}"]`);
export const savedTitles = (page: Page): Locator => page.locator(".library li:not(.is-deleted) strong");
export const goHome = (page: Page): Promise<void> => page.getByRole("link", { name: "RPG Toolkit" }).click();
export const fixture = (path: string): string => readFileSync(inRepository(`fixtures/${path}`), "utf8");
export const storageOf = (page: Page): Promise<Record<string, string>> =>
  page.evaluate(() => ({ ...localStorage }));
export const logOf = (page: Page): Promise<string[]> => page.getByRole("log").locator("p").allTextContents();

/** Presses a button, and gives the file that it downloads. */
export async function downloaded(page: Page, name: string | RegExp): Promise<{ path: string; text: string }> {
  if (test.info().project.name === "firefox") return linkedFile(page, name);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { path, text: readFileSync(path, "utf8") };
}

/** Firefox tells its driver of no such download, so this reads the file behind the link that the button clicks. */
async function linkedFile(page: Page, name: string | RegExp): Promise<{ path: string; text: string }> {
  const caught = await page.evaluateHandle(() => {
    const { promise, resolve } = Promise.withResolvers<[string, string]>();
    let blob = new Blob();
    URL.createObjectURL = new Proxy(URL.createObjectURL, {
      apply: (create, _, [made]) => {
        blob = made;
        return create(made);
      },
    });
    HTMLAnchorElement.prototype.click = function () {
      void blob.text().then((text) => resolve([this.download, text]));
    };
    return { promise };
  });
  await button(page, name).click();
  const [file, text] = await caught.evaluate(({ promise }) => promise);
  const path = test.info().outputPath(file);
  writeFileSync(path, text);
  return { path, text };
}

/** Opens the start page of a browser that has stored these items. */
export async function startWith(page: Page, items: Record<string, string>): Promise<void> {
  await page.goto(address());
  await expect(page.locator(".home")).toBeVisible();
  await page.evaluate((items) => {
    Object.assign(localStorage, items);
    dispatchEvent(new Event("storage"));
  }, items);
}

/** Types a number and presses Enter, and waits until the scenario has taken or refused it. */
export async function enter(page: Page, key: string, value: string): Promise<void> {
  await page.getByRole("tab", { name: "Numbers" }).click();
  await field(page, key).fill(value);
  await field(page, key).press("Enter");
  await expect(page.locator(".odds")).not.toContainText("press Enter");
}

/** A second click in the same place would be taken for half of a double click. */
export async function clickAnew(target: Locator): Promise<void> {
  await target.page().waitForTimeout(DOUBLE_TAP_MS);
  await target.click();
}

export async function startGame(page: Page, path: string): Promise<void> {
  await page.goto(address(`#/play/${path}`));
  await page.getByLabel("Fast").check();
}

/** Presses the key of the first choice that can be taken, up to `most` times. Gives the keys. */
export async function playOn(page: Page, most = Infinity): Promise<string[]> {
  const keys: string[] = [];
  while (keys.length < most) {
    const next = await page.waitForSelector(".move:not([aria-disabled=true]) kbd, .result", {
      state: "attached",
    });
    const key = await next.evaluate((element) => (element.matches("kbd") ? element.textContent : null));
    if (!key) break;
    keys.push(key.toLowerCase());
    await page.keyboard.press(key.toLowerCase());
    await page.waitForFunction((element) => !element.isConnected, next);
  }
  await page.waitForSelector(".move, .result");
  return keys;
}

export async function writeRules(page: Page, text: string): Promise<void> {
  await page.getByRole("tab", { name: "Rules" }).click();
  await page.getByRole("textbox", { name: "The scenario as TOML" }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
}

/** Opens a command of the lab, and fills in its options. */
export async function openCommand(
  page: Page,
  name: string,
  options: Record<string, string> = {},
): Promise<Locator> {
  await page.getByRole("tab", { name }).click();
  const panel = page.getByRole("tabpanel", { name });
  await panel
    .locator("details")
    .first()
    .evaluate((details) => details.setAttribute("open", ""));
  for (const [flag, value] of Object.entries(options)) {
    const input = panel.locator(`[name="${flag}"]`);
    await (["policy", "outcome"].includes(flag) ? input.selectOption(value) : input.fill(value));
  }
  return panel;
}

export const pretend = (
  page: Page,
  device: { hardwareConcurrency: number; deviceMemory?: number },
): Promise<unknown> =>
  page.addInitScript((device) => {
    for (const [name, value] of Object.entries({ deviceMemory: undefined, ...device }))
      Object.defineProperty(navigator, name, { value });
  }, device);

export const submit = (panel: Locator): Promise<void> => panel.locator("button[type=submit]").click();

export async function openFiles(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const given = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(content),
  }));
  await page.locator("header input[type=file]").setInputFiles(given);
}
