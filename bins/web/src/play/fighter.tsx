import type { JSX } from "preact";
import type { Look } from "../art/cast";
import { Sprite } from "../art/sprite";
import type { Gauge, Line, Row } from "../engine/protocol";
import { classes, length } from "../ui/text";

interface Props {
  row: Row;
  look: Look;
  beat: number;
}

export function Fighter({
  row,
  look,
  beat,
  isTarget,
  onPress,
}: Props & { isTarget: boolean; onPress: () => void }): JSX.Element {
  return (
    <li
      class={classes("fighter", row.active && "active", row.faded && "fallen", isTarget && "target")}
      aria-current={row.active}
    >
      <Body row={row} look={look} beat={beat} />
      <div class="plate">
        <h3>{row.name}</h3>
        {row.gauges.map((gauge) => (
          <Bar key={gauge.label} gauge={gauge} />
        ))}
        <Marks marks={row.marks} />
      </div>
      <button
        type="button"
        class="look"
        aria-label={`${isTarget ? "Pick" : "Look at"} ${row.name}`}
        onClick={onPress}
      />
    </li>
  );
}

/** The figure, and what the last move did to it. */
export function Body({ row: { acted, change }, look, beat }: Props): JSX.Element {
  const effect = change ? (change.tone === "bad" ? "hurt" : "healed") : acted && "acted";
  return (
    <div key={effect ? beat : "still"} class={classes("body", effect)}>
      <Sprite look={look} />
      {change && <span class="change">{change.words}</span>}
    </div>
  );
}

export function Bar({ gauge: { label, value, max, vital } }: { gauge: Gauge }): JSX.Element {
  const share = value / max;
  const health = share > 0.5 ? "sound" : share > 0.25 ? "worn" : "low";
  return (
    <div class={classes("gauge", vital ? health : "minor")}>
      <span class="label">{label}</span>{" "}
      <span>
        {value}/{max}
      </span>
      <span class="bar">
        <span class="trail" style={{ width: length(share) }} />
        <span class="fill" style={{ width: length(share) }} />
      </span>
    </div>
  );
}

export function Marks({ marks }: { marks: Line[] }): JSX.Element {
  return (
    <p class="marks">
      {marks.map(({ tone, words }) => (
        <span key={words} class={tone}>
          {words}{" "}
        </span>
      ))}
    </p>
  );
}
