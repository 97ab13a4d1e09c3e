import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { Marked } from "marked";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { licenceNotices } from "./licences.ts";

const here = (path: string): string => resolve(import.meta.dirname, path);

/** Imports a page of the manual as HTML. Its links and pictures lead to files that the page does not have. */
function manual(): Plugin {
  const markdown = new Marked({
    renderer: {
      link({ tokens }) {
        return this.parser.parseInline(tokens);
      },
      image: () => "",
      // The page has a title of its own.
      heading({ tokens, depth }) {
        return `<h${depth + 1}>${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
    },
  });
  const toHtml = (text: string): string =>
    markdown.parse(text, { async: false }).replaceAll(/<(pre|table)>/g, '<$1 tabindex="0">');
  return {
    name: "manual",
    transform: (text, id) => (id.endsWith(".md") ? `export default ${JSON.stringify(toHtml(text))}` : null),
  };
}

/** Adds the engine and the licences to the finished page, and a policy that allows only the page's own code. */
function seal(): Plugin {
  const hashOf = (html: string, tag: string): string => {
    const content = html.match(new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, "s"))?.[1] ?? "";
    return `'sha256-${createHash("sha256").update(content).digest("base64")}'`;
  };
  const moduleIds: string[] = [];
  return {
    name: "seal",
    enforce: "post",
    renderChunk: (_, chunk) => void moduleIds.push(...chunk.moduleIds),
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const page = bundle["index.html"];
        if (page?.type !== "asset") throw new Error("there is no page to seal");
        const html = String(page.source);
        const policy = [
          "default-src 'none'",
          `script-src ${hashOf(html, "script")} 'wasm-unsafe-eval'`,
          `style-src ${hashOf(html, "style")}`,
          "worker-src blob:",
          "img-src data:",
          "font-src data:",
          "base-uri 'none'",
          "form-action 'none'",
        ].join("; ");
        const engine = readFileSync(here("generated/engine.wasm.xz"), "base64");
        const licences = gzipSync(JSON.stringify(licenceNotices(moduleIds))).toString("base64");
        page.source = html
          .replace(
            "<!-- content security policy -->",
            `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
          )
          .replace("<!-- engine -->", `<script type="application/x-xz" id="engine">${engine}</script>`)
          .replace("<!-- licences -->", `<script type="application/gzip" id="licences">${licences}</script>`);
      },
    },
  };
}

export default defineConfig({
  plugins: [manual(), viteSingleFile(), seal()],
  resolve: { alias: { "rpg-web-host": here("src/engine/host.ts") } },
  build: {
    outDir: here("../../target/web"),
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
    // Older targets would get a stand-in for light-dark() that ignores a nested colour scheme.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
  },
});
