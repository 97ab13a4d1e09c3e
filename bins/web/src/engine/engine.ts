/** The engine in a worker, so that the page never waits for it. */

import { XzReadableStream } from "xz-decompress";
import { embeddedBytes } from "../keep/bytes";
import type { Assignment, FromWorker, Progress, TaskResult, ToWorker } from "./messages";
import type { EarlyPart, Reply } from "./protocol";
import type { EngineRequest } from "./requests";
import EngineWorker from "./worker?worker&inline";

const compiled: Promise<WebAssembly.Module> = (async () => {
  const packed = embeddedBytes("engine");
  return WebAssembly.compile(
    await new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer(),
  );
})();

/** The request was cancelled on purpose, so there is no error to show. */
export class Cancelled extends Error {}

export interface WorkerPool {
  claim(batch: number, tasks: number): Promise<Assignment>;
  publish(batch: number, task: number, result: TaskResult): void;
}

interface Listeners {
  onProgress?: (progress: Progress, inOwnTasks: number) => void;
  onEarlyPart?: (part: EarlyPart) => void;
  pool?: WorkerPool;
}

/** Answers requests one at a time. The first request starts its worker, also after a cancel or a crash. */
export class Engine {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #controller = new AbortController();

  ask<T>(request: EngineRequest<T>, listeners: Listeners = {}): Promise<T> {
    const { signal } = this.#controller;
    const answer = this.#queue.then(async () => this.#send(await compiled, request, listeners, signal));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Ends the worker. The running request and all queued ones fail with `Cancelled`. */
  cancel(): void {
    this.#controller.abort(new Cancelled());
    this.#controller = new AbortController();
    this.#discardWorker();
  }

  #discardWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #send<T>(
    module: WebAssembly.Module,
    request: EngineRequest<T>,
    listeners: Listeners,
    signal: AbortSignal,
  ): Promise<T> {
    signal.throwIfAborted();
    this.#worker ??= new EngineWorker();
    const worker = this.#worker;
    const post = (message: ToWorker): void => worker.postMessage(message);
    return new Promise<T>((resolve, reject) => {
      const crash = (message: string): void => {
        this.#discardWorker();
        reject(new Error(message));
      };
      signal.onabort = () => reject(signal.reason);
      worker.onerror = () => crash("The browser could not run the engine. Nothing is lost.");
      worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
        if (signal.aborted) return;
        switch (data.kind) {
          case "progress":
            return listeners.onProgress?.(data.progress, data.inOwnTasks);
          case "early part":
            return listeners.onEarlyPart?.(JSON.parse(data.json));
          case "claim":
            return listeners.pool && post({ assignment: await listeners.pool.claim(data.batch, data.tasks) });
          case "result":
            return listeners.pool?.publish(data.batch, data.task, data.result);
          case "crash":
            return crash(data.message);
          case "reply": {
            const reply: Reply = JSON.parse(data.json);
            return "error" in reply ? reject(new Error(reply.error)) : resolve(reply.answer as T);
          }
        }
      };
      post({ request: { module, json: request.json, uploads: request.uploads, isInPool: !!listeners.pool } });
    });
  }
}

/** For quick requests that keep no state. */
export const sharedEngine = new Engine();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
