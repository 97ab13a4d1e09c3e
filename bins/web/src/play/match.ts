/** A game in progress: its worker, its log, its record, and the pace of the moves that nobody chooses. */

import { batch, computed, signal } from "@preact/signals";
import { Cancelled, Engine, messageOf } from "../engine/engine";
import type { JobState } from "../engine/job";
import type { Frame, Help, Input, Line, Menu } from "../engine/protocol";
import { type AnswerTo, type EngineRequest, task } from "../engine/requests";
import { OpenWork } from "../keep/open-work";
import type { Game } from "../keep/work";
import type { Setup } from "../router";
import { notify } from "../ui/notices";

const LOG_LINES = 2_000;
const PAUSE_MS = 800;

export const isFast = signal(false);

export interface LogEntry extends Line {
  id: number;
  /** Whether it came with the player's last move, or after it. */
  isFresh: boolean;
}

export class Match {
  readonly work: OpenWork<Game>;
  readonly frame = signal<Frame | undefined>(undefined);
  /** Counts the frames, so that each plays its animations anew. */
  readonly beat = signal(0);
  readonly log = signal<LogEntry[]>([]);
  /** What the scenario has told since the player's last move. */
  readonly story = signal<string[]>([]);
  /** The choices that led to the inner menu that is open. */
  readonly path = signal<number[]>([]);
  readonly menu = computed<Menu | undefined>(() => {
    const phase = this.frame.value?.phase;
    if (phase?.kind !== "choosing") return undefined;
    return this.path.value.reduce((outer, index) => outer.choices[index]?.menu ?? outer, phase.menu);
  });
  /** The fighters that the open menu asks to choose from, if it asks for a target. */
  readonly targets = computed(() => {
    const rows = this.frame.value?.panels.flatMap(({ rows }) => rows) ?? [];
    const names = this.menu.value?.choices.map(({ name }) => name) ?? [];
    return names.every((name) => rows.filter((row) => row.name === name).length === 1) ? names : [];
  });
  readonly failure = signal<string | undefined>(undefined);
  readonly hint = signal<JobState<AnswerTo<"hint">>>({ kind: "idle" });
  readonly help = signal<{ help: Help; about: string | undefined } | undefined>(undefined);
  readonly #opening: EngineRequest<Frame>;
  readonly #engine = new Engine();
  /** Lives as long as the game, so that it learns to play it only once. */
  readonly #adviser = new Engine();
  #record = "";
  #lines = 0;
  #isBusy = false;
  #isSkipping = false;
  /** A game that was only looked at is not stored. */
  #isKept: boolean;
  #timer: ReturnType<typeof setTimeout> | undefined;

  static start({ game, title, text, seed = randomSeed(), asking = "nothing", source }: Setup): Match {
    const work = new OpenWork<Game>({ kind: "game", game, title, text: "", source });
    return new Match(work, task(game, "start", { text, seed, asking }));
  }

  static resume(game: Game, id: string): Match {
    return new Match(new OpenWork(game, id), task(game.game, "resume", { record: game.text }));
  }

  private constructor(work: OpenWork<Game>, opening: EngineRequest<Frame>) {
    this.work = work;
    this.#opening = opening;
    this.#isKept = work.current.peek().text !== "";
  }

  get game(): string {
    return this.work.current.peek().game;
  }

  open(): void {
    void this.#send(this.#opening);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#engine.cancel();
    this.#adviser.cancel();
  }

  act(input: Input): void {
    if (this.#isBusy) return;
    clearTimeout(this.#timer);
    this.dropHint();
    if (input !== "step") {
      this.log.value = this.log.value.map((entry) => ({ ...entry, isFresh: false }));
      this.story.value = [];
    }
    this.#isKept ||= typeof input === "object" && "choose" in input;
    void this.#send(task(this.game, "act", { input }));
  }

  /** Takes a choice of the open menu, which makes a move or opens a further menu. */
  take(index: number): void {
    if (this.#isBusy) return;
    const path = [...this.path.value, index];
    if (this.menu.value?.choices[index]?.menu) this.path.value = path;
    else this.act({ choose: path });
  }

  /** Plays on without pauses until the player has a choice. */
  skip(): void {
    this.#isSkipping = true;
    this.act("step");
  }

  /** Opens the help, or its article on one fighter. */
  async explain(about?: string): Promise<void> {
    const help = await this.#engine.ask(task(this.game, "help", {})).catch(() => undefined);
    this.help.value = help && { help, about };
  }

  async askForHint(): Promise<void> {
    if (this.#isBusy || this.hint.value.kind === "running") return;
    this.hint.value = { kind: "running" };
    try {
      const answer = await this.#adviser.ask(task(this.game, "hint", { record: this.#record }));
      this.hint.value = { kind: "done", answer };
    } catch (error) {
      if (!(error instanceof Cancelled)) this.hint.value = { kind: "failed", message: messageOf(error) };
    }
  }

  dropHint(): void {
    if (this.hint.value.kind === "running") this.#adviser.cancel();
    this.hint.value = { kind: "idle" };
  }

  async #send(request: EngineRequest<Frame>): Promise<void> {
    this.#isBusy = true;
    try {
      const frame = await this.#engine.ask(request);
      batch(() => this.#show(frame));
    } catch (error) {
      if (!(error instanceof Cancelled)) this.failure.value = messageOf(error);
    } finally {
      this.#isBusy = false;
    }
  }

  #show(frame: Frame): void {
    const { phase } = frame;
    this.#record += frame.record;
    const isResuming = this.#isKept && this.beat.value === 0;
    // Saved before it is shown, so that a move that was seen is never lost.
    if (this.#record !== this.work.current.value.text) {
      const changes = { text: this.#record, status: statusOf(frame) };
      if (this.#isKept) this.work.change(changes);
      else this.work.changeUnsaved(changes);
    }
    const told = frame.log.filter(({ tone }) => tone === "story").map(({ words }) => words);
    if (!isResuming) this.story.value = [...this.story.value, ...told];
    this.path.value = [];
    if (frame.note) notify(frame.note);
    const isFresh = this.beat.value++ > 0;
    const added = frame.log.map((line) => ({ ...line, id: this.#lines++, isFresh }));
    this.log.value = [...this.log.value, ...added].slice(-LOG_LINES);
    this.frame.value = frame;
    this.#isSkipping &&= phase.kind === "watching";
    if (phase.kind === "watching") {
      const isHurried = this.#isSkipping || isFast.value || added.length === 0;
      this.#timer = setTimeout(() => this.act("step"), isHurried ? 0 : PAUSE_MS);
    }
  }
}

function statusOf({ phase, status, panels }: Frame): string {
  if (phase.kind === "ended") return phase.result.words;
  const standing = panels[1]?.rows.filter(({ faded }) => !faded).map(({ name }) => name) ?? [];
  const others = standing.length > 1 ? ` and ${standing.length - 1} more` : "";
  return standing.length > 0 ? `${status}, against ${standing[0]}${others}` : status;
}

/** Short enough to pass on by word of mouth. */
function randomSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
