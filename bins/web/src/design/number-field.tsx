import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Field } from "../engine/protocol";
import { inputModeFor, parseNumber } from "../ui/number-input";
import type { Draft, EditToken } from "./draft";

interface Props {
  draft: Draft;
  field: Field;
  label: string;
}

/** Each keystroke is saved, but the scenario changes only on Enter, on an arrow key, or when the focus leaves. */
export function NumberField({ draft, field, label }: Props): JSX.Element {
  const { key, value, min, max, step, decimals } = field;
  const id = useId();
  const arrowEdit = useRef<EditToken>(Symbol());
  const typed = useComputed(() => draft.pending.value?.[key]).value;
  const refusal = draft.refusals.value[key];

  const stepBy = (direction: number, shown: string): void => {
    const parsed = parseNumber(shown);
    const next = ("value" in parsed ? parsed.value : value) + direction * (step ?? (max > 1 ? 1 : 0.01));
    draft.setPending(key, Math.min(Math.max(Number(next.toFixed(decimals)), min), max));
    draft.commit(key, arrowEdit.current);
  };
  return (
    <>
      <label title={key}>
        {label}
        <input
          name={key}
          inputMode={inputModeFor(min)}
          autocomplete="off"
          value={String(typed ?? value)}
          aria-invalid={!!refusal}
          aria-describedby={refusal && id}
          onInput={(event) => draft.setPending(key, event.currentTarget.value)}
          onBlur={() => {
            draft.commit(key);
            arrowEdit.current = Symbol();
          }}
          onKeyDown={(event) => {
            const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
            if (event.key === "Enter") draft.commit(key);
            if (event.key === "Escape" && (typed !== undefined || refusal)) draft.setPending(key, undefined);
            if (!direction) return;
            event.preventDefault();
            stepBy(direction, event.currentTarget.value);
          }}
        />
      </label>
      {refusal && (
        <p id={id} class="bad refusal" role="alert">
          {refusal}. It stays {value}.
        </p>
      )}
    </>
  );
}
