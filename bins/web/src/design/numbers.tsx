import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type Look, lookOf } from "../art/cast";
import { Sprite } from "../art/sprite";
import type { Field } from "../engine/protocol";
import { capitalized, spaced } from "../ui/text";
import type { Draft } from "./draft";
import { NumberField } from "./number-field";

const MAX_SHOWN = 400;
/** The tables that describe fighters, which come first. */
const HEROES = ["party", "player"];
const FOES = ["enemies", "boss", "minion"];

/** Each number of the scenario in a plain field, under the table and the entry that it belongs to. */
export function Numbers({ draft }: { draft: Draft }): JSX.Element {
  const search = useSignal("");
  const { fields = [], omitted_fields = 0 } = draft.lastValid.value ?? {};
  const words = spaced(search.value)
    .toLowerCase()
    .split(/[\s.]+/);
  const found = fields.filter(({ path }) =>
    words.every((word) => spaced(path.join(" ")).toLowerCase().includes(word)),
  );
  const tables = Map.groupBy(found.slice(0, MAX_SHOWN), ({ path }) =>
    path.length > 1 ? (path[0] ?? "") : "general",
  );
  const rank = (table: string): number => (HEROES.includes(table) ? 0 : FOES.includes(table) ? 1 : 2);
  const left = Math.max(found.length - MAX_SHOWN, 0) + omitted_fields;
  return (
    <fieldset class="numbers" aria-label="Numbers" disabled={draft.verdict.value?.kind === "invalid"}>
      <input
        type="search"
        aria-label="Find a number"
        placeholder="Find a number"
        onInput={(event) => (search.value = event.currentTarget.value)}
      />
      {[...tables]
        .sort(([a], [b]) => rank(a) - rank(b))
        .map(([table, inTable]) => (
          <Table key={table} draft={draft} table={table} fields={inTable} />
        ))}
      {found.length === 0 && fields.length > 0 && <p class="small">No number has that in its name.</p>}
      {left > 0 && (
        <p class="small">{left.toLocaleString("en")} more are not shown here. All are under Rules.</p>
      )}
    </fieldset>
  );
}

function Table({ draft, table, fields }: { draft: Draft; table: string; fields: Field[] }): JSX.Element {
  const entries = Map.groupBy(fields, ({ path }) => (path.length > 2 ? (path[1] ?? "") : ""));
  const look = (name: string, index: number): Look | undefined =>
    HEROES.includes(table) ? lookOf(name, index) : FOES.includes(table) ? lookOf(name || table) : undefined;
  return (
    <>
      <h2>{capitalized(spaced(table))}</h2>
      {[...entries].map(([name, inEntry], index) => {
        const figure = look(name, index);
        return (
          <fieldset key={name} class="sheet-row" aria-label={name || table}>
            {(name || figure) && (
              <div class="owner">
                {figure && <Sprite look={figure} />}
                <strong>{name}</strong>
              </div>
            )}
            <div class="fields">
              {inEntry.map((field) => (
                <NumberField
                  key={field.key}
                  draft={draft}
                  field={field}
                  label={spaced(field.path.slice(Math.min(field.path.length - 1, 2)).join(" "))}
                />
              ))}
            </div>
          </fieldset>
        );
      })}
    </>
  );
}
