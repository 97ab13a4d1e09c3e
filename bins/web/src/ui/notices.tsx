import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "../art/icon";
import { route } from "../router";
import { classes } from "./text";

const SHOWN_MS = 9_000;
const SHOWN_WITH_UNDO_MS = 30_000;

interface Notice {
  words: string;
  undo?: () => void;
}

const news = signal<Notice | undefined>(undefined);
const error = signal<Notice | undefined>(undefined);

export function notify(words: string, undo?: () => void): void {
  const notice = { words, undo };
  news.value = notice;
  setTimeout(
    () => {
      if (news.value === notice) news.value = undefined;
    },
    undo ? SHOWN_WITH_UNDO_MS : SHOWN_MS,
  );
}

/** An error stays until it is dismissed or replaced, or the visitor goes to another screen. */
export function notifyError(words: string): void {
  error.value = { words };
}

export function dismissError(): void {
  error.value = undefined;
}

route.subscribe(dismissError);

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      <NoticeBox slot={error} />
      <NoticeBox slot={news} />
    </div>
  );
}

function NoticeBox({ slot }: { slot: Signal<Notice | undefined> }): JSX.Element | null {
  const notice = slot.value;
  if (!notice) return null;
  const undo = (): void => {
    slot.value = undefined;
    notice.undo?.();
  };
  return (
    <div class={classes("notice-box", slot === error && "is-error")}>
      <p>{notice.words}</p>
      {notice.undo && (
        <button type="button" onClick={undo}>
          Undo
        </button>
      )}
      <button type="button" class="quiet" aria-label="Dismiss" onClick={() => (slot.value = undefined)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
