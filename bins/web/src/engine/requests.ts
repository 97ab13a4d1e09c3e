/** Builds requests to the engine, each typed with the answer that it gets. */

import type { Answer, Request, Task } from "./protocol";

type KeyOfAny<T> = T extends unknown ? keyof T : never;

export type AnswerTo<Name extends Answer["to"]> = Extract<Answer, { to: Name }>["answer"];

export interface Upload {
  name: string;
  /** A file is read only as far as the engine needs it. */
  bytes: Uint8Array | File;
}

export interface EngineRequest<T> {
  json: string;
  uploads: Upload[];
  /** Never set. It only carries the type of the answer. */
  answer?: T;
}

export function request<Name extends Extract<Request, string>>(
  name: Name,
  uploads: Upload[] = [],
): EngineRequest<AnswerTo<Name>> {
  return { json: JSON.stringify(name), uploads };
}

export function task<Name extends KeyOfAny<Task>>(
  game: string,
  name: Name,
  input: Extract<Task, Record<Name, unknown>>[Name],
  uploads: Upload[] = [],
): EngineRequest<AnswerTo<Name>> {
  const whole: Request = { game: { name: game, task: { [name]: input } as unknown as Task } };
  return { json: JSON.stringify(whole), uploads };
}
