/** Colours TOML, and the formulas inside its strings. It only guesses: the engine decides what is right. */

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  /** The marks that will close the current string. */
  closer: string | undefined;
  isFormula: boolean;
  key: string;
}

function inString(stream: StringStream, state: State, closer: string): string | null {
  if (stream.match(closer)) {
    state.closer = undefined;
    return "string";
  }
  if (state.isFormula) {
    if (closer.length === 3 && stream.match(/^#.*/)) return "comment";
    if (closer[0] === "'" && stream.match(/^"[^"']*"/)) return "string";
    if (stream.match(/^(\d*d\d+\w*|\d+(\.\d+)?)/)) return "number";
    if (stream.match(/^(let|if|else|repeat|say|again)\b|^\w+(?=\()/)) return "keyword";
    if (stream.match(/^\w+/)) return null;
  }
  if (stream.next() === "\\" && closer[0] === '"') stream.next();
  return state.isFormula ? null : "string";
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol() && state.closer?.length === 1) state.closer = undefined;
  if (state.closer) return inString(stream, state, state.closer);
  if (stream.sol() && stream.match(/^\s*\[[\w.[\]]+\](?=\s*(#|$))/)) return "heading";
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^[\w-]+(?=[\w.]*\s*=)/)) {
    state.key = stream.current();
    return "propertyName";
  }
  if (stream.match(/^('''|"""|'|")/)) {
    const closer = stream.current();
    const content = stream.string.slice(stream.pos).split(closer)[0] ?? "";
    state.closer = closer;
    state.isFormula =
      !["name", "about"].includes(state.key) && (closer.length === 3 || /[=(<>*]|\b[ab]\./.test(content));
    return "string";
  }
  if (stream.match(/^([+-]?\d[\d_.]*|true\b|false\b)/)) return "number";
  stream.match(/^\w+/) || stream.next();
  return null;
}

export const language = [
  StreamLanguage.define<State>({
    startState: () => ({ closer: undefined, isFormula: false, key: "" }),
    token,
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.heading, color: "var(--accent)", fontWeight: "bold" },
      { tag: tags.keyword, color: "var(--accent)" },
      { tag: tags.propertyName, color: "var(--info)" },
      { tag: tags.string, color: "var(--good)" },
      { tag: tags.number, color: "var(--notice)" },
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    ]),
  ),
];
