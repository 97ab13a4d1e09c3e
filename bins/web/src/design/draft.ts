/** A scenario that is being edited, and what the engine makes of it. */

import { batch, computed, signal } from "@preact/signals";
import { Cancelled, Engine, messageOf } from "../engine/engine";
import type { Validation } from "../engine/protocol";
import { task, type Upload } from "../engine/requests";
import { OpenWork } from "../keep/open-work";
import type { Scenario } from "../keep/work";
import { notify } from "../ui/notices";

/** Changes that follow each other as closely as this make one version. */
const BURST_MS = 2_500;

export type Version = Extract<Validation, { kind: "valid" }> & { text: string };

export class Draft {
  readonly work: OpenWork<Scenario>;
  readonly game: string;
  readonly engine = new Engine();
  readonly text = computed(() => this.work.current.value.text);
  /** The last verdict, which may be a keystroke behind. */
  readonly verdict = signal<(Validation & { text: string }) | undefined>(undefined);
  readonly lastValid = signal<Version | undefined>(undefined);
  readonly #settings = signal(0);
  /** The scenario on the screen, once it is known to be valid. Figures may be shown for this one only. */
  readonly version = computed(() => {
    const valid = this.lastValid.value;
    return valid?.text === this.text.value && this.#settings.value === 0 ? valid : undefined;
  });
  #isChecking = false;
  #changedAt = -Infinity;
  #lastSetting: Promise<unknown> = Promise.resolve();

  constructor(scenario: Scenario, id?: string) {
    // The editor counts a line end as one character.
    this.work = new OpenWork({ ...scenario, text: scenario.text.replaceAll(/\r\n?/g, "\n") }, id);
    this.game = scenario.game;
  }

  write(text: string): void {
    if (text === this.text.value) return;
    this.work.change({ text });
    void this.check();
  }

  /** Checks the text, and again for as long as it changed meanwhile. */
  async check(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (this.verdict.value?.text !== this.text.value) {
      const text = this.text.value;
      try {
        const verdict = await this.engine.ask(task(this.game, "validate", { text }));
        batch(() => this.#accept({ ...verdict, text }));
      } catch (error) {
        if (error instanceof Cancelled) return;
        this.verdict.value = { kind: "invalid", message: messageOf(error), span: null, text };
      }
    }
    this.#isChecking = false;
  }

  /** Writes one value into the text, after those that are on their way. Fails with the engine's reason. */
  set(key: string, value: string | number | boolean): Promise<void> {
    const apply = async (): Promise<void> =>
      this.write(
        await this.engine.ask(task(this.game, "set", { text: this.text.value, setting: `${key}=${value}` })),
      );
    this.#settings.value++;
    const applied = this.#lastSetting.then(apply).finally(() => this.#settings.value--);
    this.#lastSetting = applied.catch(() => {});
    return applied;
  }

  /** Replaces the text, and offers the way back. */
  replace(text: string, news: string): void {
    const old = this.text.value;
    this.write(text);
    notify(news, { undo: () => this.write(old) });
  }

  async embed(uploads: Upload[]): Promise<boolean> {
    const request = task(this.game, "embed", { text: this.text.value }, uploads);
    const opened = await this.engine.ask(request).catch(() => undefined);
    if (!opened?.embedded.length) return false;
    this.replace(opened.text, `The scenario now holds what it named: ${opened.embedded.join(", ")}.`);
    return true;
  }

  #accept(verdict: Validation & { text: string }): void {
    this.verdict.value = verdict;
    if (verdict.kind === "invalid") return;
    const previous = this.lastValid.value;
    if (previous && previous.canonical !== verdict.canonical) {
      if (performance.now() - this.#changedAt > BURST_MS) this.work.change({ before: previous.text });
      this.#changedAt = performance.now();
    }
    this.lastValid.value = verdict;
  }
}
