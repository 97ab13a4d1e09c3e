/** Long work that can be watched and cancelled. */

import { signal } from "@preact/signals";
import { messageOf } from "./engine";
import type { Progress } from "./messages";
import type { EarlyPart, ReportHtml } from "./protocol";
import type { EngineRequest } from "./requests";
import { run } from "./worker-pool";

/** How far a report has come, and what it has found so far. */
export interface SoFar {
  progress?: Progress;
  opening?: ReportHtml;
  rows?: string[];
}

export type JobState<T> =
  | { kind: "idle" }
  | ({ kind: "running" } & SoFar)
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
    let soFar: SoFar = {};
    const advance = (more: SoFar): void => {
      soFar = { ...soFar, ...more };
      show({ kind: "running", ...soFar });
    };
    // Each worker of a pool may come upon the same part, and a slow one upon an earlier opening.
    const add = (part: EarlyPart): void => {
      if ("row" in part) advance({ rows: [...new Set([...(soFar.rows ?? []), part.row])] });
      else if (part.opening.fragment.length > (soFar.opening?.fragment.length ?? 0)) advance(part);
    };
    advance({});
    try {
      const answer = await run(request, workers, signal, (progress) => advance({ progress }), add);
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
