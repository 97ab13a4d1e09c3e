import type { JSX } from "preact";
import { gameInfo } from "../engine/catalog";
import { navigate, type Setup } from "../router";
import { Dialog } from "../ui/dialog";
import { NumberInput, numberIn } from "../ui/number-input";

/** Starts a game's scenario again. The current game is kept. */
export function NewGame({ setup, onClose }: { setup: Setup; onClose: () => void }): JSX.Element {
  const start = (form: FormData): void => {
    navigate("#/play", {
      ...setup,
      asking: form.has("ask") ? "everything" : "nothing",
      seed: numberIn(form, "seed"),
    });
  };
  return (
    <Dialog title="New game" onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          start(new FormData(event.currentTarget));
        }}
      >
        <label>
          Seed
          <NumberInput name="seed" isWhole min={0} max={Number.MAX_SAFE_INTEGER} placeholder="any" />
        </label>
        <p class="small">
          The same seed and the same moves give the same game, here and on the command line. The game you are
          leaving has seed {setup.seed}. Once you have made a move in it, it stays on the start page.
        </p>
        {gameInfo(setup.game)?.has_questions && (
          <label class="switch">
            <input name="ask" type="checkbox" /> Choose who plays
          </label>
        )}
        <button type="submit" class="primary">
          Start
        </button>
      </form>
    </Dialog>
  );
}
