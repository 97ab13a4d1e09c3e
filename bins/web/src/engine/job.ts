/** Long work that can be watched and cancelled. */

import { signal } from "@preact/signals";
import { messageOf } from "./engine";
import type { Progress } from "./messages";
import type { EngineRequest } from "./requests";
import { run } from "./worker-pool";

export type JobState<T> =
  | { kind: "idle" }
  | { kind: "running"; progress?: Progress }
  | { kind: "done"; answer: T }
  | { kind: "failed"; message: string };

export class Job<T> {
  readonly state = signal<JobState<T>>({ kind: "idle" });
  #controller = new AbortController();

  /** Cancels the running request, so that its answer is never shown, and starts this one. */
  async start(request: EngineRequest<T>, workers = 1): Promise<void> {
    this.cancel();
    const { signal } = this.#controller;
    const show = (state: JobState<T>): void => {
      if (!signal.aborted) this.state.value = state;
    };
    show({ kind: "running" });
    try {
      const answer = await run(request, workers, signal, (progress) => show({ kind: "running", progress }));
      show({ kind: "done", answer });
    } catch (error) {
      show({ kind: "failed", message: messageOf(error) });
    }
  }

  cancel(): void {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.state.value = { kind: "idle" };
  }
}
