/** Opens the files that a visitor picks or drops. Each becomes new work, beside what is there. */

import { signal } from "@preact/signals";
import { catalog, gameInfo } from "../engine/catalog";
import { messageOf, sharedEngine } from "../engine/engine";
import type { IdentifiedFile } from "../engine/protocol";
import { request, task, type Upload } from "../engine/requests";
import { navigate } from "../router";
import { pick } from "../ui/dialog";
import { notify } from "../ui/notices";
import { add } from "./storage";

/** The engine refuses a larger file, so there is no need to read on. */
const MOST_BYTES = (16 << 20) + 1;

export interface OpenScenario {
  game: string;
  /** Writes in the files that the scenario names, and says whether it named any. */
  embed(uploads: Upload[]): Promise<boolean>;
}

export const openScenario = signal<OpenScenario | undefined>(undefined);

/** Spreadsheets that wait for their columns to be matched. */
export const waitingSheets = signal<Upload[]>([]);

export async function openFiles(files: File[]): Promise<void> {
  try {
    const uploads = await Promise.all(files.map(read));
    if (await openScenario.value?.embed(uploads)) return;
    const found = await sharedEngine.ask(request("identify", uploads));
    let address: string | undefined;
    for (const file of found) {
      if (file.kind === "unreadable") throw new Error(`${file.name}: ${file.reason}`);
      if (file.kind === "scenario") address = (await addScenario(file)) ?? address;
      if (file.kind === "record") {
        await sharedEngine.ask(task(file.game, "resume", { record: file.record }));
        address = add({ kind: "game", game: file.game, title: stem(file.name), text: file.record });
      }
    }
    const sheets = uploads.filter(({ name }) =>
      found.some((file) => file.kind === "sheet" && file.name === name),
    );
    if (sheets.length > 0 && !address && !gameInfo(openScenario.value?.game ?? "")?.lists.length) {
      const takers = catalog.value.filter((game) => game.lists.length > 0).map((game) => game.name);
      const game = await pickGame("Which game is this spreadsheet for?", takers);
      if (!game) return;
      address = `#/design/${game}`;
    }
    if (address) navigate(address);
    waitingSheets.value = sheets;
  } catch (error) {
    notify(`Nothing was opened: ${messageOf(error)}`, { isError: true });
  }
}

async function read(file: File): Promise<Upload> {
  const part = file.slice(0, MOST_BYTES);
  if (!/\.html?$/i.test(file.name))
    return { name: file.name, bytes: new Uint8Array(await part.arrayBuffer()) };
  // A report holds the scenario that it was made from. A template runs and loads nothing.
  const report = Object.assign(document.createElement("template"), { innerHTML: await part.text() });
  const held = report.content.querySelectorAll("footer details pre");
  const text = held[held.length - 1]?.textContent;
  if (!text) throw new Error(`${file.name} is not a report that holds a scenario`);
  return { name: `${stem(file.name)}.toml`, bytes: new TextEncoder().encode(text) };
}

/** A file that no game accepts still opens, so that the editor can show what is wrong with it. */
async function addScenario({
  name,
  text,
  accepted_by,
}: Extract<IdentifiedFile, { kind: "scenario" }>): Promise<string | undefined> {
  const games =
    accepted_by.length > 0 ? accepted_by.map(({ game }) => game) : catalog.value.map(({ name }) => name);
  const game = games.length === 1 ? games[0] : await pickGame(`Which game is ${name} for?`, games);
  if (!game) return undefined;
  const opened = accepted_by.find((each) => each.game === game)?.loaded;
  if (opened?.embedded.length) notify(`${name} now holds what it named: ${opened.embedded.join(", ")}.`);
  return add({ kind: "scenario", game, title: stem(name), text: opened?.text ?? text });
}

function pickGame(question: string, games: string[]): Promise<string | undefined> {
  return pick(
    question,
    games.map((name) => ({ name, about: gameInfo(name)?.about ?? "" })),
  );
}

function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
