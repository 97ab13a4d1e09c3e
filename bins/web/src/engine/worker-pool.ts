/**
 * Shares one command among workers that have no memory in common.
 *
 * Every worker runs the whole command. Where the lab would use threads, all workers reach the same batch of tasks.
 * They claim its tasks one at a time, and then each continues with all the results. So the figures are the same as
 * with one thread.
 */

import { Engine, type WorkerPool } from "./engine";
import type { Assignment, Progress, TaskResult } from "./messages";
import type { EarlyPart } from "./protocol";
import type { EngineRequest } from "./requests";

class Batch {
  readonly #results: TaskResult[] = [];
  readonly #finished = Promise.withResolvers<Assignment>();
  readonly #tasks: number;
  #claimed = 0;
  #published = 0;

  constructor(tasks: number) {
    this.#tasks = tasks;
  }

  async claim(): Promise<Assignment> {
    return this.#claimed < this.#tasks ? { task: this.#claimed++ } : this.#finished.promise;
  }

  publish(task: number, result: TaskResult): void {
    this.#results[task] = result;
    if (++this.#published === this.#tasks) this.#finished.resolve({ results: this.#results });
  }
}

/** Each worker has its own copy of what the solver keeps, which is up to about half a gigabyte. */
const DEVICE_GB_PER_WORKER = 1;

/** One worker for each core, as long as they fit into half of the device's memory. */
export function workersThatFit(): number {
  // Not every browser tells its memory. A device without a mouse is then taken for a phone.
  const deviceGb = navigator.deviceMemory ?? (matchMedia("(pointer: coarse)").matches ? 2 : 8);
  return Math.max(1, Math.min(navigator.hardwareConcurrency, Math.floor(deviceGb / DEVICE_GB_PER_WORKER)));
}

/** Workers can share one command only if they can wait for each other. */
export function poolSize(): number {
  return WebAssembly.Suspending ? workersThatFit() : 1;
}

export async function run<T>(
  request: EngineRequest<T>,
  workers: number,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void = () => {},
  onEarlyPart?: (part: EarlyPart) => void,
): Promise<T> {
  const batches: Batch[] = [];
  const pool: WorkerPool = {
    claim(batch, tasks) {
      batches[batch] ??= new Batch(tasks);
      return batches[batch].claim();
    },
    publish: (batch, task, result) => batches[batch]?.publish(task, result),
  };
  const progressOf = new Map<Engine, { unit: string; inOwnTasks: number }>();
  const addUp = (engine: Engine, { unit, done, total }: Progress, inOwnTasks: number): void => {
    progressOf.set(engine, { unit, inOwnTasks });
    const all = [...progressOf.values()].reduce(
      (sum, each) => sum + (each.unit === unit ? each.inOwnTasks : 0),
      done - inOwnTasks,
    );
    onProgress({ unit, done: Math.min(all, total ?? all), total });
  };
  const engines = Array.from({ length: workers }, () => new Engine());
  const cancel = (): void => {
    for (const engine of engines) engine.cancel();
  };
  signal.addEventListener("abort", cancel);
  const ask = (engine: Engine): Promise<T> =>
    engine.ask(request, {
      pool: workers > 1 ? pool : undefined,
      onEarlyPart,
      onProgress: (progress, inOwnTasks) => addUp(engine, progress, inOwnTasks),
    });
  return Promise.race(engines.map(ask)).finally(cancel);
}
