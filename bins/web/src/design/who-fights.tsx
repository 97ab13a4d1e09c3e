import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "../art/icon";
import { insert, set } from "../build/edits";
import { fightsOf } from "../build/tree";
import { messageOf } from "../engine/engine";
import { Dialog } from "../ui/dialog";
import { capitalized } from "../ui/text";
import type { Draft } from "./draft";

const MAX_SHOWN = 50;

/** Makes a fight of enemies that were just added. */
export function WhoFights(props: { draft: Draft; names: string[]; onClose: () => void }): JSX.Element {
  const { draft, names, onClose } = props;
  const counts = useSignal(new Map(names.slice(0, 1).map((name) => [name, 1])));
  const search = useSignal("");
  const refusal = useSignal("");
  const found = names.filter((name) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
  const enemies = Object.fromEntries([...counts.value].filter(([, count]) => count > 0));
  const step = (name: string, more: number): void => {
    counts.value = new Map(counts.value).set(name, Math.max((counts.value.get(name) ?? 0) + more, 0));
  };
  const accept = (isAlone: boolean): Promise<unknown> =>
    draft
      .edit((tree) => [
        isAlone ? set(["fights"], [{ enemies }]) : insert(["fights", fightsOf(tree).length], { enemies }),
      ])
      .then(onClose, (error) => (refusal.value = capitalized(messageOf(error))));
  const isEmpty = Object.keys(enemies).length === 0;
  return (
    <Dialog title="Who fights?" onClose={onClose}>
      <p class="small">All of them are now in the bestiary, so you can also add them to a fight later.</p>
      {names.length > MAX_SHOWN && (
        <input
          type="search"
          aria-label="Search"
          placeholder={`Search ${names.length.toLocaleString("en")}`}
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
      )}
      <ul class="builder counts">
        {found.slice(0, MAX_SHOWN).map((name) => (
          <li key={name} class="row line">
            <strong class="grow">{name}</strong>
            <button type="button" aria-label={`One ${name} fewer`} onClick={() => step(name, -1)}>
              <Icon name="minus" />
            </button>
            <output aria-label={`How many of ${name}`}>{counts.value.get(name) ?? 0}</output>
            <button type="button" aria-label={`One ${name} more`} onClick={() => step(name, 1)}>
              <Icon name="plus" />
            </button>
          </li>
        ))}
      </ul>
      {refusal.value && (
        <p class="bad" role="alert">
          {refusal.value}
        </p>
      )}
      <div class="row">
        <button type="button" class="primary" disabled={isEmpty} onClick={() => accept(true)}>
          Make it the only fight
        </button>
        <button type="button" disabled={isEmpty} onClick={() => accept(false)}>
          Add it after the others
        </button>
      </div>
    </Dialog>
  );
}
