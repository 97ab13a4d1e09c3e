/** Numbers are typed into text inputs, because `type="number"` drops characters: it turns `2d8` into 28. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { capitalized } from "./text";

/** Takes a decimal point or a decimal comma, and refuses what could be a thousands separator. */
export function parseNumber(typed: string): { value: number } | { problem: string } {
  const text = typed.trim().replace("\u2212", "-");
  const value = Number(text.replace(",", "."));
  if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text) || !Number.isFinite(value))
    return { problem: "must be a plain number, such as 1200 or 12.5" };
  if (/^[+-]?[1-9]\d{0,2}(,\d{3}|\.\d\d0)$/.test(text))
    return { problem: `can be read in two ways; write ${text.replace(/[.,]/, "")} or ${value}` };
  return { value };
}

/** A phone's number pad has no minus sign. */
export function inputModeFor(min: number): "decimal" | "text" {
  return min < 0 ? "text" : "decimal";
}

interface Props {
  name: string;
  min?: number;
  max?: number;
  isWhole?: boolean;
  required?: boolean;
  placeholder?: string;
  defaultValue?: number;
}

/** A number in a form. The form cannot be submitted while it is invalid, and the field then says why. */
export function NumberInput({ min = -Infinity, max = Infinity, isWhole, ...rest }: Props): JSX.Element {
  const problemWith = (text: string): string => {
    const parsed = parseNumber(text);
    if ("problem" in parsed) return parsed.problem;
    const fits = parsed.value >= min && parsed.value <= max && (!isWhole || Number.isInteger(parsed.value));
    return fits ? "" : `must be a ${isWhole ? "whole " : ""}number from ${min} to ${max}`;
  };
  const problem = useSignal("");
  return (
    <>
      <input
        {...rest}
        class="number"
        inputMode={inputModeFor(min)}
        autocomplete="off"
        aria-invalid={!!problem.value}
        onInput={({ currentTarget: input }) => {
          input.setCustomValidity(input.value && capitalized(problemWith(input.value)));
          problem.value = "";
        }}
        onInvalid={({ currentTarget: input }) => {
          input.closest("details")?.setAttribute("open", "");
          problem.value = input.validationMessage;
        }}
      />
      {problem.value && (
        <span class="bad" role="alert">
          {problem.value}
        </span>
      )}
    </>
  );
}

/** The value of a submitted `NumberInput`, or nothing if it is empty. */
export function numberIn(form: FormData, name: string): number | undefined {
  const parsed = parseNumber(String(form.get(name)));
  return "value" in parsed ? parsed.value : undefined;
}
