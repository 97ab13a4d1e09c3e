import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../art/icon";
import { sharedEngine } from "../engine/engine";
import { task } from "../engine/requests";
import { downloadWork } from "../keep/download";
import { ShareButtons } from "../keep/share";
import { find } from "../keep/storage";
import type { Game } from "../keep/work";
import { navigate, type Setup } from "../router";
import { oneMoveEachGesture } from "../ui/gestures";
import { Problem, Screen } from "../ui/screen";
import { Controls } from "./controls";
import { HelpDialog } from "./help";
import { Log } from "./log";
import type { Match } from "./match";
import { NewGame } from "./new-game";
import { Review } from "./review";
import { Stage } from "./stage";

export function Play({ match }: { match: Match }): JSX.Element | null {
  const again = useSignal<Setup | undefined>(undefined);
  const isReviewing = useSignal(false);
  useLayoutEffect(() => {
    match.open();
    return () => match.close();
  }, [match]);

  const [work, frame] = [match.work.current.value, match.frame.value];
  if (match.failure.value) {
    return (
      <Problem title="The game cannot go on" message={match.failure.value}>
        {work.text && (
          <button type="button" onClick={() => downloadWork(work)}>
            Download its record
          </button>
        )}
      </Problem>
    );
  }
  if (!frame) return null;
  return (
    <Screen title={work.title} class="play">
      <div class="toolbar">
        <h1>{work.title}</h1>
        <button
          type="button"
          disabled={!work.text}
          onClick={async () => (again.value = await originOf(work))}
        >
          <Icon name="die" /> New game
        </button>
        <button type="button" disabled={!work.text} onClick={() => edit(work)}>
          <Icon name="edit" /> Edit
        </button>
        <ShareButtons work={work} />
      </div>
      <div class="board" {...oneMoveEachGesture}>
        <Stage match={match} frame={frame} />
        <Controls match={match} frame={frame}>
          <button type="button" class="primary" onClick={() => (isReviewing.value = true)}>
            <Icon name="chart" /> Review luck and choices
          </button>
          <button
            type="button"
            onClick={async () => navigate("#/play", { ...(await originOf(work)), seed: undefined })}
          >
            <Icon name="die" /> Play again
          </button>
        </Controls>
      </div>
      <Log entries={match.log.value} />
      {isReviewing.value && <Review work={work} onCancel={() => (isReviewing.value = false)} />}
      {match.help.value && (
        <HelpDialog {...match.help.value} onClose={() => (match.help.value = undefined)} />
      )}
      {again.value && <NewGame setup={again.value} onClose={() => (again.value = undefined)} />}
    </Screen>
  );
}

async function originOf({ game, title, text, source }: Game): Promise<Setup> {
  return { game, title, source, ...(await sharedEngine.ask(task(game, "origin", { record: text }))) };
}

/** Prefers the text that the game came from, which has its author's comments. */
async function edit(work: Game): Promise<void> {
  const [, screen, id = ""] = work.source?.split("/") ?? [];
  if (work.source && (screen === "design" || find(id))) navigate(work.source);
  else navigate("#/design", await originOf(work));
}
