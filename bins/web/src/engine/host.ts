/** The functions that the engine calls in its worker. crates/rpg-web/src/host.rs declares them. */

import type { Assignment, FromWorker, TaskResult, WorkerRequest } from "./messages";

const PROGRESS_INTERVAL_MS = 50;

let current: WorkerRequest | undefined;
let panic: string | undefined;
let counted = { unit: "", done: 0, inOwnTasks: 0, postedAt: 0 };
let batch = 0;
let task: number | undefined;
let results: TaskResult[] = [];
let onAssignment: (assignment: Assignment) => void = () => {};

function post(message: FromWorker): void {
  self.postMessage(message);
}

export function begin(next: WorkerRequest): void {
  current = next;
}

export function assign(assignment: Assignment): void {
  onAssignment(assignment);
}

export function crashed(cause: unknown): void {
  // A panic reports its message first, but a failed allocation aborts without one.
  const isOutOfMemory = panic === undefined || /alloc|capacity overflow/i.test(panic);
  const message = isOutOfMemory
    ? "This needed more memory than the browser gives a page. Nothing is lost: try a smaller job, or the command line."
    : `The engine stopped (${panic ?? cause}). Nothing is lost.`;
  post({ kind: "crash", message });
}

export const request = (): string | undefined => current?.json;
export const uploadName = (index: number): string | undefined => current?.uploads[index]?.name;
export const earlyPart = (json: string): void => post({ kind: "early part", json });
export const reply = (json: string): void => post({ kind: "reply", json });
export const isInPool = (): boolean => current?.isInPool ?? false;
export const resultOf = (index: number): TaskResult => results[index];

export function uploadSize(index: number): number {
  const bytes = current?.uploads[index]?.bytes;
  return bytes instanceof File ? bytes.size : (bytes?.length ?? 0);
}

export function uploadBytes(index: number, start: number, end: number): Uint8Array | undefined {
  const bytes = current?.uploads[index]?.bytes;
  if (!(bytes instanceof File)) return bytes?.subarray(start, end);
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(bytes.slice(start, end)));
  } catch {
    return undefined;
  }
}

export function panicked(message: string): void {
  panic = message;
}

export function progress(unit: string, done: number, total: number | undefined): void {
  if (unit !== counted.unit || done < counted.done) counted = { unit, done: 0, inOwnTasks: 0, postedAt: 0 };
  if (task !== undefined) counted.inOwnTasks += done - counted.done;
  counted.done = done;
  if (performance.now() - counted.postedAt < PROGRESS_INTERVAL_MS) return;
  counted.postedAt = performance.now();
  post({ kind: "progress", progress: { unit, done, total }, inOwnTasks: counted.inOwnTasks });
}

export function publish(result: TaskResult): void {
  if (task !== undefined) post({ kind: "result", batch, task, result });
  task = undefined;
}

async function nextTask(tasks: number): Promise<number> {
  const assignment = await new Promise<Assignment>((resolve) => {
    onAssignment = resolve;
    post({ kind: "claim", batch, tasks });
  });
  if ("task" in assignment) {
    task = assignment.task;
    return task;
  }
  results = assignment.results;
  batch += 1;
  return -1;
}

/** Suspends the engine until the page answers. A browser that cannot suspend never uses a pool. */
export const claim: unknown = WebAssembly.Suspending ? new WebAssembly.Suspending(nextTask) : nextTask;
