/** Matches a spreadsheet's columns to a list's keys, and writes its rows into the scenario. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { listFights } from "../build/edits";
import { type Tree, usualAbility } from "../build/tree";
import { gameInfo } from "../engine/catalog";
import { messageOf } from "../engine/engine";
import type { LoadedScenario, SheetPreview, SheetRequest } from "../engine/protocol";
import { task, type Upload } from "../engine/requests";
import { notUsed } from "../keep/files";
import { Dialog } from "../ui/dialog";
import { notify } from "../ui/notices";
import { capitalized } from "../ui/text";
import type { Draft } from "./draft";
import { WhoFights } from "./who-fights";

interface Choices {
  list: string;
  worksheet: string | null;
  encoding: string | null;
  /** By key: the position of a column, as `#3`, or nothing for no column. Other keys go by the headers. */
  columns: Record<string, string>;
  fills: Record<string, string>;
}

type Attempt = { imported: LoadedScenario; failure?: undefined } | { imported?: undefined; failure: string };

interface Trial {
  choices: Choices;
  preview?: SheetPreview;
  /** The choices' own, and an ability for rows that have none. */
  fills: Record<string, string>;
  added: Attempt;
  replaced: Attempt;
}

const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "shift_jis",
  "gbk",
  "big5",
  "euc-kr",
];

export function SheetDialog({
  draft,
  file,
  onClose,
}: {
  draft: Draft;
  file: Upload;
  onClose: () => void;
}): JSX.Element {
  const lists = gameInfo(draft.game)?.lists ?? [];
  const likeliest = [file.name.toLowerCase(), "enemies"].map((name) =>
    lists.find((list) => name.includes(list)),
  );
  const fresh = { columns: {}, fills: {} };
  const chosen = useSignal<Choices>({
    list: likeliest.find(Boolean) ?? "",
    worksheet: null,
    encoding: null,
    ...fresh,
  });
  const trial = useSignal<Trial | undefined>(undefined);
  const choices = chosen.value;
  const choose = (changes: Partial<Choices>): void => {
    chosen.value = { ...choices, ...changes };
  };
  useEffect(() => {
    void attempt(draft, file, choices).then((result) => (trial.value = result));
  }, [choices]);

  const { preview, added, replaced, fills = {} } = trial.value ?? {};
  const isMissing = preview?.fields.some(
    ({ key, required, column }) => required && column === null && !fills[key],
  );
  const isCurrent = trial.value?.choices === choices;
  const newcomers = useSignal<string[]>([]);
  const accept = async ({ text }: LoadedScenario, how: string): Promise<void> => {
    const known = new Set(draft.tree.value?.enemies?.map(({ name }) => name));
    draft.import(text, `The rows of ${file.name} ${how} the scenario's ${choices.list}.`);
    await draft.commitAll();
    const { enemies = [], fights } = draft.tree.value ?? {};
    // Without `fights` every enemy fights, and there is nothing to ask.
    newcomers.value = enemies.map(({ name }) => name).filter((name) => fights && !known.has(name));
    if (newcomers.value.length === 0) onClose();
  };
  if (newcomers.value.length > 0)
    return <WhoFights draft={draft} names={newcomers.value} onClose={onClose} />;
  const decline = (): void => {
    notify(notUsed([file]));
    onClose();
  };
  const failure = added?.imported || replaced?.imported ? undefined : added?.failure;
  return (
    <Dialog title={`Import ${file.name}`} isWide onClose={decline}>
      <div class="row">
        <Select
          label="Use it as"
          value={choices.list}
          options={lists}
          onPick={(list) => choose({ list, ...fresh })}
        />
        {preview?.worksheet ? (
          <Select
            label="Sheet"
            value={preview.worksheet}
            options={preview.worksheets}
            onPick={(worksheet) => choose({ worksheet, ...fresh })}
          />
        ) : (
          <Select
            label="Encoding"
            value={choices.encoding ?? "automatic"}
            options={["automatic", ...ENCODINGS]}
            onPick={(encoding) => choose({ encoding: ENCODINGS.includes(encoding) ? encoding : null })}
          />
        )}
      </div>
      {preview && <Sample preview={preview} />}
      {preview && (
        <Matches preview={preview} choices={choices} choose={choose} fills={fills} tree={draft.tree.value} />
      )}
      <div role="status">
        {failure && isMissing && (
          <p class="notice">Pick a column for each key with a star, or give all rows one value.</p>
        )}
        {failure && <p class={isMissing ? "small" : "bad"}>{failure}</p>}
        {failure && preview && !isMissing && (
          <p class="small">To go without a column, pick “no column” for its key.</p>
        )}
        {added?.imported && replaced?.failure && (
          <p class="small">
            They can be added, but cannot replace the {choices.list}: {replaced.failure}
          </p>
        )}
        {replaced?.imported && added?.failure && (
          <p class="small">
            They can replace the {choices.list}, but cannot be added: {added.failure}
          </p>
        )}
        {(added?.imported ?? replaced?.imported)?.notes.map((note) => (
          <p key={note} class="small">
            {capitalized(note)}
          </p>
        ))}
      </div>
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={!added?.imported || !isCurrent}
          onClick={() => added?.imported && accept(added.imported, "have joined")}
        >
          Add to the {choices.list}
        </button>
        <button
          type="button"
          disabled={!replaced?.imported || !isCurrent}
          onClick={() => replaced?.imported && accept(replaced.imported, "are now")}
        >
          Replace the {choices.list}
        </button>
      </div>
    </Dialog>
  );
}

async function attempt(draft: Draft, file: Upload, choices: Choices): Promise<Trial> {
  await draft.commitAll();
  const [{ engine, game }, { list }, text, tree] = [draft, choices, draft.text.value, draft.tree.value];
  const flags = (given: [string, string][]): string[] =>
    given.map(([key, value]) => `${list}.${key}=${value}`);
  const request = (fills: Record<string, string>): SheetRequest => ({
    ...choices,
    text,
    columns: flags(Object.entries(choices.columns)),
    fills: flags(Object.entries(fills).filter(([, value]) => value)),
    adds: false,
  });
  let preview: SheetPreview;
  try {
    preview = await engine.ask(task(game, "preview_sheet", request({}), [file]));
  } catch (error) {
    const failed = { failure: messageOf(error) };
    return { choices, fills: choices.fills, added: failed, replaced: failed };
  }
  // A monster without an ability would never act. A member of the same name keeps its own.
  const ability = tree && list === "enemies" ? usualAbility(tree, list) : undefined;
  const isUnmatched = (key: string): boolean =>
    preview.fields.some((it) => it.key === key && it.column === null);
  const all = Object.entries({ ...(ability && { abilities: ability }), ...choices.fills });
  const fills = Object.fromEntries(all.filter(([key]) => isUnmatched(key)));
  const run = async (adds: boolean): Promise<Attempt> => {
    try {
      const edits = adds && tree && list === "enemies" ? listFights(tree) : [];
      const start = edits.length > 0 ? await engine.ask(task(game, "edit", { text, edits })) : text;
      return {
        imported: await engine.ask(
          task(game, "import_sheet", { ...request(fills), text: start, adds }, [file]),
        ),
      };
    } catch (error) {
      return { failure: messageOf(error) };
    }
  };
  return { choices, preview, fills, added: await run(true), replaced: await run(false) };
}

function Select(props: {
  label: string;
  value: string;
  options: string[];
  onPick: (value: string) => void;
}): JSX.Element {
  return (
    <label>
      {props.label}
      <select value={props.value} onChange={(event) => props.onPick(event.currentTarget.value)}>
        {props.options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

function titlesOf({ header }: SheetPreview): string[] {
  return header.map((title, index) => title || `column ${index + 1}`);
}

function Sample({ preview }: { preview: SheetPreview }): JSX.Element {
  const keyOf = (index: number): string | undefined =>
    preview.fields.find(({ column }) => column === index)?.key;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must be able to reach it
    <section class="sample" aria-label="The first rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {titlesOf(preview).map((title, index) => (
              <th key={title} scope="col">
                {title}{" "}
                <span class={keyOf(index) ? "small good" : "small"}>{keyOf(index) ?? "not read"}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview.rows.map((row) => (
            <tr key={row}>
              {row.map((cell) => (
                <td key={cell}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Matches(props: {
  preview: SheetPreview;
  choices: Choices;
  choose: (changes: Partial<Choices>) => void;
  fills: Record<string, string>;
  tree: Tree | undefined;
}): JSX.Element {
  const { preview, choices, choose, fills, tree } = props;
  const match = (key: string, column: string): void => {
    const others = Object.entries(choices.columns).filter(([, taken]) => !column || taken !== column);
    choose({ columns: { ...Object.fromEntries(others), [key]: column } });
  };
  return (
    <div class="matches">
      <datalist id="abilities">
        {tree?.abilities?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {preview.fields.map(({ key, required, column }) => (
        <div key={key}>
          <label>
            {key}
            {required && " *"}
            <select
              value={choices.columns[key] ?? (column === null ? "" : `#${column + 1}`)}
              onChange={(event) => match(key, event.currentTarget.value)}
            >
              <option value="">no column</option>
              {titlesOf(preview).map((title, index) => (
                <option key={title} value={`#${index + 1}`}>
                  {title}
                </option>
              ))}
            </select>
          </label>
          {column === null && key !== "name" && (
            <input
              aria-label={`${key} for all rows`}
              placeholder="or one value for all"
              list={key === "abilities" ? "abilities" : undefined}
              value={choices.fills[key] ?? fills[key] ?? ""}
              onInput={(event) => choose({ fills: { ...choices.fills, [key]: event.currentTarget.value } })}
            />
          )}
        </div>
      ))}
    </div>
  );
}
