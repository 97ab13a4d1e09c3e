import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Draft } from "../design/draft";
import { messageOf } from "../engine/engine";
import type { Edit, PastedMonsters } from "../engine/protocol";
import { task } from "../engine/requests";
import { Dialog } from "../ui/dialog";
import { capitalized } from "../ui/text";
import { addToFight, insert, listFights, set } from "./edits";
import { indexOf, type Path, type Tree } from "./tree";

/** Pasted monsters are written in the terms of `5e`, and come from this template of its. */
export function takesStatBlocks(tree: Tree): boolean {
  return indexOf(tree, "templates", "Monster") >= 0 && "cr" in (tree.values ?? {});
}

/** Pasting a monster again replaces it. */
function addEntries(tree: Tree, { entries }: PastedMonsters): Edit[] {
  return (["enemies", "abilities"] as const).flatMap((list) => {
    let length = tree[list]?.length ?? 0;
    return Object.entries(entries[list] ?? {}).map(([name, keys]) => {
      const index = indexOf(tree, list, name);
      return index < 0 ? insert([list, length++], { name, ...keys }) : set([list, index], { name, ...keys });
    });
  });
}

export function PasteDialog(props: { draft: Draft; fight: Path; onClose: () => void }): JSX.Element {
  const { draft, fight, onClose } = props;
  const reading = useSignal<{ monsters?: PastedMonsters; failure?: string }>({});
  const read = async (area: HTMLTextAreaElement): Promise<void> => {
    const pasted = area.value;
    reading.value = {};
    const result = await draft.engine.ask(task(draft.game, "read_monsters", { pasted })).then(
      (monsters) => ({ monsters }),
      (error) => ({ failure: messageOf(error) }),
    );
    if (pasted === area.value && pasted.trim()) reading.value = result;
  };
  const { monsters, failure } = reading.value;
  const [first, ...others] = Object.keys(monsters?.entries.enemies ?? {});
  const accept = (): void => {
    if (!monsters || !first) return;
    draft
      .edit((tree) => [
        ...listFights(tree),
        ...addEntries(tree, monsters),
        ...addToFight(tree, fight, first, 1),
      ])
      .then(onClose, (error) => (reading.value = { failure: messageOf(error) }));
  };
  return (
    <Dialog title="Paste a stat block" onClose={onClose}>
      <textarea
        rows={9}
        aria-label="The stat block"
        placeholder="From the name down to the last action, in the layout of 2014 or of 2024"
        onInput={(event) => read(event.currentTarget)}
      />
      <div role="status" class="small">
        {failure && <p class="bad">{capitalized(failure)}</p>}
        {others.length > 0 && <p>These join the bestiary too: {others.join(", ")}.</p>}
        {monsters?.unread.length === 0 && <p class="good">Every sentence was understood.</p>}
        {!!monsters?.unread.length && <p class="notice">This was not understood, and will be left out:</p>}
        {monsters?.unread.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
      <button type="button" class="primary" disabled={!first} onClick={accept}>
        Add {first ?? "it"} to the fight
      </button>
    </Dialog>
  );
}
