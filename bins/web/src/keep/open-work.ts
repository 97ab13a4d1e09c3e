import { type Signal, signal } from "@preact/signals";
import { route, showAddress } from "../router";
import { notify } from "../ui/notices";
import { Slot, titlesOf } from "./storage";
import { freeTitle, numberedTitle, type Work } from "./work";

/** The game or scenario on the screen. Each change is saved at once, and never over another tab's. */
export class OpenWork<W extends Work> {
  readonly current: Signal<W>;
  readonly #visit = route.peek().visit;
  #slot: Slot;

  constructor(work: W, id?: string) {
    this.current = signal(work);
    this.#slot = new Slot(id);
  }

  /** For what is not worth keeping by itself. The next `change` saves it too. */
  changeUnsaved(changes: Partial<W>): void {
    this.current.value = { ...this.current.peek(), ...changes };
  }

  change(changes: Partial<W>): void {
    const work = { ...this.current.peek(), ...changes };
    if (this.#slot.isOvertaken) {
      this.#slot = new Slot();
      work.title = freeTitle(work.title, titlesOf(work.kind));
      notify(`Another tab changed this ${work.kind}, so this tab goes on in a copy. Both are kept.`);
    }
    if (this.#slot.isNew && changes.title === undefined)
      work.title = numberedTitle(work.title, titlesOf(work.kind));
    this.current.value = work;
    const address = this.#slot.save(work);
    if (route.peek().visit === this.#visit) showAddress(address);
  }
}
