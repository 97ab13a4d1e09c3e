import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SoFar } from "../engine/job";
import type { ReportFiles, ReportHtml } from "../engine/protocol";
import { download, fileName } from "../keep/download";
import { capitalized } from "./text";

/** A report is a small part of this page, and takes its colours. */
const EMBEDDED = `
  .report { --panel: var(--sunken); --rule: var(--line); font-size: 0.95rem; }
  .report.report h2 { font-size: 1.05rem; }
  .report button {
    padding: 0.3rem 0.6rem;
    border: 2px solid var(--edge);
    border-radius: 6px;
    background: var(--gold);
    color: var(--night);
    font: inherit;
    font-weight: 600;
    cursor: pointer;
  }
  @media (width < 36rem) {
    .report .bar { display: none; }
    .report.report :is(th, td) { min-width: 0; padding-right: 0.35rem; }
    .report.report td:first-child:not(.number) { min-width: 4rem; }
  }`;

/** A button at the end of the first row that starts with `row`, or else below the report. */
export interface RowAction {
  row: string;
  label: string;
  /** What it does, in full. */
  title: string;
  run: () => void;
}

function addButton(root: ShadowRoot, { row, label, title, run }: RowAction): void {
  const found = [...root.querySelectorAll("tr")].find(({ cells }) => cells[0]?.textContent === row);
  const button = Object.assign(document.createElement("button"), {
    textContent: label,
    ariaLabel: title,
    onclick: run,
  });
  if (found) found.insertCell().append(button);
  else root.querySelector(".report")?.append(Object.assign(button, { textContent: title }));
}

/** A report as the engine draws it. The engine escapes users' text, and the page's policy runs none of it. */
export function ReportView({
  report,
  rowActions,
}: {
  report: ReportHtml;
  rowActions?: RowAction[];
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (!root) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(report.stylesheet + EMBEDDED);
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = report.fragment;
    for (const action of rowActions ?? []) addButton(root, action);
  }, [report]);
  return <div ref={host} class="report" />;
}

export function ReportDownloads({ report, title }: { report: ReportFiles; title: string }): JSX.Element {
  const { html, text, json, csv } = report;
  return (
    <fieldset class="row downloads">
      <legend>Download as</legend>
      {Object.entries({ html, txt: text, json, csv }).map(
        ([extension, content]) =>
          content && (
            <button
              type="button"
              key={extension}
              onClick={() => download(fileName(title, extension), content)}
            >
              {extension.toUpperCase()}
            </button>
          ),
      )}
    </fieldset>
  );
}

export function Working({
  progress,
  opening,
  rows,
  onCancel,
}: SoFar & { onCancel: () => void }): JSX.Element {
  const { unit, done, total } = progress ?? {};
  const counts = [done, total].flatMap((count) => count?.toLocaleString("en") ?? []).join(" of ");
  return (
    <>
      <div class="working">
        <label class="grow">
          {unit ? `${capitalized(unit)}: ${counts}` : "Working…"}
          <progress key={total} {...(total ? { value: done, max: total } : {})} />
        </label>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
      {opening && <ReportView report={opening} />}
      {rows && (
        <ul class="so-far" aria-label="Found so far">
          {rows.map((row) => (
            <li key={row}>{row}</li>
          ))}
        </ul>
      )}
    </>
  );
}
