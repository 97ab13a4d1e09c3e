//! The flow of an event: its branches, its messages and the common events that it calls.

use super::json::Json;
use super::names::plain;
use super::project::List;
use super::translator::{Fill, LeftOut, Translator};
use toml::Table;

/// These keep a script within the limits of a scenario.
const MAX_STEPS: usize = 700_000;
const MAX_BYTES: usize = 60_000;
const MAX_DEPTH: usize = 24;
const MAX_MESSAGE: usize = 240;

/// What an event runs in.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// A common event may run against any troop.
    troop_size: Option<usize>,
    /// Whether its messages go into the log.
    speaks: bool,
    depth: usize,
}

impl Context {
    pub(super) fn of_troop(size: usize, speaks: bool) -> Self {
        Self { troop_size: Some(size), speaks, depth: 0 }
    }

    /// The enemy with this index from 0, unless the troop is known to be smaller.
    pub(super) fn enemy(self, index: usize) -> Option<String> {
        (index < self.troop_size.unwrap_or(100)).then(|| format!("enemy({})", index + 1))
    }

    /// The test that there is such an enemy, where that is not known.
    pub(super) fn enemy_exists(self, index: usize) -> Option<String> {
        (self.troop_size.is_none() && index > 0).then(|| format!("troop > {index}"))
    }
}

/// Translated commands.
#[derive(Clone, Default)]
pub(super) struct Block {
    pub(super) lines: Vec<String>,
    /// It does more than speak.
    pub(super) has_effect: bool,
    pub(super) reads_last_target: bool,
    /// At least as many as the scenario's check counts.
    pub(super) steps: usize,
    /// How deep its branches and calls go.
    depth: usize,
    pub(super) left_out: LeftOut,
}

/// A call of the script that a common event has become.
pub(super) type CommonEvent = Block;

impl Block {
    pub(super) fn fits(&self) -> bool {
        self.steps <= MAX_STEPS
            && self.depth <= 2 * MAX_DEPTH
            && self.lines.iter().map(|line| line.len() + 1).sum::<usize>() <= MAX_BYTES
    }

    pub(super) fn add(&mut self, statement: String, steps: usize) {
        self.lines.push(statement);
        self.steps += steps;
        self.has_effect = true;
    }

    fn append(&mut self, mut other: Self) {
        self.lines.append(&mut other.lines);
        self.left_out.append(&mut other.left_out);
        self.steps = self.steps.saturating_add(other.steps);
        self.depth = self.depth.max(other.depth);
        self.has_effect |= other.has_effect;
        self.reads_last_target |= other.reads_last_target;
    }

    fn matters(&self) -> bool {
        self.has_effect || !self.left_out.is_empty()
    }

    /// The `doubts` about its test count only if anything depends on it.
    pub(super) fn add_branch(&mut self, test: &str, doubts: LeftOut, then: Self, otherwise: Self) {
        if then.matters() || otherwise.matters() {
            self.left_out.extend(doubts);
        }
        let is_empty = then.lines.is_empty() && otherwise.lines.is_empty();
        let has_else = !otherwise.lines.is_empty();
        for (opening, mut block) in
            [(Some(format!("if {test} {{")), then), (has_else.then(|| "} else {".into()), otherwise)]
        {
            self.lines.extend(opening.filter(|_| !is_empty));
            block.lines.iter_mut().for_each(|line| line.insert_str(0, "    "));
            block.depth += 1;
            self.append(block);
        }
        if !is_empty {
            self.lines.push("}".into());
            self.steps += if test.contains("actor_") || test.contains("sum(") { 4_000 } else { 100 };
        }
    }
}

/// A command, and the commands that are indented below it.
struct Step<'a, 'p> {
    code: usize,
    parameters: Json<'p>,
    inner: &'a [Json<'p>],
}

fn steps<'a, 'p>(mut commands: &'a [Json<'p>]) -> impl Iterator<Item = Step<'a, 'p>> {
    std::iter::from_fn(move || {
        let (first, rest) = commands.split_first()?;
        let inner;
        (inner, commands) = rest
            .split_at(rest.iter().take_while(|it| it.get("indent").id() > first.get("indent").id()).count());
        Some(Step { code: first.get("code").id(), parameters: first.get("parameters"), inner })
    })
}

impl<'p> Translator<'p> {
    pub(super) fn event(&mut self, list: Json<'p>, context: Context) -> Block {
        self.block(&Vec::from_iter(list.items()), context)
    }

    fn block(&mut self, commands: &[Json<'p>], context: Context) -> Block {
        let (mut block, inner) = (Block::default(), Context { depth: context.depth + 1, ..context });
        if context.depth > MAX_DEPTH {
            block.left_out.push("commands that are nested too deep".into());
            return block;
        }
        let mut steps = steps(commands).peekable();
        while let Some(step) = steps.next() {
            match step.code {
                101 => {
                    let lines = std::iter::from_fn(|| steps.next_if(|it| it.code == 401))
                        .map(|it| it.parameters.at(0).text());
                    let message =
                        String::from_iter(plain(&Vec::from_iter(lines).join(" ")).chars().take(MAX_MESSAGE));
                    block.lines.extend(
                        (context.speaks && !message.is_empty()).then(|| format!("say \"{message}\"")),
                    );
                    block.steps += 1;
                }
                102 => {
                    let answers = Vec::from_iter(std::iter::from_fn(|| {
                        steps.next_if(|it| matches!(it.code, 402 | 403))
                    }));
                    let answers =
                        Vec::from_iter(answers.iter().map(|answer| self.block(answer.inner, inner)));
                    block.left_out.extend(
                        answers
                            .iter()
                            .any(Block::matters)
                            .then(|| "a choice, of which the first answer is taken".into()),
                    );
                    answers.into_iter().take(1).for_each(|first| block.append(first));
                }
                111 => {
                    let (then, mut doubts) = (self.block(step.inner, inner), LeftOut::new());
                    let otherwise = steps.next_if(|it| it.code == 411).map(|it| self.block(it.inner, inner));
                    let test = self.condition(step.parameters, context, &mut doubts);
                    block.add_branch(&test, doubts, then, otherwise.unwrap_or_default());
                }
                112 => {
                    let body = self.block(step.inner, inner);
                    block.left_out.extend(body.matters().then(|| "a loop, which is run once".into()));
                    block.append(body);
                }
                115 => block.add("return".into(), 1),
                117 => block.append(self.common_event(step.parameters.at(0).id(), inner)),
                119 => block.left_out.push("a jump to a label".into()),
                code => self.command(code, step.parameters, context, &mut block),
            }
        }
        block
    }

    fn common_event(&mut self, id: usize, caller: Context) -> CommonEvent {
        let Some(event) = self.project.entry(List::CommonEvents, id) else { return Block::default() };
        let left_out = |what: String| Block { left_out: vec![what], ..Block::default() };
        match self.common_events.get(&id) {
            Some(Some(known)) => return known.clone(),
            Some(None) => return left_out(format!("a call of common event {id} from within itself")),
            None => self.common_events.insert(id, None),
        };
        let context = |speaks| Context { troop_size: None, speaks, depth: caller.depth };
        let body = [true, false]
            .into_iter()
            .map(|speaks| self.event(event.get("list"), context(speaks)))
            .find(Block::fits);
        let mut call = body.unwrap_or_else(|| left_out("commands that are too many".into()));
        call.left_out.sort();
        call.left_out.dedup();
        for what in call.left_out.iter_mut().filter(|what| !what.contains(" common event ")) {
            *what = format!("{what}, in common event {id}");
        }
        if !call.lines.is_empty() {
            let name = format!("common_event_{id}");
            self.scripts.set_script(&name, &std::mem::replace(&mut call.lines, vec![name.clone()]));
            call.depth += 1;
        }
        self.common_events.insert(id, Some(call.clone()));
        call
    }

    /// Those of a skill run after it, whether it has hit or not.
    pub(super) fn write_common_events(&mut self, ids: &[usize], ability: &mut Table, left_out: &mut LeftOut) {
        // MV keeps only the last that was asked for.
        let ids = &ids[if self.project.is_mv() { ids.len().saturating_sub(1) } else { 0 }..];
        let mut all = Block::default();
        ids.iter().for_each(|&id| {
            all.append(self.common_event(id, Context { troop_size: None, speaks: true, depth: 0 }))
        });
        if !all.fits() {
            return left_out.push("its common events, which are too long".into());
        }
        left_out.append(&mut all.left_out);
        if all.reads_last_target {
            self.shared.set("remembers_targets", 1);
        }
        if !all.lines.is_empty() {
            ability.set("last", format!("if party && enemies {{ {} }}", all.lines.join("; ")));
        }
    }
}
