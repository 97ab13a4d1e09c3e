import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Job } from "../engine/job";
import type { ReportFiles } from "../engine/protocol";
import { task } from "../engine/requests";
import { fileName } from "../keep/download";
import type { Game } from "../keep/work";
import { ReportDownloads, ReportView, Working } from "../ui/report-view";

export function Review({ work, onCancel }: { work: Game; onCancel: () => void }): JSX.Element {
  const section = useRef<HTMLElement>(null);
  const job = useMemo(() => new Job<ReportFiles>(), []);
  const state = job.state.value;
  useLayoutEffect(() => {
    void job.start(task(work.game, "review", { name: fileName(work.title, "jsonl"), record: work.text }));
    return () => job.cancel();
  }, [work.text]);
  useLayoutEffect(() => {
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView();
  }, [state.kind]);
  return (
    <section ref={section} class="review card" aria-labelledby="review" tabIndex={-1}>
      <h2 id="review">Luck and choices</h2>
      {state.kind === "running" && <Working progress={state.progress} onCancel={onCancel} />}
      {state.kind === "failed" && <p role="alert">{state.message}</p>}
      {state.kind === "done" && (
        <>
          <ReportView report={state.answer.view} />
          <ReportDownloads report={state.answer} title={`${work.title} review`} />
        </>
      )}
    </section>
  );
}
