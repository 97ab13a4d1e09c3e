/** Opens the files that a visitor picks or drops. Each becomes new work, beside what is there. */

import { signal } from "@preact/signals";
import { catalog, gameInfo } from "../engine/catalog";
import { messageOf, sharedEngine } from "../engine/engine";
import type { IdentifiedFile } from "../engine/protocol";
import { request, task, type Upload } from "../engine/requests";
import { isProject, openProject } from "../project/open";
import { navigate, route } from "../router";
import { pick } from "../ui/dialog";
import { dismissError, notify, notifyError } from "../ui/notices";
import { counted } from "../ui/text";
import { isBackup, openBackup } from "./backup";
import type { PathFile } from "./folders";
import { add } from "./storage";

/** One more than the engine accepts, so that it refuses a larger file without the page reading it all. */
const MAX_BYTES = (16 << 20) + 1;

export interface OpenScenario {
  game: string;
  /** Writes the files that the scenario names into it, and returns their names. */
  embed(uploads: Upload[]): Promise<string[]>;
}

export const openScenario = signal<OpenScenario | undefined>(undefined);

/** Spreadsheets that wait for their columns to be matched. */
export const waitingSheets = signal<Upload[]>([]);

// They wait only on the screen that they were opened for.
route.subscribe(() => {
  if (waitingSheets.peek().length > 0) notify(notUsed(waitingSheets.peek()));
  waitingSheets.value = [];
});

export function notUsed(sheets: Upload[]): string {
  return `${sheets.map(({ name }) => name).join(", ")} ${sheets.length === 1 ? "was" : "were"} not used.`;
}

/** The result of opening one file. */
interface Opened {
  address: string;
  /** Its game, if it is a scenario. */
  game?: string;
  notice?: string;
}

export async function openFiles(given: PathFile[] | Promise<PathFile[]>): Promise<void> {
  dismissError();
  try {
    const files = await given;
    if (!isProject(files)) return await openEach(files.map(({ file }) => file));
    const { address, notice } = await openProject(files);
    navigate(address);
    if (notice) notify(notice);
  } catch (error) {
    notifyError(`Could not open the game: ${messageOf(error)}`);
  }
}

/** A file that fails does not stop the others. */
async function openEach(files: File[]): Promise<void> {
  const [uploads, sheets]: [Upload[], Upload[]] = [[], []];
  const opened: Opened[] = [];
  const failures: string[] = [];
  const attempt = (name: string, step: () => Promise<unknown>): Promise<unknown> =>
    step().catch((error) => failures.push(`${name}: ${messageOf(error)}`));

  for (const file of files) {
    await attempt(file.name, async () => {
      if (await isBackup(file)) opened.push({ address: "#/", notice: await openBackup(file) });
      else uploads.push(await read(file));
    });
  }
  const embedded = (await openScenario.value?.embed(uploads)) ?? [];
  await attempt(uploads.map(({ name }) => name).join(", "), async () => {
    for (const file of await sharedEngine.ask(request("identify", uploads))) {
      if (embedded.includes(file.name)) continue;
      if (file.kind === "sheet") sheets.push(...uploads.filter(({ name }) => name === file.name));
      else await attempt(file.name, async () => opened.push(...(await addFile(file))));
    }
  });

  const isImporting = sheets.length > 0 && (await showScenarioForSheets(opened));
  const last = opened.at(-1);
  if (isImporting) waitingSheets.value = sheets;
  else if (last) navigate(last.address);
  const notices = opened.flatMap(({ notice }) => notice ?? []);
  if (sheets.length > 0 && !isImporting) notices.push(notUsed(sheets));
  if (opened.length > 1) notices.push(`${opened.length} files were opened. The start page lists them.`);
  if (notices.length > 0) notify(notices.join(" "));
  if (failures.length > 0)
    notifyError(`Could not open ${counted(failures.length, "file")}:\n${failures.join("\n")}`);
}

async function read(file: File): Promise<Upload> {
  const part = file.slice(0, MAX_BYTES);
  if (!/\.html?$/i.test(file.name))
    return { name: file.name, bytes: new Uint8Array(await part.arrayBuffer()) };
  // A report holds the scenario that it was made from. A template runs and loads nothing.
  const report = Object.assign(document.createElement("template"), { innerHTML: await part.text() });
  const held = report.content.querySelectorAll("footer details pre");
  const text = held[held.length - 1]?.textContent;
  if (!text) throw new Error("it is not a report that holds a scenario");
  return { name: `${stem(file.name)}.toml`, bytes: new TextEncoder().encode(text) };
}

/** Stores a record or a scenario. Returns nothing if the visitor declines to pick its game. */
async function addFile(file: Exclude<IdentifiedFile, { kind: "sheet" }>): Promise<Opened[]> {
  const title = stem(file.name);
  if (file.kind === "unreadable") throw new Error(file.reason);
  if (file.kind === "record") {
    await sharedEngine.ask(task(file.game, "resume", { record: file.record }));
    return [{ address: add({ kind: "game", game: file.game, title, text: file.record }) }];
  }
  // A scenario that no game accepts still opens, so that the editor can show what is wrong with it.
  const accepting = file.accepted_by.map(({ game }) => game);
  const games = accepting.length > 0 ? accepting : catalog.value.map(({ name }) => name);
  const game = games.length === 1 ? games[0] : await pickGame(`Which game is ${file.name} for?`, games);
  if (!game) return [];
  const { text = file.text, embedded = [] } =
    file.accepted_by.find((each) => each.game === game)?.loaded ?? {};
  const notice =
    embedded.length > 0 ? `${file.name} now holds what it named: ${embedded.join(", ")}.` : undefined;
  return [{ address: add({ kind: "scenario", game, title, text }), game, notice }];
}

/** Goes to a scenario that can take spreadsheets. Returns false if the visitor declines to pick a game. */
async function showScenarioForSheets(opened: Opened[]): Promise<boolean> {
  const games = catalog.value.filter(({ lists }) => lists.length > 0).map(({ name }) => name);
  const scenario = opened.findLast(({ game = "" }) => games.includes(game));
  if (scenario) navigate(scenario.address);
  if (scenario || games.includes(openScenario.value?.game ?? "")) return true;
  // Encounter's columns are those of its rules, so each of its scenarios is a choice.
  const starts = catalog.value
    .filter(({ name }) => games.includes(name))
    .flatMap(({ name: game, about, scenarios, has_builder }) =>
      has_builder
        ? scenarios.map(({ name, summary }) => ({ name: `${game}: ${name}`, about: summary }))
        : { name: game, about },
    );
  const start = await pick("Which rules is this spreadsheet for?", starts);
  if (start) navigate(`#/design/${start.replace(": ", "/")}`);
  return !!start;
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
