/** Which screen an address leads to. */

import type { JSX } from "preact";
import { Design } from "./design/design";
import { Draft } from "./design/draft";
import { catalog, gameInfo } from "./engine/catalog";
import { sharedEngine } from "./engine/engine";
import { task } from "./engine/requests";
import { Licences, loadLicences } from "./home/licences";
import { readLink } from "./keep/link";
import { add, addressOf, entries, find } from "./keep/storage";
import type { Work } from "./keep/work";
import { Match } from "./play/match";
import { Play } from "./play/play";
import { troopsScreen } from "./project/troops";
import { type Route, redirect, type Setup } from "./router";
import { notify } from "./ui/notices";
import { capitalized } from "./ui/text";

/** Small enough that its odds come at once. */
const FIRST_DESIGN = "#/design/encounter/d20";

export async function screenFor({ parts, query, setup }: Route): Promise<JSX.Element | undefined> {
  const [screen, first = "", second] = parts;
  switch (screen) {
    case "play": {
      const seed = seedIn(query);
      // An address with a seed stands for one whole game, so it leaves nothing to ask.
      const asking = seed === undefined ? "unanswered" : "nothing";
      const given: Setup = setup ?? { ...(await builtIn(first, second)), seed, asking };
      return <Play match={Match.start(given)} />;
    }
    case "design": {
      if (!setup && !first) {
        const latest = entries().find((entry) => entry.work?.kind === "scenario");
        return void redirect(latest ? addressOf("scenario", latest.id) : FIRST_DESIGN);
      }
      const { game, title, text } = setup ?? (await builtIn(first, second));
      return <Design draft={new Draft({ kind: "scenario", game, title, text })} />;
    }
    case "game":
    case "project":
    case "scenario": {
      const work = kept(first);
      if (work.kind === "game") return <Play match={Match.resume(work, first)} />;
      if (work.kind === "project") return troopsScreen(work);
      return <Design draft={new Draft(work, first)} />;
    }
    case "link": {
      const work = known(await readLink(parts.slice(1).join("/")));
      if (work.kind === "game") await sharedEngine.ask(task(work.game, "resume", { record: work.text }));
      notify(`This is your own copy of a shared ${work.kind}. Your other work is untouched.`);
      return void redirect(add(work));
    }
    case "licences":
      return <Licences notices={await loadLicences()} />;
    default:
      throw new Error("There is nothing at this address. If it came as a link, it may have been cut short.");
  }
}

async function builtIn(game: string, name: string | undefined): Promise<Setup> {
  const info = game ? gameInfo(game) : catalog.value[0];
  if (!info) throw new Error(`This page has no game called "${game}".`);
  const scenario = name ?? info.scenarios[0]?.name ?? "";
  const text = await sharedEngine.ask(task(info.name, "built_in", { scenario }));
  const title = `${capitalized(info.name)}: ${scenario}`;
  return { game: info.name, title, text, source: `#/design/${info.name}/${scenario}` };
}

function seedIn(query: URLSearchParams): number | undefined {
  const written = query.get("seed");
  if (written === null) return undefined;
  if (/^\d+$/.test(written) && Number.isSafeInteger(Number(written))) return Number(written);
  throw new Error(`The seed must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER}.`);
}

function kept(id: string): Work {
  const entry = find(id);
  if (entry?.work) return known(entry.work);
  throw new Error(
    entry
      ? "This version of the page cannot read that. It is left as it is, and the start page can download it."
      : "This address points into the storage of one browser, and this one has nothing there. To send a game or a scenario, use its Share button.",
  );
}

function known(work: Work): Work {
  if (gameInfo(work.game)) return work;
  throw new Error(`This page has no game called "${work.game.slice(0, 40)}".`);
}
