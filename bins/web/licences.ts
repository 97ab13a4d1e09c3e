/** Collects the licence notices of all that the page ships. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LicenceNotice } from "./src/home/licences";

interface Package extends Omit<LicenceNotice, "text"> {
  folder?: string;
  authors: string;
  /** A notice in the package's code, on what it has bundled. */
  banner?: string;
}

/** As `cargo metadata` lists it. The project's own crates have no `source`. */
type Crate = Record<"name" | "version" | "license" | "manifest_path" | "source", string> & {
  authors: string[];
};

const HERE = import.meta.dirname;
const ROOT = join(HERE, "../..");
const TARGET = "wasm32-unknown-unknown";

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** `moduleIds` are the paths of the files in the bundle. */
export function licenceNotices(moduleIds: string[]): LicenceNotice[] {
  const licence = "MIT OR Apache-2.0";
  const packages: Package[] = [
    { name: "RPG Toolkit", version: "", licence, authors: "", folder: ROOT },
    ...npmPackages(moduleIds),
    { name: "Rust's standard library", version: "", licence, authors: "The Rust Project Contributors" },
    ...crates(),
  ];
  const notices = packages.map((each) => ({
    name: each.name,
    version: each.version,
    licence: each.licence,
    text: textOf(each),
  }));
  return notices.toSpliced(1, 0, fifthEditionCredit());
}

function fifthEditionCredit(): LicenceNotice {
  const rules = read(ROOT, "crates/encounter/scenarios/5e/rules.toml").replaceAll("\\\n", "");
  const text = rules.match(/This work includes material.*?legalcode\./s)?.[0];
  if (!text) throw new Error("the rules of fifth edition no longer give their credit");
  return { name: "System Reference Document", version: "5.1", licence: "CC-BY-4.0", text };
}

function textOf({ name, licence, folder, authors, banner }: Package): string {
  const files = (folder ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((file) => file.isFile() && /^((un)?licen[cs]e|copying|copyright|notice)/i.test(file.name))
    .map((file) => read(file.parentPath, file.name));
  if (files.length === 0) {
    if (!/^MIT( OR |$)| OR MIT$/.test(licence) || !authors) throw new Error(`${name} has no licence file`);
    files.push(read(ROOT, "LICENSE-MIT").replace(/^Copyright.*/m, `Copyright (c) ${authors}`));
  }
  return [...files, banner ?? ""].join("\n\n").trim();
}

function npmPackages(moduleIds: string[]): Package[] {
  const packageOf = (id: string): string | undefined => id.match(/^.*\/node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
  const modulesByFolder = new Map<string, string[]>();
  // A stylesheet brings in the font, so that is a dependency without a module.
  for (const name of Object.keys(JSON.parse(read(HERE, "package.json")).dependencies))
    modulesByFolder.set(join(HERE, "node_modules", name).replaceAll("\\", "/"), []);
  for (const id of moduleIds) {
    const folder = packageOf(id);
    if (folder) modulesByFolder.set(folder, [...(modulesByFolder.get(folder) ?? []), id]);
  }
  return [...modulesByFolder].sort().map(([folder, modules]) => {
    const { name, version, license, author } = JSON.parse(read(folder, "package.json"));
    const banner = modules.flatMap((id) => read(id).match(/^\/\*!.*?\*\//s) ?? []).join("\n");
    return { name, version, licence: license, folder, authors: author?.name ?? author, banner };
  });
}

/** Those that are linked into the engine. Macros and build scripts only run during the build. */
function crates(): Package[] {
  const cargo = (words: string): string =>
    execFileSync("cargo", [...words.split(" "), "--locked", "--quiet"], {
      cwd: HERE,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  const tree = cargo(`tree --package rpg-page --target ${TARGET} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const all: Crate[] = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`)).packages;
  return all
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, authors, manifest_path }) => ({
      name,
      version,
      licence: license,
      authors: authors.join(", "),
      folder: dirname(manifest_path),
    }));
}
