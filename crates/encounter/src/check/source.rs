//! A compiled text, where it came from, and what it mentions.

use crate::arithmetic::Assignment;
use crate::code::FieldId;
use crate::scenario::Owner;
use crate::syntax::{Span, SyntaxError};
use rpg_core::scenario::ScenarioError;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

pub(super) const MAX_STEPS: u64 = 1_000_000;
/// Play recurses this deep, which the smallest stacks can hold.
pub(super) const MAX_DEPTH: usize = 512;

pub(super) fn too_long() -> String {
    "may take over a million steps, with all names expanded and each loop at its longest".into()
}

pub(super) fn too_deep() -> String {
    format!("is nested more than {MAX_DEPTH} deep, with all names expanded")
}

/// A text of the scenario, and its key.
#[derive(Clone, Debug)]
pub(crate) struct Source<'s> {
    pub(super) owner: Owner,
    pub(super) field: &'s str,
    pub(super) text: &'s str,
}

impl Source<'_> {
    pub(super) fn refuse(&self, problem: impl Into<String>) -> ScenarioError {
        self.owner.refuse(self.field, problem)
    }

    pub(super) fn refuse_at(&self, span: &Span, problem: impl Into<String>) -> ScenarioError {
        self.refuse(problem).in_text(self.text, span.clone())
    }

    pub(super) fn refuse_syntax(&self, error: SyntaxError) -> ScenarioError {
        self.refuse_at(&error.span, error.problem)
    }
}

/// What is known, before play, of a fighter that a text names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Actor,
    Target,
    /// One who stood when a loop came to it.
    Standing,
    /// It may have fallen long ago.
    Anyone,
    /// The same, on the side of the enemies.
    AnyEnemy,
}

/// How much of the round's number a formula needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RoundUse {
    /// It is compared with a number that is at most this.
    UpTo(u32),
    /// Its remainder by this.
    Every(u32),
    Whole,
}

/// Something in a text that matters beyond that text. Entries are those of the [`Roster`](crate::scenario::Roster).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mention {
    Dice,
    Aggregate,
    Fighter(Role),
    Source,
    Round(RoundUse),
    Value(Option<Role>, usize),
    /// The modifiers of this value apply.
    Modified(usize),
    Read(Role, FieldId),
    Write(Role, FieldId, Assignment),
    WriteShared(usize),
    Give {
        status: usize,
        is_timed: bool,
    },
    Summon(usize),
    Transform(Role, usize),
    Force(usize),
    Flee,
}

/// Where a [`Mention`] is first made, and how often it may run.
#[derive(Clone, Debug)]
pub(crate) struct Site<'s> {
    pub(crate) mention: Mention,
    /// Whether it is within `lowest`, `highest` or `sum`, where `b` is each of a group in turn.
    pub(crate) is_aggregated: bool,
    /// The named script that it stands in, if any.
    pub(super) script: Option<Source<'s>>,
    pub(super) span: Span,
    pub(super) times: u64,
}

/// What the checks need to know of a text, with its named scripts expanded but not its values.
#[derive(Debug, Default)]
pub(super) struct Outline<'s> {
    pub(super) steps: u64,
    pub(super) depth: usize,
    pub(super) sites: Vec<Site<'s>>,
}

/// A formula or a script. Equal texts share their code and their outline.
#[derive(Debug)]
pub(crate) struct Compiled<'s, T> {
    pub(super) source: Source<'s>,
    pub(crate) code: Arc<T>,
    pub(super) outline: Rc<Outline<'s>>,
    /// The most steps that it may take with its values expanded, over all who run it.
    pub(crate) steps: Cell<u64>,
}

impl<'s, T> Compiled<'s, T> {
    /// The same code, as found at another key.
    pub(super) fn at(&self, source: Source<'s>) -> Self {
        Self { source, code: Arc::clone(&self.code), outline: Rc::clone(&self.outline), steps: Cell::new(0) }
    }

    pub(crate) fn text(&self) -> &'s str {
        self.source.text
    }

    pub(crate) fn sites(&self) -> &[Site<'s>] {
        &self.outline.sites
    }

    pub(crate) fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.sites().iter().map(|site| site.mention)
    }
}
