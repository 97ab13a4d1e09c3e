import type { JSX } from "preact";
import { plainLook } from "../art/cast";
import { Icon } from "../art/icon";
import type { Row, Track } from "../engine/protocol";
import { classes, length } from "../ui/text";
import { Bar, Body, Marks } from "./fighter";

/** A longer road shows only the part around the traveller. */
const MAX_STONES = 12;

/** The cells of a 3 by 3 grid that have a pip, for each face. */
const PIPS: Record<string, number[]> = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

/** A game with a track: one figure on a road, and its rows as facts. */
export function Journey({ rows, track, beat }: { rows: Row[]; track: Track; beat: number }): JSX.Element {
  const count = Math.min(track.length, MAX_STONES);
  const first = Math.max(1, Math.min(track.position - 4, track.length - count + 1));
  const stones = Array.from({ length: count }, (_, index) => first + index);
  const traveller = rows.find((row) => row.gauges.length > 0);
  return (
    <div class="journey">
      <div class="road" role="img" aria-label={`${track.title}: ${track.position} of ${track.length}`}>
        {stones.map((stone) => (
          <span key={stone} class={classes("milestone", stone <= track.position && "passed")}>
            {stone === track.length && <Icon name="flag" />}
            {stone}
          </span>
        ))}
        <div class="token" style={{ left: length((track.position - first + 0.5) / count) }}>
          {traveller && <Body row={traveller} look={plainLook("ranger")} beat={beat} />}
        </div>
      </div>
      <ul class="facts">
        {rows.map((row) => (
          <Fact key={row.name} row={row} beat={beat} />
        ))}
      </ul>
    </div>
  );
}

function Fact({ row: { name, gauges, marks }, beat }: { row: Row; beat: number }): JSX.Element {
  const pips = marks[0]?.tone === "notice" ? PIPS[marks[0].words] : undefined;
  return (
    <li class="plate">
      <h2>{name}</h2>
      {gauges.map((gauge) => (
        <Bar key={gauge.label} gauge={gauge} />
      ))}
      <Marks marks={marks} />
      {pips && (
        <svg key={beat} class="die" viewBox="0 0 12 12" aria-hidden="true">
          <rect width="12" height="12" rx="2" />
          {pips.map((cell) => (
            <circle key={cell} cx={3 + (cell % 3) * 3} cy={3 + Math.floor(cell / 3) * 3} r="1.1" />
          ))}
        </svg>
      )}
    </li>
  );
}
