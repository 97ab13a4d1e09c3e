import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { messageOf } from "../engine/engine";
import { parseNumber } from "../ui/number-input";
import { capitalized, classes } from "../ui/text";
import { isValue, type Value } from "./tree";

interface Props {
  label: string;
  value: unknown;
  /** What counts while it is empty. */
  usual?: unknown;
  /** Whether it holds words, and never a number. */
  isText?: boolean;
  onChange: (value: Value | undefined) => Promise<void>;
}

/** A number, dice, a formula or a name. It counts on Enter or when the focus leaves, and a refused one stays to be mended. */
export function ValueField({ label, value, usual, isText, onChange }: Props): JSX.Element {
  const id = useId();
  const typed = useSignal<string | undefined>(undefined);
  const refusal = useSignal("");
  const commit = async (text: string): Promise<void> => {
    try {
      await onChange(text.trim() === "" ? undefined : isText ? text.trim() : parseValue(text.trim()));
      if (typed.value === text) typed.value = undefined;
      refusal.value = "";
    } catch (error) {
      refusal.value = `${capitalized(messageOf(error))}. Nothing was changed.`;
    }
  };
  const [shown, placeholder] = [value, usual].map((each) => (isValue(each) ? String(each) : ""));
  return (
    <>
      <label class={classes((isText || (shown || placeholder || "").length > 8) && "long")}>
        {label}
        <input
          autocomplete="off"
          autocapitalize={isText ? undefined : "off"}
          spellcheck={false}
          value={typed.value ?? shown}
          placeholder={placeholder}
          aria-invalid={!!refusal.value}
          aria-describedby={refusal.value && id}
          onInput={(event) => (typed.value = event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Escape") [typed.value, refusal.value] = [undefined, ""];
          }}
        />
      </label>
      {refusal.value && (
        <p id={id} class="bad refusal" role="alert">
          {refusal.value}
        </p>
      )}
    </>
  );
}

function parseValue(text: string): Value {
  if (text === "true" || text === "false") return text === "true";
  const parsed = parseNumber(text);
  if ("value" in parsed) return parsed.value;
  if (/^[+-]?[\d.,]+$/.test(text)) throw new Error(`${text} ${parsed.problem}`);
  return text;
}
