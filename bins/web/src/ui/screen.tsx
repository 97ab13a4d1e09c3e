import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../engine/engine";

/** The main part of the page. It takes the focus when it opens, as a new page would. */
export function Screen(props: { title: string; class: string; children: ComponentChildren }): JSX.Element {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${props.title} · RPG Toolkit`;
  }, [props.title]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, []);
  return (
    <main ref={main} class={props.class} tabIndex={-1}>
      {props.children}
    </main>
  );
}

export function Problem(props: {
  title: string;
  message: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <Screen title={props.title} class="problem card">
      <h1>{props.title}</h1>
      <p role="alert">{props.message}</p>
      <div class="row">
        <a class="button primary" href="#/">
          To the start page
        </a>
        {props.children}
      </div>
    </Screen>
  );
}

/** A screen that takes a moment to make. */
export function Pending({ load }: { load: () => Promise<JSX.Element | undefined> }): JSX.Element | null {
  const screen = useSignal<JSX.Element | undefined>(undefined);
  useLayoutEffect(() => {
    void load()
      .catch((error) => <Problem title="That cannot be opened" message={messageOf(error)} />)
      .then((loaded) => (screen.value = loaded));
  }, []);
  return screen.value ?? null;
}
