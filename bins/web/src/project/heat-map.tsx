import type { JSX } from "preact";
import type { Headline } from "../engine/protocol";
import { classes } from "../ui/text";
import type { Survey } from "./survey";

interface Props {
  survey: Survey;
  troops: string[];
  caption: string;
  onPick: (troop: string, level: number) => void;
}

export function HeatMap({ survey, troops, caption, onPick }: Props): JSX.Element {
  return (
    <table class="heat-map">
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th scope="col">Level</th>
          {survey.levels.map((level) => (
            <th key={level} scope="col">
              {level}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {troops.map((troop) => (
          <Row key={troop} {...{ survey, troop, onPick }} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ survey, troop, onPick }: Pick<Props, "survey" | "onPick"> & { troop: string }): JSX.Element {
  const { odds, before, failure } = survey.rows.get(troop)?.value ?? {};
  const mark = odds?.left_out.length ? " *" : "";
  const cell = (level: number, index: number): JSX.Element => {
    const [now, earlier] = [odds?.by_level[index], before?.by_level[index]];
    const shift = now && earlier && shiftOf(earlier, now);
    const was = shift ? `, was ${earlier?.figure}` : "";
    return (
      <td key={level}>
        <button
          type="button"
          class={classes(
            now?.win != null && `heat-${Math.min(Math.floor(now.win * 5), 4)}`,
            shift && "shifted",
          )}
          aria-label={`${troop} at level ${level}: ${now?.figure ?? "not worked out yet"}${was}`}
          title={now && `${now.figure}${was}; ${now.basis}`}
          onClick={() => onPick(troop, level)}
        >
          {now && (now.win === null ? "?" : Math.round(now.win * 100))}
          {shift && <span>{shift}</span>}
        </button>
      </td>
    );
  };
  return (
    <tr>
      <th scope="row">
        {troop}
        <strong class="notice">{mark}</strong>
      </th>
      {failure ? (
        <td class="bad small" colSpan={survey.levels.length}>
          {failure}
        </td>
      ) : (
        survey.levels.map(cell)
      )}
    </tr>
  );
}

/** Only a change that the two intervals cannot explain is marked. */
function shiftOf(before: Headline, now: Headline): string | undefined {
  return now.win_low > before.win_high ? "▲" : now.win_high < before.win_low ? "▼" : undefined;
}
