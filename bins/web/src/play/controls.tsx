import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/icon";
import { gameInfo } from "../engine/catalog";
import type { Frame } from "../engine/protocol";
import { ReportView, Working } from "../ui/report-view";
import { useKeys } from "./keys";
import { isFast, type Match } from "./match";
import { Moves } from "./moves";

interface Props {
  match: Match;
  frame: Frame;
  /** What to offer once the game is over. */
  children: ComponentChildren;
}

/** All that the player can do now. */
export function Controls({ match, frame: { phase, can_undo }, children }: Props): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  const beat = match.beat.value;
  const path = match.path.value;
  const hint = match.hint.value;
  const askForHint = phase.kind === "choosing" && (() => void match.askForHint());
  const hasUndo = !!gameInfo(match.game)?.has_undo;
  const isLost = phase.kind === "ended" && phase.result.tone !== "good";
  const undo = (can_undo || (hasUndo && isLost)) && (() => match.act("undo"));
  useKeys({
    "?": () => match.explain(),
    h: askForHint,
    u: undo,
    s: phase.kind === "watching" && (() => match.skip()),
  });

  // The control that had the focus is gone after a move, so its successor takes over.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("body, main, .controls")) return;
    const first =
      phase.kind === "watching" ? null : panel.current?.querySelector<HTMLElement>(".now :is(input, button)");
    (first ?? panel.current)?.focus({ preventScroll: true });
  });

  return (
    <section ref={panel} class="controls card" aria-label="Your move" tabIndex={-1}>
      <div class="now" key={phase.kind === "watching" ? "watching" : `${beat} ${path}`}>
        {phase.kind === "asking" && (
          <Question question={phase.question} onAnswer={(answer) => match.act({ answer })} />
        )}
        {phase.kind === "choosing" && (
          <Moves match={match} advised={hint.kind === "done" ? hint.answer.path : null} />
        )}
        {phase.kind === "watching" && (
          <div class="centered">
            <p class="small">The others are moving…</p>
            <button type="button" onClick={() => match.skip()}>
              Skip ahead <kbd>S</kbd>
            </button>
          </div>
        )}
        {phase.kind === "ended" && (
          <div class="centered">
            <h2 class={`result ${phase.result.tone}`}>{phase.result.words}</h2>
            <div class="row">
              {children}
              {undo && (
                <button type="button" onClick={undo}>
                  <Icon name="undo" /> Undo <kbd>U</kbd>
                </button>
              )}
            </div>
          </div>
        )}
      </div>
      <div class="advice" aria-live="polite">
        {hint.kind === "done" && <ReportView report={hint.answer.view} />}
        {hint.kind === "failed" && <p class="bad">{hint.message}</p>}
      </div>
      {hint.kind === "running" && <Working onCancel={() => match.dropHint()} />}
      {phase.kind !== "ended" && phase.kind !== "asking" && (
        <div class="row helps">
          <button type="button" aria-disabled={!askForHint} onClick={askForHint || undefined}>
            <Icon name="hint" /> Hint <kbd>H</kbd>
          </button>
          {hasUndo && (
            <button type="button" aria-disabled={!undo} onClick={undo || undefined}>
              <Icon name="undo" /> Undo <kbd>U</kbd>
            </button>
          )}
          <button type="button" onClick={() => match.explain()}>
            Help <kbd>?</kbd>
          </button>
          <label class="switch">
            <input type="checkbox" checked={isFast} onChange={() => (isFast.value = !isFast.value)} /> Fast
          </label>
        </div>
      )}
    </section>
  );
}

function Question({
  question,
  onAnswer,
}: {
  question: string;
  onAnswer: (answer: string) => void;
}): JSX.Element {
  return (
    <form
      class="centered"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer(String(new FormData(event.currentTarget).get("answer")));
      }}
    >
      <h2 id="question">{question}</h2>
      <div class="row">
        <input name="answer" aria-labelledby="question" autocomplete="off" />
        <button type="submit" class="primary">
          OK
        </button>
      </div>
    </form>
  );
}
