import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Look } from "../art/cast";
import { Sprite } from "../art/sprite";
import { Dialog } from "../ui/dialog";

const MAX_SHOWN = 60;

export interface Candidate {
  group: string;
  name: string;
  about: string;
  look?: Look;
  onPick: () => void;
}

interface Props {
  title: string;
  candidates: Candidate[];
  onClose: () => void;
  /** Other ways to get one. */
  children?: ComponentChildren;
}

/** A list to search and pick from, such as a bestiary. Enter picks the first that is found. */
export function Chooser({ title, candidates, onClose, children }: Props): JSX.Element {
  const search = useSignal("");
  const wanted = search.value.trim().toLowerCase();
  const fit = ({ name }: Candidate): number =>
    [name.toLowerCase() === wanted, name.toLowerCase().includes(wanted), true].indexOf(true);
  // "cr 1" is one word, which must not find "CR 12".
  const words = wanted.replace(/\bcr\s*(\d\S*)/, "cr\u00a0$1\u00a0").split(/ +/);
  const textOf = ({ name, about }: Candidate): string =>
    `${name} ${about} `.toLowerCase().replace(/\u00a0\S+/, "$&\u00a0");
  const found = candidates
    .filter((it) => words.every((word) => textOf(it).includes(word)))
    .sort((a, b) => fit(a) - fit(b));
  const pick = (candidate: Candidate | undefined): void => {
    if (!candidate) return;
    onClose();
    candidate.onPick();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <input
        type="search"
        aria-label="Search"
        placeholder={`Search ${candidates.length.toLocaleString("en")}`}
        onInput={(event) => (search.value = event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // The key would go on to press the button that gets the focus back.
          event.preventDefault();
          pick(found[0]);
        }}
      />
      {children && <div class="row">{children}</div>}
      <div class="candidates">
        {[...Map.groupBy(found.slice(0, MAX_SHOWN), ({ group }) => group)].map(([group, inGroup]) => (
          <section key={group}>
            <h3>{group}</h3>
            {inGroup.map((candidate) => (
              <button type="button" class="quiet entry" key={candidate.name} onClick={() => pick(candidate)}>
                {candidate.look && <Sprite look={candidate.look} />}
                <span>
                  <strong>{candidate.name}</strong> <span class="small">{candidate.about}</span>
                </span>
              </button>
            ))}
          </section>
        ))}
        <p class="small" role="status">
          {found.length === 0 && "Nothing has those words."}
          {found.length > MAX_SHOWN &&
            `Search to find the other ${(found.length - MAX_SHOWN).toLocaleString("en")}.`}
        </p>
      </div>
    </Dialog>
  );
}
