/** Opens a game of RPG Maker from a folder or a zip. The engine reads only the files that it needs. */

import { signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { task, type Upload } from "../engine/requests";
import type { PathFile } from "../keep/folders";
import { add, addressOf, entries, Slot } from "../keep/storage";
import { MAX_TITLE_LENGTH } from "../keep/work";

export const PROJECT_GAME = "encounter";
/** The files that show a project, also one of an older maker, which the engine then names. */
const SIGNS = /(^|\/)system\.json$|\.(zip|rpgproject|rmmzproject|rvproj2?|rxproj|rvdata2?|rxdata|ldb)$/i;

export const isReadingProject = signal(false);

/** A folder without any scenario in it is taken for a project too, so that the engine says what it lacks. */
export function isProject(files: PathFile[]): boolean {
  const has = (pattern: RegExp): boolean => files.some(({ path }) => pattern.test(path));
  return has(SIGNS) || (has(/\//) && !has(/\.toml$/i));
}

/** Stores the project, as the new version of the one with its title if there is one. */
export async function openProject(files: PathFile[]): Promise<{ address: string; notice?: string }> {
  const uploads: Upload[] = files.map(({ path, file }) => ({ name: path, bytes: file }));
  const engine = new Engine();
  isReadingProject.value = true;
  const { title: named, text } = await engine
    .ask(task(PROJECT_GAME, "open_project", {}, uploads))
    .finally(() => {
      engine.cancel();
      isReadingProject.value = false;
    });
  const title = (named || String(files[0]?.path.split("/")[0])).slice(0, MAX_TITLE_LENGTH);
  const earlier = entries().find(({ work }) => work?.kind === "project" && work.title === title);
  if (earlier?.work?.kind !== "project")
    return { address: add({ kind: "project", game: PROJECT_GAME, title, text }) };
  if (earlier.work.text === text)
    return { address: addressOf("project", earlier.id), notice: "Nothing that a battle reads has changed." };
  return { address: new Slot(earlier.id).save({ ...earlier.work, text, before: earlier.work.text }) };
}
