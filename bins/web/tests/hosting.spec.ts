/** What the page owes to its host, and to the authors of what it includes. */

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import {
  address,
  button,
  downloaded,
  inRepository,
  openCommand,
  PAGE,
  submit,
  test,
  writeRules,
} from "./support";

test("the start page leads to the licence of every crate, package and font", async ({ page }) => {
  await page.goto(address());
  await page.getByRole("link", { name: "Licences" }).click();
  const notice = (name: string) => page.locator("details", { has: page.getByText(name, { exact: true }) });
  for (const [name, words] of Object.entries({
    "@fontsource/jersey-15": "SIL OPEN FONT LICENSE",
    "style-mod": "Marijn Haverbeke",
    "xz-decompress": "Igalia",
    encoding_rs: "WHATWG",
    "Rust's standard library": "Permission is hereby granted",
  })) {
    await expect(notice(name)).toContainText(words);
  }
  for (const unshipped of ["vite", "serde_derive", "ts-rs", "crossterm"])
    await expect(notice(unshipped)).toHaveCount(0);
});

test("the page's policy refuses a script that is not its own", async ({ browser }) => {
  const page = await browser.newPage();
  await page.goto(address());
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(
    "Content Security Policy",
  );
  await page.close();
});

test("the page works on a host that sends the policy which the manual advises", async ({ browser }) => {
  const policy = readFileSync(inRepository("docs/web.md"), "utf8").match(
    /^Content-Security-Policy: (.+)$/m,
  )?.[1];
  expect(policy).toContain("default-src 'none'");
  const server = createServer((_, response) =>
    response
      .writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy })
      .end(readFileSync(PAGE)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#/design/traveller`);
    await writeRules(page, "road = 4");
    await submit(await openCommand(page, "Simulate"));
    expect((await downloaded(page, "HTML")).text).toContain("road = 4");
    await button(page, "Play").click();
    await expect(page.locator(".move").first()).toBeVisible();
    await page.evaluate(async () => {
      const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;
      await Promise.all([
        document.fonts.load("1rem Jersey"),
        Object.assign(new Image(), { src: icon }).decode(),
      ]);
    });
    expect(errors).toEqual([]);
  } finally {
    await page.close();
    server.close();
  }
});
