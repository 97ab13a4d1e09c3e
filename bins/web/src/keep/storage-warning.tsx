import type { JSX } from "preact";
import { downloadBackup } from "./backup";
import { downloadWork } from "./download";
import { find, refusal, unsaved } from "./storage";

export function StorageWarning(): JSX.Element | null {
  const [id, ...others] = unsaved.value.keys();
  if (id === undefined) return null;
  const only = others.length === 0 ? find(id)?.work : undefined;
  return (
    <aside class="warning" aria-label="Unsaved work">
      <p role="alert">
        {refusal.value === "full"
          ? "The browser's storage is full, so your latest changes are not saved. Download them, or delete something on the start page."
          : "The browser blocks storage, so your work will be gone when this tab closes. Download it to keep it."}
      </p>
      <button type="button" onClick={() => (only ? downloadWork(only) : downloadBackup())}>
        Download {only?.title ?? "all"}
      </button>
    </aside>
  );
}
