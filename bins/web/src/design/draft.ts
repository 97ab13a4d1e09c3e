/** A scenario that is being edited, and the engine's verdict on it. */

import { batch, computed, signal } from "@preact/signals";
import { Cancelled, Engine, messageOf } from "../engine/engine";
import type { Validation } from "../engine/protocol";
import { task, type Upload } from "../engine/requests";
import { OpenWork } from "../keep/open-work";
import { textWith } from "../keep/pending";
import { add } from "../keep/storage";
import type { PendingValue, Scenario } from "../keep/work";
import { notify, notifyError } from "../ui/notices";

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
  #queue: Promise<void> = Promise.resolve();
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
    this.engine.cancel();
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

  /** Replaces the text with the result of an import, and offers to undo that. */
  import(text: string, notice: string): void {
    const old = this.work.current.value;
    this.write(text);
    const imported = this.text.value;
    notify(notice, () => {
      if (!this.#isClosed && this.text.value === imported && !this.pending.value) return this.write(old.text);
      add({ ...old, title: `Before the import: ${old.title}` });
      notify(
        "To keep your later changes, the version before the import is saved as a copy on the start page.",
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
