/** The lab's commands, each a small form over the report that it gives. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { gameInfo } from "../engine/catalog";
import type { Field, Question, ReportFiles } from "../engine/protocol";
import { NumberInput, numberIn } from "../ui/number-input";
import type { RowAction } from "../ui/report-view";
import { Tabs } from "../ui/tabs";
import { Command } from "./command";
import type { Draft } from "./draft";
import { gravestFirst, outcomeWords } from "./outcomes";
import { Reference } from "./reference";

export function Lab({ draft }: { draft: Draft }): JSX.Element {
  const tab = useSignal("Report");
  const plain = (name: "report" | "simulate" | "solve", action: string, about: string): JSX.Element => (
    <Command draft={draft} name={name} action={action} about={about} question={() => name}>
      {name === "simulate" && hasFights(draft) && <EachFight />}
    </Command>
  );
  return (
    <section class="lab card" aria-label="The lab">
      <Tabs
        label="What to ask"
        selected={tab}
        panels={{
          Report: plain(
            "report",
            "Make the report",
            "Does skill matter? Where is it lost? What is each ability worth, and which numbers matter?",
          ),
          Compare: <Compare draft={draft} />,
          Sweep: <Sweep draft={draft} />,
          Tune: <Tune draft={draft} />,
          ...(gameInfo(draft.game)?.has_builder && { Improve: <Improve draft={draft} /> }),
          Simulate: plain("simulate", "Simulate", "Play many games with a bot, and count how they go."),
          Solve: plain(
            "solve",
            "Solve",
            "Try every move and every throw, for the exact chance and how to play for it.",
          ),
          Reference: tab.value === "Reference" && <Reference game={draft.game} />,
        }}
      />
    </section>
  );
}

function hasFights(draft: Draft): boolean {
  return (draft.tree.value?.fights?.length ?? 0) > 1;
}

function EachFight(): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" name="each-fight" /> Each fight on its own
    </label>
  );
}

function Improve({ draft }: { draft: Draft }): JSX.Element {
  const apply = ({ advised }: ReportFiles): JSX.Element | undefined =>
    advised === null ? undefined : (
      <button
        type="button"
        class="primary"
        onClick={() => draft.import(advised, "The party now has these tactics.")}
      >
        Give the party these tactics
      </button>
    );
  return (
    <Command
      draft={draft}
      name="improve"
      action="Find better tactics"
      about="Search for the few changes to the party's tactics that win more, and see what each is worth."
      question={() => "improve"}
      hasOwnPlayer
      followUp={apply}
    />
  );
}

function Compare({ draft }: { draft: Draft }): JSX.Element {
  const { before, pinned } = draft.work.current.value;
  const wanted = useSignal("before");
  const name =
    before === undefined || (pinned !== undefined && wanted.value === "pinned") ? "pinned" : "before";
  const text = name === "pinned" ? pinned : before;
  const pin = async (): Promise<void> => {
    await draft.commitAll();
    if (!draft.version.value) return;
    draft.work.change({ pinned: draft.text.value });
    wanted.value = "pinned";
  };
  const isPinned = pinned === draft.text.value && !draft.pending.value;
  const option = (value: string, label: string, version: string | undefined): JSX.Element => (
    <label class="switch">
      <input
        type="radio"
        name="baseline"
        disabled={version === undefined}
        checked={name === value && version !== undefined}
        onChange={() => (wanted.value = value)}
      />
      {label}
    </label>
  );
  return (
    <Command
      draft={draft}
      name="compare"
      action="Compare"
      about={
        text === undefined
          ? "Change something, or pin this version, and there will be two to compare."
          : "What did your change do? Both versions play on the same dice."
      }
      dependsOn={text}
      question={text === undefined ? undefined : () => ({ compare: { name: `${name}.toml`, text } })}
    >
      {option("before", "With the version before", before)}
      {option("pinned", "With the pinned one", pinned)}
      <button type="button" disabled={draft.verdict.value?.kind !== "valid" || isPinned} onClick={pin}>
        {isPinned ? "This version is pinned" : "Pin this version"}
      </button>
      <OutcomeSelect draft={draft} />
    </Command>
  );
}

/** Stats, with the enemies' first: those are what a designer most often asks about. */
function statsOf(draft: Draft): Field[] {
  const stats = draft.lastValid.value?.fields.filter((field) => field.step !== null) ?? [];
  const isFoe = ({ path }: Field): number => Number(path[0] === "enemies" || path[0] === "boss");
  return stats.toSorted((a, b) => isFoe(b) - isFoe(a));
}

function Sweep({ draft }: { draft: Draft }): JSX.Element {
  const span = (form: FormData, axis: string): string | null => {
    const key = form.get(`${axis}-key`);
    const [from, to, step] = ["from", "to", "step"].map((part) => numberIn(form, `${axis}-${part}`));
    return key ? `${key}=${from}..${to}:${step}` : null;
  };
  const question = (form: FormData): Question => ({
    sweep: { first: span(form, "first") ?? "", second: span(form, "second") },
  });
  const stats = statsOf(draft);
  return (
    <Command
      draft={draft}
      name="sweep"
      action="Draw the chart"
      about="Chart an outcome over the values of one number, or of two."
      question={question}
    >
      <Axis name="first" label="Number" fields={stats} usual={stats[0]} />
      <Axis name="second" label="Second number" fields={stats} />
      <OutcomeSelect draft={draft} />
      {hasFights(draft) && <EachFight />}
    </Command>
  );
}

function Axis({
  name,
  label,
  fields,
  usual,
}: {
  name: string;
  label: string;
  fields: Field[];
  usual?: Field;
}): JSX.Element {
  const picked = useSignal("");
  const field = fields.find(({ key }) => key === picked.value) ?? usual;
  return (
    <fieldset class="row axis-fields" aria-label={label}>
      <label class="grow">
        {label}
        <select
          name={`${name}-key`}
          value={field?.key ?? ""}
          onChange={(event) => (picked.value = event.currentTarget.value)}
        >
          {!usual && <option value="">none</option>}
          {fields.map(({ key }) => (
            <option key={key}>{key}</option>
          ))}
        </select>
      </label>
      {field &&
        Object.entries(rangeAround(field)).map(([part, value]) => (
          <label key={`${field.key} ${part}`}>
            {part}
            <NumberInput required name={`${name}-${part}`} defaultValue={value} />
          </label>
        ))}
    </fieldset>
  );
}

/** About nine values, from half the present one to half as much again. */
function rangeAround({ value, min, max, step: smallest, decimals }: Field): Record<string, number> {
  const unit = smallest ?? 1;
  const step = unit * Math.max(1, Math.round(Math.abs(value) / 8 / unit));
  const reach = (room: number): number => step * Math.min(4, Math.floor(room / step));
  const tidy = (number: number): number => Number(number.toFixed(decimals));
  return {
    from: tidy(value - reach(value - min)),
    to: tidy(value + reach(max - value)),
    step: tidy(step),
  };
}

function OutcomeSelect({ draft, onPick }: { draft: Draft; onPick?: (name: string) => void }): JSX.Element {
  return (
    <label>
      Outcome
      <select name="outcome" onChange={(event) => onPick?.(event.currentTarget.value)}>
        {gravestFirst(draft.lastValid.value?.outcomes ?? []).map(({ name }) => (
          <option key={name} value={name}>
            {outcomeWords(name)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Tune({ draft }: { draft: Draft }): JSX.Element {
  const outcome = useSignal("win");
  const isPercent =
    draft.lastValid.value?.outcomes.find(({ name }) => name === outcome.value)?.is_percent ?? true;
  const question = (form: FormData): Question => ({
    tune: {
      target: `${numberIn(form, "target")}${isPercent ? "%" : ""}`,
      keys: form.getAll("key").map(String).filter(Boolean),
    },
  });
  // A party that is built has tactics of its own, and best play for it takes long to find.
  const usual = gameInfo(draft.game)?.has_builder ? ["default", "best"] : ["best", "default"];
  const players = draft.asksForBestPlay.value ? usual : ["default"];
  return (
    <Command
      draft={draft}
      name="tune"
      action="Find the changes"
      about="Name the figure you want, and get the smallest change to each number that gives it. That figure is then framed above."
      question={question}
      hasOwnPlayer
      onStart={({ policy = "", outcome = "win" }) => (draft.aim.value = { policy, outcome })}
      rowActions={(report) => changesOf(draft, report)}
    >
      <label>
        Player
        <select name="policy">
          {players.map((policy) => (
            <option key={policy} value={policy}>
              {policy === "best" ? "skilled play" : "the game's bot"}
            </option>
          ))}
        </select>
      </label>
      <OutcomeSelect draft={draft} onPick={(name) => (outcome.value = name)} />
      <label>
        {isPercent ? "Target in %" : "Target"}
        <NumberInput
          key={isPercent}
          name="target"
          {...(isPercent && { min: 0, max: 100, defaultValue: 50 })}
          required
        />
      </label>
      <label class="grow">
        Number to change
        <select name="key">
          <option value="">try each one</option>
          {statsOf(draft).map(({ key }) => (
            <option key={key}>{key}</option>
          ))}
        </select>
      </label>
    </Command>
  );
}

function changesOf(draft: Draft, report: ReportFiles): RowAction[] {
  const { changes = [] }: { changes?: { key: string; to: number | null }[] } = JSON.parse(report.json);
  return changes.flatMap(({ key, to }) =>
    to === null
      ? []
      : { row: key, label: "Apply", title: `Apply ${key} = ${to}`, run: () => draft.set(key, to) },
  );
}
