/** The page's figures in docs/web.md. It asserts no time: `npm run bench` prints them. */

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import type { Browser } from "@playwright/test";
import {
  address,
  downloaded,
  inRepository,
  openCommand,
  PAGE,
  pretend,
  submit,
  test,
} from "../tests/support";

const RUNS = 2;

const CASES = [
  { game: "traveller", scenario: "standard", policy: "default", games: 2_000_000 },
  { game: "arena", scenario: "standard", policy: "default", games: 1_000_000 },
  { game: "campaign", scenario: "standard", policy: "default", games: 1_000_000 },
  { game: "encounter", scenario: "lighthouse", policy: "default", games: 50_000 },
  { game: "encounter", scenario: "d20", policy: "learned", games: 5_000 },
];

/** Of the page and its workers, the compiler's threads included. */
async function pageSeconds(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
}

function commandSeconds(game: string, words: string[]): number {
  const timed = [
    "-c",
    'TIMEFORMAT="%U %S"; time "$@" 2>&1',
    "bash",
    inRepository(`target/release/${game}`),
    ...words,
  ];
  const { status, stdout, stderr } = spawnSync("bash", timed, { encoding: "utf8" });
  if (status !== 0) throw new Error(stdout);
  return stderr.split(" ").reduce((sum, part) => sum + Number(part), 0);
}

test("start", async ({ browser }) => {
  const times: number[] = [];
  while (times.length < RUNS) {
    const page = await browser.newPage();
    await page.goto(address(), { waitUntil: "commit" });
    times.push(
      Number(
        await (
          await page.waitForFunction(() => document.querySelector(".hero") && performance.now())
        ).jsonValue(),
      ),
    );
    await page.close();
  }
  console.log(`${statSync(PAGE).size} bytes, usable after ${Math.min(...times).toFixed(0)} ms`);
});

for (const { game, scenario, policy, games } of CASES) {
  test(`simulate ${game} ${scenario} with ${policy}`, async ({ page, browser }) => {
    await pretend(page, { hardwareConcurrency: 1 });
    await page.goto(address(`#/design/${game}/${scenario}`));
    const { path } = await downloaded(page, "Download");
    const settled =
      game === "traveller" ? ".meter.best[aria-busy=false]" : ".meter.bot .figure:has-text('%')";
    await page.waitForSelector(settled);
    const panel = await openCommand(page, "Simulate", { policy, games: String(games) });
    const words = [
      "simulate",
      "--scenario",
      path,
      "--policy",
      policy,
      "--games",
      String(games),
      "--threads",
      "1",
    ];
    let [inPage, byCommand] = [Infinity, Infinity];
    for (let run = 0; run < RUNS; run++) {
      const before = await pageSeconds(browser);
      await submit(panel);
      await page.waitForFunction(() => document.querySelector(".lab .report"), undefined, { polling: 100 });
      inPage = Math.min(inPage, (await pageSeconds(browser)) - before);
      byCommand = Math.min(byCommand, commandSeconds(game, words));
    }
    console.log(
      `${(inPage / byCommand).toFixed(2)}: ${inPage.toFixed(2)} s in the page, ${byCommand.toFixed(2)} s by the command`,
    );
  });
}
