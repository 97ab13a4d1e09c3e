/** Every screen has an address in the fragment, so that the back button and a reload work from disk too. */

import { signal } from "@preact/signals";
import type { Asking } from "./engine/protocol";

/** A scenario that has no address of its own. It travels in the history entry. */
export interface Setup {
  game: string;
  title: string;
  text: string;
  seed?: number;
  asking?: Asking;
  /** The address where the scenario is edited. */
  source?: string;
}

export interface Route {
  parts: string[];
  query: URLSearchParams;
  setup: Setup | undefined;
  /** Differs for each visit, also to the same address. */
  visit: number;
}

let visits = 0;

function read(): Route {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  const setup: Setup | undefined = history.state ?? undefined;
  return { parts: path.split("/"), query: new URLSearchParams(query), setup, visit: visits++ };
}

export const route = signal(read());

addEventListener("popstate", () => {
  route.value = read();
});

export function navigate(address: string, setup?: Setup): void {
  history.pushState(setup ?? null, "", address);
  route.value = read();
}

/** Goes on to another screen, and leaves no way back to this one. */
export function redirect(address: string): void {
  showAddress(address);
  route.value = read();
}

/** Gives the present screen another address. */
export function showAddress(address: string): void {
  if (location.hash !== address) history.replaceState(null, "", address);
}
