/** Matches a spreadsheet's columns to a list's keys, and writes its rows into the scenario. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { gameInfo } from "../engine/catalog";
import { messageOf } from "../engine/engine";
import type { LoadedScenario, SheetPreview, SheetRequest } from "../engine/protocol";
import { task, type Upload } from "../engine/requests";
import { Dialog } from "../ui/dialog";
import type { Draft } from "./draft";

interface Choices {
  list: string;
  worksheet: string | null;
  encoding: string | null;
  /** By key: the position of a column, as `#3`. */
  columns: Record<string, string>;
  fills: Record<string, string>;
}

interface Trial {
  choices: Choices;
  preview?: SheetPreview;
  imported?: LoadedScenario;
  failure?: string;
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

  const { preview, imported, failure } = trial.value ?? {};
  const isMissing = preview?.fields.some(
    ({ key, required, column }) => required && column === null && !choices.fills[key],
  );
  const accept = (): void => {
    if (imported)
      draft.import(imported.text, `The rows of ${file.name} are now the scenario's ${choices.list}.`);
    onClose();
  };
  return (
    <Dialog title={`Import ${file.name}`} isWide onClose={onClose}>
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
      {preview && <Matches preview={preview} choices={choices} choose={choose} />}
      <div role="status">
        {failure && isMissing && (
          <p class="notice">Pick a column for each key with a star, or give all rows one value.</p>
        )}
        {failure && <p class={isMissing ? "small" : "bad"}>{failure}</p>}
        {imported?.notes.map((note) => (
          <p key={note} class="small">
            {note}
          </p>
        ))}
      </div>
      <button
        type="button"
        class="primary"
        disabled={!imported || trial.value?.choices !== choices}
        onClick={accept}
      >
        Replace the {choices.list}
      </button>
    </Dialog>
  );
}

async function attempt(draft: Draft, file: Upload, choices: Choices): Promise<Trial> {
  await draft.commitAll();
  const flags = (given: Record<string, string>): string[] =>
    Object.entries(given).flatMap(([key, value]) => (value ? `${choices.list}.${key}=${value}` : []));
  const request: SheetRequest = {
    ...choices,
    text: draft.text.value,
    columns: flags(choices.columns),
    fills: flags(choices.fills),
  };
  const trial: Trial = { choices };
  try {
    trial.preview = await draft.engine.ask(task(draft.game, "preview_sheet", request, [file]));
    trial.imported = await draft.engine.ask(task(draft.game, "import_sheet", request, [file]));
  } catch (error) {
    trial.failure = messageOf(error);
  }
  return trial;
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
}): JSX.Element {
  const { preview, choices, choose } = props;
  return (
    <div class="matches">
      {preview.fields.map(({ key, required, column }) => (
        <div key={key}>
          <label>
            {key}
            {required && " *"}
            <select
              value={column === null ? "" : `#${column + 1}`}
              onChange={(event) =>
                choose({ columns: { ...choices.columns, [key]: event.currentTarget.value } })
              }
            >
              <option value="">{column === null ? "no column" : "by its name"}</option>
              {titlesOf(preview).map((title, index) => (
                <option key={title} value={`#${index + 1}`}>
                  {title}
                </option>
              ))}
            </select>
          </label>
          {required && column === null && (
            <input
              aria-label={`${key} for all rows`}
              placeholder="or one value for all"
              value={choices.fills[key] ?? ""}
              onInput={(event) => choose({ fills: { ...choices.fills, [key]: event.currentTarget.value } })}
            />
          )}
        </div>
      ))}
    </div>
  );
}
