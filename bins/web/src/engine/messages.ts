/** The messages between the page and a worker. */

import type { Upload } from "./requests";

export interface Progress {
  /** What is counted, in the plural. */
  unit: string;
  done: number;
  total: number | undefined;
}

/** Undefined if the task failed. */
export type TaskResult = Uint8Array | undefined;

/** The index of a worker's next task or, once a batch of tasks is done, all its results. */
export type Assignment = { task: number } | { results: TaskResult[] };

export interface WorkerRequest {
  module: WebAssembly.Module;
  json: string;
  uploads: Upload[];
  isInPool: boolean;
}

export type ToWorker = { request: WorkerRequest } | { assignment: Assignment };

export type FromWorker =
  /** `inOwnTasks` is the part of `done` that comes from this worker's tasks. Every worker repeats the rest. */
  | { kind: "progress"; progress: Progress; inOwnTasks: number }
  | { kind: "early part"; json: string }
  | { kind: "claim"; batch: number; tasks: number }
  | { kind: "result"; batch: number; task: number; result: TaskResult }
  | { kind: "reply"; json: string }
  | { kind: "crash"; message: string };
