//! Reads `scripts`, refuses those that reach themselves, and finds those that change nothing.

use super::names::{Meaning, Names, reserved};
use super::source::{MAX_DEPTH, Source, too_deep};
use crate::scenario::{Checked, Owner, Scenario};
use crate::syntax::{Block, Form, Statement, Word, parse_formula, parse_script, parse_signature};

/// The statements that take arguments. Any other call is a formula.
pub(super) const COMMANDS: [&str; 14] = [
    "damage",
    "heal",
    "revive",
    "kill",
    "give",
    "cure",
    "summon",
    "appear",
    "flee",
    "transform",
    "force",
    "interrupt",
    "trigger",
    "redirect",
];
/// The statements that are one word.
pub(super) const WORD_COMMANDS: [&str; 5] = ["again", "cancel", "win_fight", "lose_fight", "return"];

/// An entry of `scripts`.
pub(super) struct NamedScript<'s> {
    pub(super) source: Source<'s>,
    /// `None` if its key has no brackets. It then sees its caller's variables, and gives no result.
    pub(super) parameters: Option<Vec<&'s str>>,
    pub(super) block: Block<'s>,
    /// It changes only its own variables, so a formula may call it.
    pub(super) is_pure: bool,
}

pub(super) fn named_scripts<'s>(scenario: &'s Scenario, names: &Names<'_>) -> Checked<Vec<NamedScript<'s>>> {
    let owner = Owner::table("scripts");
    let parsed = scenario
        .scripts
        .iter()
        .map(|(field, text)| parse(Source { owner: owner.clone(), field, text }, names));
    let mut scripts: Vec<_> = parsed.collect::<Checked<_>>()?;
    let mut search = Search { visits: vec![Visit::New; scripts.len()], scripts: &mut scripts, names };
    (0..search.visits.len()).try_for_each(|script| search.visit(script, 0))?;
    Ok(scripts)
}

fn parse<'s>(source: Source<'s>, names: &Names<'_>) -> Checked<NamedScript<'s>> {
    let signature = parse_signature(source.field).map_err(|error| source.refuse(error.problem))?;
    let parameters: Option<Vec<_>> = signature.parameters.map(|all| all.iter().map(|it| it.text).collect());
    for (index, name) in parameters.iter().flatten().enumerate() {
        let is_repeated = parameters.iter().flatten().take(index).any(|earlier| earlier == name);
        if let Some(problem) = reserved(name).or(is_repeated.then(|| format!("has two parameters `{name}`")))
        {
            return Err(source.refuse(problem));
        }
    }
    let is_script = |word: &Word<'_>| matches!(names.get(word.text), Some(Meaning::Script(_)));
    let formula = parse_formula(source.text);
    // With brackets, a script may be just the formula that it gives.
    let block = match (formula, parse_script(source.text)) {
        (Ok(formula), block) if parameters.is_some() => match (&formula.form, block) {
            (Form::Call(call), Ok(block)) if COMMANDS.contains(&call.name.text) && !is_script(&call.name) => {
                block
            }
            (Form::Name(word), Ok(block)) if WORD_COMMANDS.contains(&word.text) || is_script(word) => block,
            _ => vec![Statement::Return(formula)],
        },
        (Err(error), Err(other)) if parameters.is_some() && error.span.start > other.span.start => {
            return Err(source.refuse_syntax(error));
        }
        (_, block) => block.map_err(|error| source.refuse_syntax(error))?,
    };
    Ok(NamedScript { source, parameters, block, is_pure: true })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Done,
}

/// A depth-first search of the calls between scripts.
struct Search<'a, 's> {
    scripts: &'a mut [NamedScript<'s>],
    names: &'a Names<'a>,
    visits: Vec<Visit>,
}

impl<'s> Search<'_, 's> {
    fn visit(&mut self, script: usize, depth: usize) -> Checked<()> {
        if self.visits[script] == Visit::Done {
            return Ok(());
        }
        if depth > MAX_DEPTH {
            return Err(self.scripts[script].source.refuse(too_deep()));
        }
        self.visits[script] = Visit::Open;
        let (calls, mut is_pure) = survey(&self.scripts[script].block);
        for call in calls {
            let Some(Meaning::Script(callee)) = self.names.get(call.word.text) else { continue };
            // `heal(a, 2)` in a script `heal` without parameters is the command.
            if call.has_brackets && self.scripts[callee].parameters.is_none() {
                continue;
            }
            if self.visits[callee] == Visit::Open {
                let problem =
                    format!("the script `{}` reaches itself; use `repeat` for a loop", call.word.text);
                return Err(self.scripts[script].source.refuse_at(&call.word.span, problem));
            }
            self.visit(callee, depth + 1)?;
            is_pure &= self.scripts[callee].is_pure;
        }
        (self.visits[script], self.scripts[script].is_pure) = (Visit::Done, is_pure);
        Ok(())
    }
}

struct CallSite<'s> {
    word: Word<'s>,
    has_brackets: bool,
}

/// The calls in a block, and whether the block itself changes only its own variables.
fn survey<'s>(block: &[Statement<'s>]) -> (Vec<CallSite<'s>>, bool) {
    let (mut calls, mut own, mut is_pure) = (Vec::new(), Vec::new(), true);
    let mut visit = |statement: &Statement<'s>| {
        match statement {
            Statement::Let(name, _) => own.push(name.text),
            Statement::Assign(place, ..) => {
                is_pure &= matches!(&place.form, Form::Name(it) if own.contains(&it.text))
            }
            Statement::Word(word) => {
                is_pure &= word.text == "return";
                calls.push(CallSite { word: word.clone(), has_brackets: false });
            }
            Statement::Call(call) => {
                is_pure = false;
                calls.push(CallSite { word: call.name.clone(), has_brackets: true });
            }
            Statement::Say(_) => is_pure = false,
            _ => {}
        }
        for formula in statement.formulas() {
            formula.walk(&mut |formula| {
                if let Form::Call(call) = &formula.form {
                    calls.push(CallSite { word: call.name.clone(), has_brackets: true });
                }
            });
        }
    };
    block.iter().for_each(|statement| statement.walk(&mut visit));
    (calls, is_pure)
}
