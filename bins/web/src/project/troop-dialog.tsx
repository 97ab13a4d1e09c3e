import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Icon } from "../art/icon";
import { messageOf, sharedEngine } from "../engine/engine";
import { Job } from "../engine/job";
import type { ReportFiles } from "../engine/protocol";
import { task } from "../engine/requests";
import { poolSize } from "../engine/worker-pool";
import { fileName } from "../keep/download";
import { navigate, type Setup } from "../router";
import { Dialog } from "../ui/dialog";
import { ReportDownloads, ReportView, Working } from "../ui/report-view";
import type { Survey } from "./survey";

interface Props {
  survey: Survey;
  troop: string;
  level: number;
  onClose: () => void;
}

/** One troop against the party at one level: how it goes, and the ways to play and to change it. */
export function TroopDialog({ survey: { project, policy }, troop, level, onClose }: Props): JSX.Element {
  const title = `${troop} at level ${level}`;
  const setup = useSignal<Setup | undefined>(undefined);
  const job = useMemo(() => new Job<ReportFiles>(), []);
  const ask = (question: "simulate" | "report", text = setup.value?.text ?? ""): void => {
    const method = question === "simulate" ? { policy, games: 1_000 } : {};
    const study = { name: fileName(title, "toml"), text, seed: 0, question, method, each_fight: false };
    void job.start(task(project.game, "study", study), question === "report" ? poolSize() : 1);
  };
  useLayoutEffect(() => {
    let isOpen = true;
    sharedEngine.ask(task(project.game, "one_fight", { text: project.text, fight: troop, level })).then(
      (text) => {
        setup.value = { game: project.game, title, text };
        if (isOpen) ask("simulate", text);
      },
      (error) => (job.state.value = { kind: "failed", message: messageOf(error) }),
    );
    return () => {
      isOpen = false;
      job.cancel();
    };
  }, []);
  const state = job.state.value;
  return (
    <Dialog title={title} isWide onClose={onClose}>
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={!setup.value}
          onClick={() => navigate("#/play", setup.value)}
        >
          <Icon name="play" /> Play it
        </button>
        <button type="button" disabled={!setup.value} onClick={() => ask("report")}>
          <Icon name="chart" /> Full report
        </button>
        <button type="button" disabled={!setup.value} onClick={() => navigate("#/design", setup.value)}>
          <Icon name="edit" /> Tune a copy
        </button>
      </div>
      {state.kind === "running" && <Working {...state} onCancel={() => job.cancel()} />}
      {state.kind === "failed" && (
        <p class="bad" role="alert">
          {state.message}
        </p>
      )}
      {state.kind === "done" && (
        <>
          <ReportView report={state.answer.view} />
          <ReportDownloads report={state.answer} title={title} />
        </>
      )}
    </Dialog>
  );
}
