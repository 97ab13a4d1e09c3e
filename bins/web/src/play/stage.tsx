import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Backdrop, sceneryOf } from "../art/backdrop";
import { lookOf } from "../art/cast";
import { Sprite } from "../art/sprite";
import type { Frame, Panel, Row, Turn } from "../engine/protocol";
import { capitalized, classes } from "../ui/text";
import { Fighter } from "./fighter";
import { Journey } from "./journey";
import type { Match } from "./match";

const CAPTION_LINES = 3;

interface Props {
  match: Match;
  frame: Frame;
}

/** The picture of the game. The first panel is the player's side. */
export function Stage({ match, frame }: Props): JSX.Element {
  const [{ game }, beat, story] = [match, match.beat.value, match.story.value];
  const scenery = sceneryOf(game, frame.panels[1]?.title ?? "");
  const { status, panels, track, order } = frame;
  return (
    <section class="stage card" aria-label="The game">
      <div class={`scene ${scenery}`}>
        <Backdrop scenery={scenery} />
        <div class="ribbon">
          {status && <p class="round">{capitalized(status)}</p>}
          {order.length > 0 && <Order turns={order} />}
        </div>
        {track ? (
          <Journey rows={panels.flatMap((panel) => panel.rows)} track={track} beat={beat} />
        ) : (
          <div class="sides">
            {panels.map((panel, index) => (
              <Side key={Math.min(index, 1)} panel={panel} isParty={index === 0} match={match} />
            ))}
          </div>
        )}
      </div>
      {/* The log reads both of these out. On a phone it is out of sight. */}
      {story.length > 0 && (
        <div class="story" aria-hidden="true">
          {story.map((words) => (
            <p key={words}>{words}</p>
          ))}
        </div>
      )}
      <div class="caption" aria-hidden="true">
        {match.log.value
          .filter(({ words }) => words)
          .slice(-CAPTION_LINES)
          .map(({ id, tone, words }) => (
            <p key={id} class={tone}>
              {words}
            </p>
          ))}
      </div>
    </section>
  );
}

function Order({ turns }: { turns: Turn[] }): JSX.Element {
  return (
    <ol class="order" aria-label="Turn order">
      {turns.map(({ name, active, done }) => (
        <li key={name} class={classes(done && "done")} aria-current={active}>
          {name}
          {done && <span class="unseen"> (done)</span>}
        </li>
      ))}
    </ol>
  );
}

/** Gives each row a key, and keeps it in its place while the same fighters are there: a game may sort its fallen last. */
function usePlaces(rows: Row[]): [string, Row][] {
  const places = useRef<string[]>([]);
  const byKey = new Map<string, Row>();
  for (const [index, row] of rows.entries())
    byKey.set(byKey.has(row.name) ? `${row.name} ${index}` : row.name, row);
  if ([...byKey.keys()].some((key) => !places.current.includes(key))) places.current = [...byKey.keys()];
  return [...byKey].sort(([a], [b]) => places.current.indexOf(a) - places.current.indexOf(b));
}

function Side({ panel, isParty, match }: { panel: Panel; isParty: boolean; match: Match }): JSX.Element {
  const [beat, targets] = [match.beat.value, match.targets.value];
  const press = ({ name }: Row): void =>
    targets.includes(name) ? match.take(targets.indexOf(name)) : void match.explain(name);
  const isWaiting = ({ faded, gauges }: Row): boolean =>
    faded && gauges.some((gauge) => gauge.vital && gauge.value > 0);
  const waiting = panel.rows.filter(isWaiting);
  const present = usePlaces(panel.rows.filter((row) => !isWaiting(row)));
  return (
    <div class={classes("side", isParty ? "party" : "foes", present.length > 4 && "crowd")}>
      <h2>{panel.title}</h2>
      <ul class="fighters">
        {present.map(([key, row], index) => (
          <Fighter
            key={key}
            isTarget={targets.includes(row.name)}
            onPress={() => press(row)}
            row={row}
            look={lookOf(row.name, isParty ? index : undefined)}
            beat={beat}
          />
        ))}
      </ul>
      {waiting.length + panel.more > 0 && (
        <ul class="waiting" aria-label="Still to come">
          {waiting.map(({ name }) => (
            <li key={name} title={name}>
              <Sprite look={lookOf(name)} />
              <span class="unseen">{name}</span>
            </li>
          ))}
          {panel.more > 0 && <li class="more">+{panel.more}</li>}
        </ul>
      )}
      <div key={beat} class="departed" aria-hidden="true">
        {panel.departed.map((name) => (
          <Sprite key={name} look={lookOf(name)} />
        ))}
      </div>
    </div>
  );
}
