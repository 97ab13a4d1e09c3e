import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draft, EditToken } from "./draft";
import { language } from "./language";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "2px solid var(--focus)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters, .cm-panels, .cm-tooltip": {
    background: "var(--sunken)",
    color: "var(--muted)",
    border: "none",
  },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--ink) 4%, transparent)" },
  ".cm-lintRange-error": {
    background: "color-mix(in srgb, var(--bad) 12%, transparent)",
    textDecoration: "underline wavy var(--bad)",
  },
  ".cm-diagnostic": { color: "var(--ink)", fontFamily: "var(--mono)", maxWidth: "36rem" },
  ".cm-button, .cm-textfield": { background: "var(--card)", color: "var(--ink)" },
});

export function Editor({ draft, isShown }: { draft: Draft; isShown: boolean }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useLayoutEffect(() => {
    let edit: EditToken = Symbol();
    const view = new EditorView({
      doc: draft.text.value,
      // In a shadow root it styles itself without a style element, which the page's policy would refuse.
      parent: host.current?.attachShadow({ mode: "open" }),
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        history(),
        bracketMatching(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        language,
        theme,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The scenario as TOML", tabindex: "0" }),
        EditorView.updateListener.of(
          (update) => update.docChanged && draft.write(update.state.doc.toString(), edit),
        ),
        EditorView.domEventObservers({
          blur: () => {
            edit = Symbol();
          },
        }),
      ],
    });
    editor.current = view;
    const stops = [effect(() => follow(view, draft.text.value)), effect(() => mark(view, draft))];
    return () => {
      for (const stop of stops) stop();
      view.destroy();
    };
  }, [draft]);
  useLayoutEffect(() => {
    const verdict = draft.verdict.value;
    const at = isShown && verdict?.kind === "invalid" && verdict.span?.[0];
    if (at) editor.current?.dispatch({ effects: EditorView.scrollIntoView(at, { y: "center" }) });
  }, [isShown]);
  return <div ref={host} class="editor" />;
}

/** Takes over a change that was made elsewhere, as one small edit that can be undone. */
function follow(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let from = 0;
  while (old[from] === text[from]) from++;
  let [to, end] = [old.length, text.length];
  while (to > from && end > from && old[to - 1] === text[end - 1]) [to, end] = [to - 1, end - 1];
  view.dispatch({ changes: { from, to, insert: text.slice(from, end) } });
}

function mark(view: EditorView, draft: Draft): void {
  const verdict = draft.verdict.value;
  if (verdict?.text !== view.state.doc.toString()) return;
  const marks: Diagnostic[] =
    verdict.kind === "invalid" && verdict.span
      ? [{ from: verdict.span[0], to: verdict.span[1], severity: "error", message: verdict.message }]
      : [];
  view.dispatch(setDiagnostics(view.state, marks));
}
