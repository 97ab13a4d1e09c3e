import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/icon";
import { DOUBLE_TAP_MS } from "./gestures";
import { capitalized, classes } from "./text";

interface Props {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const isGone = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back.
    return () => {
      isGone.current = true;
      element?.close();
    };
  }, []);
  // A selection that is dragged out of the dialog also ends in a click outside, and must not close it.
  const wasPressedOutside = useRef(false);
  const isOutside = ({ target, clientX: x, clientY: y }: MouseEvent): boolean => {
    const box = dialog.current?.getBoundingClientRect();
    return (
      target === dialog.current && !!box && (x < box.left || x > box.right || y < box.top || y > box.bottom)
    );
  };
  // The second half of a double tap on the button that opened it would land outside.
  const openedAt = useRef(performance.now());
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc closes a dialog by itself
    <dialog
      ref={dialog}
      class={classes("card", isWide && "wide")}
      aria-labelledby={heading}
      onClose={() => isGone.current || onClose()}
      onPointerDown={(event) => {
        wasPressedOutside.current = isOutside(event) && event.timeStamp - openedAt.current > DOUBLE_TAP_MS;
      }}
      onClick={(event) => wasPressedOutside.current && isOutside(event) && dialog.current?.close()}
    >
      <h2 id={heading}>{title}</h2>
      <div class="content">{children}</div>
      <button type="button" class="quiet close" aria-label="Close" onClick={() => dialog.current?.close()}>
        <Icon name="close" />
      </button>
    </dialog>
  );
}

interface Option {
  name: string;
  about: string;
}

const asked = signal<{ question: string; options: Option[]; answer: (name?: string) => void } | undefined>(
  undefined,
);

/** Gives the name of the option that was picked, or nothing if the question was closed. */
export async function pick(question: string, options: Option[]): Promise<string | undefined> {
  const name = await new Promise<string | undefined>((answer) => {
    asked.value = { question, options, answer };
  });
  asked.value = undefined;
  return name;
}

export function Picker(): JSX.Element | null {
  if (!asked.value) return null;
  const { question, options, answer } = asked.value;
  return (
    <Dialog key={question} title={question} onClose={() => answer()}>
      <div class="options">
        {options.map(({ name, about }) => (
          <button type="button" key={name} onClick={() => answer(name)}>
            <strong>{capitalized(name)}</strong> <span class="small">{about}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
