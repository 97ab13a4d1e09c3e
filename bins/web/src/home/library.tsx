import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../art/icon";
import { downloadBackup } from "../keep/backup";
import { downloadWork } from "../keep/download";
import { add, addressOf, type Entry, entries, isPersistent, latestFirst } from "../keep/storage";
import { moveToTrash, restoreFromTrash, trash } from "../keep/trash";
import { classes } from "../ui/text";

const FIRST_FEW = 4;
const ICONS = { game: "play", scenario: "edit", project: "chart" } as const;

/** The visitor's games and scenarios. A deleted one keeps its place, so nothing else slides under the pointer. */
export function Library(): JSX.Element | null {
  const showsAll = useSignal(false);
  const deletedEarlier = useMemo(() => trash.peek(), []);
  const stored = entries();
  const deleted = trash.value.filter(
    ({ id, json }) => !stored.some((each) => each.id === id && each.json === json),
  );
  const all = [...stored, ...deleted].sort(latestFirst);
  if (all.length === 0) return null;
  const shown = showsAll.value
    ? all
    : all.filter((entry) => !deletedEarlier.includes(entry)).slice(0, FIRST_FEW);
  const more = stored.filter((entry) => !shown.includes(entry)).length;
  return (
    <section class="library" aria-labelledby="library">
      <h2 id="library">Pick up where you left off</h2>
      <ul onClickCapture={ignoreRepeatedClick}>
        {shown.map((entry) => (
          <Item key={`${entry.id} ${entry.changed}`} entry={entry} isDeleted={deleted.includes(entry)} />
        ))}
      </ul>
      <div class="row">
        {shown.length < all.length && (
          <button type="button" onClick={() => (showsAll.value = true)}>
            {more > 0 ? `Show ${more} more` : `Show ${all.length - shown.length} deleted`}
          </button>
        )}
        <button type="button" disabled={stored.length === 0} onClick={() => downloadBackup()}>
          <Icon name="download" /> Download all
        </button>
        <p class="small">
          {isPersistent.value
            ? "This browser has agreed to keep your work, until you clear its data or close a private window."
            : "This browser has not agreed to keep your work. It may delete it when space is short, when a private window closes or, in Safari, after a week away."}{" "}
          {location.protocol === "file:" && "Moving or renaming this file can hide it too. "}
          To be safe, download it all: you can open that file here in any browser.
        </p>
      </div>
    </section>
  );
}

/** The second click of a double click could land on another button than the first. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

function Item({ entry, isDeleted }: { entry: Entry; isDeleted: boolean }): JSX.Element {
  const { id, work, changed } = entry;
  const title = work
    ? work.title || "Untitled"
    : entry.isNewer
      ? "Saved by a newer version"
      : "Damaged entry";
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const action = (name: string, icon: "copy" | "download", onClick: () => void): JSX.Element => (
    <button type="button" class="quiet" title={name} aria-label={`${name} ${title}`} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  return (
    <li class={classes("card", isDeleted && "is-deleted")}>
      {work && !isDeleted ? (
        <a class="entry" href={addressOf(work.kind, id)}>
          <Icon name={ICONS[work.kind]} />
          <span>
            <strong>{title}</strong>{" "}
            <span class="small">
              {work.kind === "game"
                ? (work.status ?? "game")
                : work.kind === "project"
                  ? "RPG Maker game"
                  : "scenario"}{" "}
              · {when}
            </span>
          </span>
        </a>
      ) : (
        <span class="entry">
          <span>
            <strong>{title}</strong>{" "}
            {isDeleted && <span class="small">Deleted. Undo works until this tab closes.</span>}
          </span>
        </span>
      )}
      {!isDeleted && work && action("Duplicate", "copy", () => add(work))}
      {!isDeleted &&
        action("Download", "download", () => (work ? downloadWork(work) : downloadBackup([entry])))}
      {/* One button for both, so that it keeps the focus. */}
      <button
        type="button"
        class={classes(!isDeleted && "quiet")}
        title={isDeleted ? undefined : "Delete"}
        aria-label={isDeleted ? `Undo deleting ${title}` : `Delete ${title}`}
        onClick={() => (isDeleted ? restoreFromTrash(entry) : moveToTrash(id))}
      >
        {isDeleted ? "Undo" : <Icon name="bin" />}
      </button>
    </li>
  );
}
