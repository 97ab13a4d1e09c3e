import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Job } from "../engine/job";
import type { Flags, Question, ReportFiles } from "../engine/protocol";
import { task } from "../engine/requests";
import { poolSize } from "../engine/worker-pool";
import { fileName } from "../keep/download";
import { NumberInput, numberIn } from "../ui/number-input";
import { ReportDownloads, ReportView, type RowAction, Working } from "../ui/report-view";
import { capitalized } from "../ui/text";
import type { Draft } from "./draft";

interface Props {
  draft: Draft;
  name: string;
  action: string;
  about: string;
  /** Reads the form. Without it the command cannot run. */
  question: ((form: FormData) => Question) | undefined;
  /** What else the report is about, beside the scenario. */
  dependsOn?: string;
  /** Whether the command, or a field of its own, says who plays. */
  hasOwnPlayer?: boolean;
  onStart?: (method: Flags) => void;
  /** A button for some rows of the report's first table. */
  rowActions?: (report: ReportFiles) => RowAction[];
  followUp?: (report: ReportFiles) => ComponentChildren;
  children?: ComponentChildren;
}

/** Runs one command, and shows its report for as long as the scenario is the one that it is about. */
export function Command({
  draft,
  name,
  action,
  about,
  question,
  dependsOn,
  hasOwnPlayer,
  onStart,
  rowActions,
  followUp,
  children,
}: Props): JSX.Element {
  const job = useMemo(() => new Job<ReportFiles>(), []);
  const asked = useSignal<{ canonical: string; dependsOn?: string } | undefined>(undefined);
  const submitted = useSignal<FormData | undefined>(undefined);
  const isInvalid = draft.verdict.value?.kind === "invalid";
  const [state, version, { title }] = [job.state.value, draft.version.value, draft.work.current.value];
  const isStale =
    !!asked.value && (asked.value.canonical !== version?.canonical || asked.value.dependsOn !== dependsOn);
  useLayoutEffect(() => () => job.cancel(), []);
  useLayoutEffect(() => {
    if (job.state.value.kind === "running") job.cancel();
  }, [draft.lastValid.value?.canonical, dependsOn, isInvalid]);

  const start = (form: FormData): void => {
    if (!version || !question) return;
    const number = (name: string): number | undefined => numberIn(form, name);
    const method: Flags = {
      policy: String(form.get("policy") ?? "") || undefined,
      outcome: String(form.get("outcome") ?? "").replace(/^win$/, "") || undefined,
      games: number("games"),
      max_states: number("max-states"),
      effort: number("effort"),
    };
    const given = { name: fileName(title, "toml"), text: version.text, seed: number("seed") ?? 0, method };
    asked.value = { canonical: version.canonical, dependsOn };
    onStart?.(method);
    void job.start(
      task(draft.game, "study", { ...given, question: question(form), each_fight: form.has("each-fight") }),
      name === "solve" ? 1 : poolSize(),
    );
  };
  // The click that submits the form also commits a field, so the command waits for that change.
  useLayoutEffect(() => {
    if (!submitted.value || !(version || isInvalid)) return;
    start(submitted.value);
    submitted.value = undefined;
  }, [submitted.value, version, isInvalid]);
  return (
    <>
      <form
        class="command"
        onSubmit={(event) => {
          event.preventDefault();
          void draft.commitAll();
          submitted.value = new FormData(event.currentTarget);
        }}
      >
        <p>{about}</p>
        {children && <div class="row">{children}</div>}
        <button type="submit" class="primary" disabled={!question || isInvalid}>
          {action}
        </button>
        <Options policies={hasOwnPlayer ? [] : (draft.lastValid.value?.policies ?? [])} />
      </form>
      <p role="status" class={isStale ? "small stale" : "unseen"}>
        {isStale
          ? "The scenario has changed since you asked. Run it again."
          : state.kind === "done" && "It is ready."}
      </p>
      {state.kind === "running" && <Working {...state} onCancel={() => job.cancel()} />}
      {state.kind === "failed" && !isStale && (
        <p class="bad" role="alert">
          {capitalized(state.message)}
        </p>
      )}
      {state.kind === "done" && !isStale && (
        <>
          <ReportView report={state.answer.view} rowActions={rowActions?.(state.answer)} />
          {followUp?.(state.answer)}
          <ReportDownloads report={state.answer} title={`${title} ${name}`} />
        </>
      )}
    </>
  );
}

const NUMBER_OPTIONS = [
  { name: "games", label: "Games", min: 1, max: 1e12, isWhole: true },
  { name: "effort", label: "Effort", min: 0.01, max: 1000, isWhole: false },
  { name: "max-states", label: "Most states", min: 1, max: 1e12, isWhole: true },
  { name: "seed", label: "Seed", min: 0, max: Number.MAX_SAFE_INTEGER, isWhole: true },
];

/** Reports name these by their labels, which crates/rpg-web/src/wording.rs has too. */
function Options({ policies }: { policies: string[] }): JSX.Element {
  return (
    <details>
      <summary>Options</summary>
      <div class="row">
        {policies.length > 0 && (
          <label>
            Player
            <select name="policy">
              <option value="">usual</option>
              {policies.map((policy) => (
                <option key={policy}>{policy}</option>
              ))}
            </select>
          </label>
        )}
        {NUMBER_OPTIONS.map(({ label, ...input }) => (
          <label key={label}>
            {label}
            <NumberInput {...input} placeholder="usual" />
          </label>
        ))}
      </div>
    </details>
  );
}
