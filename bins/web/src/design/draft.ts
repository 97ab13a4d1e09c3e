/** A scenario that is being edited, and the engine's verdict on it. */

import { batch, computed, signal } from "@preact/signals";
import type { Tree } from "../build/tree";
import { Cancelled, Engine, messageOf } from "../engine/engine";
import type { Edit, Validation } from "../engine/protocol";
import { task, type Upload } from "../engine/requests";
import { OpenWork } from "../keep/open-work";
import { textWith } from "../keep/pending";
import { add } from "../keep/storage";
import type { PendingValue, Scenario } from "../keep/work";
import { dismissError, notify, notifyError } from "../ui/notices";
import { capitalized } from "../ui/text";

type Verdict = Validation & { text: string };

/** Changes with the same token make one version, such as all the keystrokes of one visit to the editor. */
export type EditToken = symbol;

export class Draft {
  readonly work: OpenWork<Scenario>;
  readonly game: string;
  readonly engine = new Engine();
  readonly text = computed(() => this.work.current.value.text);
  readonly pending = computed(() => this.work.current.value.pending);
  /** Why the last value typed for a key was refused. */
  readonly refusals = signal<Record<string, string>>({});
  /** The last verdict, which may be a keystroke behind. */
  readonly verdict = signal<Verdict | undefined>(undefined);
  readonly lastValid = signal<Extract<Verdict, { kind: "valid" }> | undefined>(undefined);
  /** The scenario on the screen, once it is known to be valid. Figures may be shown for this one only. */
  readonly version = computed(() => {
    const valid = this.lastValid.value;
    return valid?.text === this.text.value && !this.pending.value ? valid : undefined;
  });
  /** The last valid scenario as data, for a game that has the builder. */
  readonly tree = computed(() => (this.lastValid.value?.tree ?? undefined) as Tree | undefined);
  /** A scenario with a briefing is about its own tactics, and a search for better ones would hold up each change. */
  readonly asksForBestPlay = computed(() => !this.tree.value?.briefing);
  readonly waitingEdits = signal(0);
  /** The player and the outcome that the last tuning was for. */
  readonly aim = signal<{ policy: string; outcome: string } | undefined>(undefined);
  #queue: Promise<void> = Promise.resolve();
  #edits: Promise<void> = Promise.resolve();
  #editOfLastValid: EditToken | undefined;
  #isClosed = false;

  constructor(scenario: Scenario, id?: string) {
    this.work = new OpenWork({ ...scenario, text: withUnixLineEnds(scenario.text) }, id);
    this.game = scenario.game;
  }

  /** Validates the text, and applies the values that were pending when it was last closed. */
  open(): Promise<void> {
    this.#validateSoon(Symbol());
    return this.commitAll();
  }

  close(): void {
    this.#isClosed = true;
    void this.#edits.then(() => this.engine.cancel());
  }

  write(text: string, edit: EditToken = Symbol()): void {
    if (text === this.text.value) return;
    this.work.change({ text: withUnixLineEnds(text) });
    this.#validateSoon(edit);
  }

  /** Stores a value, or forgets it if there is none. The text stays as it is until `commit`. */
  setPending(key: string, value: PendingValue | undefined): void {
    const pending = withEntry(this.pending.value ?? {}, key, value);
    this.work.change({ pending: Object.keys(pending).length > 0 ? pending : undefined });
    if (key in this.refusals.value) this.refusals.value = withEntry(this.refusals.value, key, undefined);
  }

  /** Writes a key's pending value into the text, or refuses all of it. */
  commit(key: string, edit: EditToken = Symbol()): void {
    const value = this.pending.value?.[key];
    const isCurrent = (): boolean => this.pending.value?.[key] === value;
    if (value === undefined) return;
    this.#enqueue(async () => {
      try {
        while (isCurrent()) {
          const scenario = this.work.current.value;
          const verdict = await this.#validate(await textWith(scenario, key, value, this.engine));
          // If the text or the value changed meanwhile, this result is out of date.
          if (scenario.text !== this.text.value || !isCurrent()) continue;
          batch(() => {
            this.work.change({ text: verdict.text });
            this.setPending(key, undefined);
            this.#accept(verdict, edit);
          });
        }
      } catch (error) {
        if (error instanceof Cancelled || !isCurrent()) return;
        this.setPending(key, undefined);
        const hasField = this.lastValid.value?.fields.some((field) => field.key === key);
        if (hasField && typeof value === "string")
          this.refusals.value = withEntry(this.refusals.value, key, messageOf(error));
        else notifyError(messageOf(error));
      }
    });
  }

  /** Resolves once every change so far is in the text and has its verdict. */
  commitAll(): Promise<void> {
    for (const key of Object.keys(this.pending.value ?? {})) this.commit(key);
    return this.#queue;
  }

  set(key: string, value: number | boolean): void {
    this.setPending(key, value);
    this.commit(key);
  }

  /**
   * Makes the edits that `plan` gives for the scenario as it is once all earlier changes are in. Fails with the reason
   * if they are refused. `alongside` runs in the same redraw as the change.
   */
  edit(plan: (tree: Tree) => Edit[], alongside?: () => void): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const attempt = async (): Promise<void> => {
      const [text, tree] = [this.text.value, this.tree.value];
      if (!tree || this.lastValid.value?.text !== text)
        throw new Error("mend the scenario under Rules first");
      const verdict = await this.#validate(
        await this.engine.ask(task(this.game, "edit", { text, edits: plan(tree) })),
      );
      if (text !== this.text.value) throw new Error("the scenario was changed under Rules meanwhile");
      batch(() => {
        this.work.change({ text: verdict.text });
        this.#accept(verdict, Symbol());
        alongside?.();
      });
    };
    void this.commitAll();
    this.waitingEdits.value++;
    // Even after `close`: the click that leaves the screen is also what ends typing in a field.
    this.#edits = this.#queue = this.#queue.then(() => attempt().then(resolve, reject));
    return promise.finally(() => this.waitingEdits.value--);
  }

  /** The same for a button, which has no place of its own to show a refusal. A `notice` offers to undo it. */
  tryEdit(plan: (tree: Tree) => Edit[], notice?: string): void {
    let old = this.work.current.value;
    const planned = (tree: Tree): Edit[] => {
      old = this.work.current.value;
      return plan(tree);
    };
    dismissError();
    this.edit(planned, () => notice && this.#offerUndo(old, notice, "the removal")).catch((error) =>
      notifyError(`${capitalized(messageOf(error))}. Nothing was changed.`),
    );
  }

  /** Replaces the text with the result of an import, and offers to undo that. */
  import(text: string, notice: string): void {
    const old = this.work.current.value;
    this.write(text);
    this.#offerUndo(old, notice, "the import");
  }

  #offerUndo(old: Scenario, notice: string, change: string): void {
    const changed = this.text.value;
    notify(notice, () => {
      if (!this.#isClosed && this.text.value === changed && !this.pending.value) return this.write(old.text);
      add({ ...old, title: `Before ${change}: ${old.title}` });
      notify(
        `To keep your later changes, the version before ${change} is saved as a copy on the start page.`,
      );
    });
  }

  async embed(uploads: Upload[]): Promise<string[]> {
    await this.commitAll();
    const request = task(this.game, "embed", { text: this.text.value }, uploads);
    const loaded = await this.engine.ask(request).catch(() => undefined);
    if (!loaded?.embedded.length) return [];
    this.import(loaded.text, `The scenario now holds what it named: ${loaded.embedded.join(", ")}.`);
    return loaded.embedded;
  }

  #enqueue(step: () => Promise<void>): void {
    this.#queue = this.#queue.then(() => (this.#isClosed ? undefined : step()));
  }

  #validateSoon(edit: EditToken): void {
    this.#enqueue(async () => {
      const text = this.text.value;
      if (this.verdict.value?.text === text) return;
      try {
        const verdict = await this.#validate(text);
        batch(() => this.#accept(verdict, edit));
      } catch (error) {
        if (error instanceof Cancelled) return;
        this.verdict.value = { kind: "invalid", message: messageOf(error), span: null, text };
      }
    });
  }

  async #validate(text: string): Promise<Verdict> {
    return { ...(await this.engine.ask(task(this.game, "validate", { text }))), text };
  }

  #accept(verdict: Verdict, edit: EditToken): void {
    this.verdict.value = verdict;
    if (verdict.kind === "invalid") return;
    const previous = this.lastValid.value;
    if (previous && previous.canonical !== verdict.canonical) {
      if (edit !== this.#editOfLastValid) this.work.change({ before: previous.text });
      this.#editOfLastValid = edit;
    }
    this.lastValid.value = verdict;
  }
}

/** The editor counts a line end as one character, so the places of errors must too. */
function withUnixLineEnds(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n");
}

function withEntry<T>(record: Record<string, T>, key: string, value: T | undefined): Record<string, T> {
  const { [key]: _, ...others } = record;
  return value === undefined ? others : { ...others, [key]: value };
}
