import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../art/icon";
import { Builder } from "../build/builder";
import { catalog, gameInfo } from "../engine/catalog";
import { openScenario, waitingSheets } from "../keep/files";
import { ShareButtons } from "../keep/share";
import { MAX_TITLE_LENGTH } from "../keep/work";
import { navigate } from "../router";
import { Dialog } from "../ui/dialog";
import { notifyError } from "../ui/notices";
import { OpenButton } from "../ui/open-button";
import { Screen } from "../ui/screen";
import { Tabs } from "../ui/tabs";
import { capitalized } from "../ui/text";
import type { Draft } from "./draft";
import { Editor } from "./editor";
import { Lab } from "./lab";
import { Numbers } from "./numbers";
import { Odds } from "./odds";
import { SheetDialog } from "./sheet-dialog";

export function Design({ draft }: { draft: Draft }): JSX.Element {
  const hasBuilder = !!gameInfo(draft.game)?.has_builder;
  const tab = useSignal(hasBuilder ? "Build" : "Numbers");
  const isStartingOver = useSignal(false);
  useLayoutEffect(() => {
    openScenario.value = draft;
    void draft.open().then(() => {
      if (!draft.lastValid.value) tab.value = "Rules";
    });
    return () => {
      openScenario.value = undefined;
      draft.close();
    };
  }, [draft]);

  const work = draft.work.current.value;
  const verdict = draft.verdict.value;
  const hasLists = !!gameInfo(draft.game)?.lists.length;
  const [sheet, ...laterSheets] = hasLists && verdict ? waitingSheets.value : [];
  const play = async (): Promise<void> => {
    await draft.commitAll();
    const { game, title, text } = draft.work.current.value;
    navigate("#/play", {
      game,
      title,
      text,
      source: location.hash === "#/design" ? undefined : location.hash,
    });
    // The click may have come before a refusal could be seen.
    const refusals = Object.values(draft.refusals.value);
    if (refusals.length > 0) notifyError(`This game is played without:\n${refusals.join("\n")}`);
  };
  return (
    <Screen title={work.title} class="design">
      <div class="toolbar">
        <h1>
          <span class="unseen">Design </span>
          <input
            aria-label="Name of the scenario"
            value={work.title}
            maxLength={MAX_TITLE_LENGTH}
            onInput={(event) => draft.work.change({ title: event.currentTarget.value })}
          />
        </h1>
        <button type="button" class="primary" disabled={verdict?.kind !== "valid"} onClick={play}>
          <Icon name="play" /> Play
        </button>
        <button type="button" onClick={() => (isStartingOver.value = true)}>
          <Icon name="edit" /> New
        </button>
        {hasLists && <OpenButton>Sheet</OpenButton>}
        <ShareButtons work={work} />
      </div>
      <Odds draft={draft} />
      <section class="source card" aria-label="The scenario">
        <Tabs
          label="How to edit"
          selected={tab}
          panels={{
            ...(hasBuilder && { Build: <Builder draft={draft} /> }),
            Numbers: <Numbers draft={draft} />,
            Rules: <Editor draft={draft} isShown={tab.value === "Rules"} />,
          }}
        />
        <div class="verdict" role="status">
          {verdict?.kind === "invalid" && <pre class="bad">{verdict.message}</pre>}
          {verdict?.kind === "valid" && verdict.notes.map((note) => <p key={note}>{capitalized(note)}</p>)}
        </div>
      </section>
      <Lab draft={draft} />
      {isStartingOver.value && <StartingPoints onClose={() => (isStartingOver.value = false)} />}
      {sheet && (
        <SheetDialog
          key={sheet}
          draft={draft}
          file={sheet}
          onClose={() => (waitingSheets.value = laterSheets)}
        />
      )}
    </Screen>
  );
}

function StartingPoints({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Start a new scenario from" isWide onClose={onClose}>
      <p class="small">What you have changed so far stays on the start page.</p>
      <div class="starting-points">
        {catalog.value.map((game) => (
          <div key={game.name}>
            <h3>{capitalized(game.name)}</h3>
            {game.scenarios.map(({ name, summary }) => (
              <a key={name} class="entry" href={`#/design/${game.name}/${name}`}>
                <span>
                  <strong>{capitalized(name)}</strong> <span class="small">{summary}</span>
                </span>
              </a>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
