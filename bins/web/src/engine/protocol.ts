// Generated from crates/rpg-web by `UPDATE_PROTOCOL=1 cargo test -p rpg-web --lib`. Do not edit.

/**
 * Each variant has the name of the request or task that it answers.
 */
export type Answer = { "to": "catalog", "answer": Array<GameInfo> } | { "to": "identify", "answer": Array<IdentifiedFile> } | { "to": "built_in", "answer": string } | { "to": "validate", "answer": Validation } | { "to": "set", "answer": string } | { "to": "edit", "answer": string } | { "to": "embed", "answer": LoadedScenario } | { "to": "preview_sheet", "answer": SheetPreview } | { "to": "import_sheet", "answer": LoadedScenario } | { "to": "read_monsters", "answer": PastedMonsters } | { "to": "open_project", "answer": OpenedProject } | { "to": "changes", "answer": Changes } | { "to": "one_fight", "answer": string } | { "to": "fight_odds", "answer": FightOdds } | { "to": "start", "answer": Frame } | { "to": "resume", "answer": Frame } | { "to": "act", "answer": Frame } | { "to": "help", "answer": Help } | { "to": "origin", "answer": Origin } | { "to": "hint", "answer": Hint } | { "to": "review", "answer": ReportFiles } | { "to": "odds", "answer": Headline } | { "to": "study", "answer": ReportFiles };

export type Article = { group: string, name: string, lines: Array<Line>, };

/**
 * Which of a scenario's questions, such as who plays, a new game asks.
 */
export type Asking = "nothing" | "unanswered" | "everything";

export type Change = { "set": unknown } | "remove" | { "insert": unknown } | { "move_to": number };

export type Changes = { first: Array<KeyChange>, total: number, };

export type Choice = { key: string,
/**
 * For a target, this is the name of its row.
 */
name: string, label: string, available: boolean,
/**
 * The submenu that it opens, or none if it is a move.
 */
menu: Menu | null, };

export type ColumnMatch = { key: string, required: boolean, column: number | null, };

/**
 * What a long report has found so far.
 */
export type EarlyPart = { "opening": ReportHtml } | { "row": string };

/**
 * A change to the scenario's tree, which is the one that its validation gives.
 */
export type Edit = { path: Array<PathPart>, change: Change, };

export type Field = { key: string,
/**
 * The parts of the key.
 */
path: Array<string>, value: number, min: number, max: number, step: number | null, decimals: number, };

export type FightOdds = {
/**
 * One for each level that was asked for.
 */
by_level: Array<Headline>,
/**
 * The rules that any of these figures leaves out.
 */
left_out: Array<string>, };

/**
 * The command line's flags. One that is left out takes the command's default.
 */
export type Flags = { policy?: string, outcome?: string, games?: number, max_states?: number, effort?: number, };

export type Frame = { status: string, panels: Array<Panel>, track: Track | null, order: Array<Turn>, phase: Phase, can_undo: boolean,
/**
 * What to add to the log.
 */
log: Array<Line>,
/**
 * What to add to the record.
 */
record: string, note: string | null, };

export type GameInfo = { name: string, about: string, scenarios: Array<ScenarioInfo>,
/**
 * The lists that a spreadsheet can supply.
 */
lists: Array<string>,
/**
 * Whether it can ask who plays.
 */
has_questions: boolean, has_undo: boolean, has_builder: boolean, };

/**
 * A game that accepts a scenario file, and what it loads.
 */
export type GameMatch = { game: string, loaded: LoadedScenario, };

export type Gauge = { label: string, value: number, max: number, vital: boolean, };

/**
 * The chance to win, in words and in numbers.
 */
export type Headline = { player: string, figure: string, basis: string,
/**
 * None if no game finished.
 */
win: number | null, win_low: number, win_high: number, exact: boolean, outcomes: Array<OutcomeFigure>, };

export type Help = { rules: Array<Line>, articles: Array<Article>, };

export type Hint = { view: ReportHtml,
/**
 * The index of a choice in each menu on the way to the advised move.
 */
path: Array<number> | null, };

export type IdentifiedFile = { "kind": "record", name: string, game: string, record: string, } | { "kind": "sheet", name: string, } | { "kind": "scenario", name: string, text: string, accepted_by: Array<GameMatch>, } | { "kind": "unreadable", name: string, reason: string, };

export type Input = { "answer": string } | { "choose": Array<number> } | "undo" | "step";

/**
 * A value that is missing is one that the key lacks on that side. A table or a list is empty text.
 */
export type KeyChange = { key: string, from: string | null, to: string | null, };

export type Line = { tone: Tone, words: string, };

/**
 * A scenario's text, which names no other file.
 */
export type LoadedScenario = { text: string, notes: Array<string>,
/**
 * The other files that were written into it.
 */
embedded: Array<string>, };

export type Menu = { question: string, choices: Array<Choice>, };

export type OpenedProject = {
/**
 * It may be empty.
 */
title: string, text: string, };

/**
 * The scenario and the seed that a record starts from.
 */
export type Origin = { text: string, seed: number, };

export type OutcomeFigure = { name: string, figure: string, interval: string, };

export type OutcomeInfo = { name: string, is_percent: boolean, };

export type Panel = { title: string, rows: Array<Row>,
/**
 * How many rows are left out.
 */
more: number,
/**
 * The fighters who were standing in the previous screen, and are no longer listed.
 */
departed: Array<string>, };

export type PastedMonsters = {
/**
 * The keys of each new entry, by its list and its name.
 */
entries: Record<string, Record<string, object>>, unread: Array<string>, };

export type PathPart = number | string;

export type Phase = { "kind": "asking", question: string, } | { "kind": "choosing", menu: Menu, } | { "kind": "watching" } | { "kind": "ended", result: Line, };

export type Question = "report" | "simulate" | "solve" | "improve" | { "compare": { name: string, text: string, } } | { "sweep": { first: string, second: string | null, } } | { "tune": { target: string, keys: Array<string>, } };

export type Reply = Answer | { error: string, };

/**
 * A report to show, and the content of each file that it downloads as.
 */
export type ReportFiles = { view: ReportHtml, html: string, text: string, json: string, csv: string | null,
/**
 * The scenario's text with the changes that it advises.
 */
advised: string | null, };

/**
 * A report as HTML to show inside the page.
 */
export type ReportHtml = { fragment: string, stylesheet: string, };

export type Request = "catalog" | "identify" | { "game": { name: string, task: Task, } };

export type Row = { name: string, gauges: Array<Gauge>, marks: Array<Line>, active: boolean, faded: boolean,
/**
 * Whether this fighter made the last move.
 */
acted: boolean,
/**
 * What the last move did to its vital gauge, such as "-18".
 */
change: Line | null, };

export type ScenarioInfo = { name: string, summary: string, };

/**
 * The top of a spreadsheet, and how its columns would be read.
 */
export type SheetPreview = { worksheets: Array<string>, worksheet: string | null, header: Array<string>, rows: Array<Array<string>>, fields: Array<ColumnMatch>, };

export type SheetRequest = { text: string, list: string, worksheet: string | null, encoding: string | null,
/**
 * As `--column` and `--fill` take them.
 */
columns: Array<string>, fills: Array<string>,
/**
 * Whether the rows join the list, in place of replacing it.
 */
adds: boolean, };

export type Study = {
/**
 * The file name that the scenario has when it is downloaded.
 */
name: string, text: string, seed: number, question: Question, method: Flags, each_fight: boolean, };

/**
 * A request to one game. A `text` is a scenario file, and a `record` is a record file.
 */
export type Task = { "built_in": { scenario: string, } } | { "validate": { text: string, } } | { "set": { text: string, setting: string, } } | { "edit": { text: string, edits: Array<Edit>, } } | { "embed": { text: string, } } | { "preview_sheet": SheetRequest } | { "import_sheet": SheetRequest } | { "read_monsters": { pasted: string, } } | { "open_project": Record<symbol, never> } | { "changes": { before: string, text: string, } } | { "one_fight": { text: string, fight: string, level: number, } } | { "fight_odds": { text: string, fight: string, levels: Array<number>, method: Flags, } } | { "start": { text: string, seed: number, asking: Asking, } } | { "resume": { record: string, } } | { "act": { input: Input, } } | { "help": Record<symbol, never> } | { "origin": { record: string, } } | { "hint": { record: string, } } | { "review": { name: string, record: string, } } | { "odds": { text: string, method: Flags, } } | { "study": Study };

export type Tone = "plain" | "heading" | "good" | "bad" | "notice" | "faint" | "story";

export type Track = { title: string, position: number, length: number, };

export type Turn = { name: string, active: boolean, done: boolean, };

export type Validation = { "kind": "valid",
/**
 * The scenario as TOML with every key. Layout and comments do not affect it.
 */
canonical: string, notes: Array<string>, fields: Array<Field>, omitted_fields: number, policies: Array<string>, outcomes: Array<OutcomeInfo>, luck: boolean | null,
/**
 * The same keys as `canonical`, for a game that has the builder.
 */
tree: unknown, } | { "kind": "invalid", message: string,
/**
 * In UTF-16 units, as JavaScript counts.
 */
span: [number, number] | null, };
