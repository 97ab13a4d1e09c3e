import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { classes } from "../ui/text";
import { useKeys } from "./keys";
import type { Match } from "./match";

export function Moves({ match, advised }: { match: Match; advised: number[] | null }): JSX.Element {
  const grid = useRef<HTMLDivElement>(null);
  const [path, { question = "", choices = [] } = {}] = [match.path.value, match.menu.value];
  const back = path.length > 0 && (() => (match.path.value = path.slice(0, -1)));
  const keyed = choices.map(({ key }, index) => [key.toLowerCase(), () => match.take(index)]);
  useKeys({
    ...Object.fromEntries(keyed),
    escape: back,
    backspace: back,
    arrowleft: () => nextMove(grid.current, -1, "along")?.focus(),
    arrowright: () => nextMove(grid.current, 1, "along")?.focus(),
    arrowup: () => nextMove(grid.current, -1, "across")?.focus(),
    arrowdown: () => nextMove(grid.current, 1, "across")?.focus(),
  });
  const advisedHere = path.every((index, depth) => advised?.[depth] === index)
    ? advised?.[path.length]
    : undefined;
  return (
    <fieldset>
      <legend>
        <h2>{question}</h2>
      </legend>
      <div ref={grid} class="moves">
        {choices.map(({ key, name, label, available }, index) => {
          // A label starts with the move's name, and goes on to what it would do.
          const [, start = label, preview] = label.match(/^(.+?)(?:: | (?=[([]))(.+)$/) ?? [];
          return (
            <button
              type="button"
              key={key}
              class={classes("move", index === advisedHere && "advised")}
              aria-disabled={!available}
              onClick={() => match.take(index)}
            >
              <kbd>{key.toUpperCase()}</kbd> <strong>{match.targets.value.length > 0 ? name : start}</strong>{" "}
              {preview && <span class="small">{preview}</span>}
              {index === advisedHere && <span class="badge"> Advised</span>}
            </button>
          );
        })}
        {back && (
          <button type="button" class="move back" onClick={back}>
            <kbd>Esc</kbd> <strong>Back</strong>
          </button>
        )}
      </div>
    </fieldset>
  );
}

/** Goes along the moves in their order, or across the rows to the nearest move. A single row has only one way. */
function nextMove(grid: HTMLElement | null, step: 1 | -1, way: "along" | "across"): HTMLElement | undefined {
  const moves = [...(grid?.querySelectorAll("button") ?? [])];
  const from = moves.find((move) => move === document.activeElement);
  if (!from) return moves[0];
  if (way === "along" || moves.every(({ offsetTop }) => offsetTop === from.offsetTop))
    return moves[moves.indexOf(from) + step];
  const onward = moves.filter(({ offsetTop }) => (offsetTop - from.offsetTop) * step > 0);
  const rise = (move: HTMLElement): number => Math.abs(move.offsetTop - from.offsetTop);
  const shift = (move: HTMLElement): number => Math.abs(move.offsetLeft - from.offsetLeft);
  return onward.sort((a, b) => rise(a) - rise(b) || shift(a) - shift(b))[0];
}
