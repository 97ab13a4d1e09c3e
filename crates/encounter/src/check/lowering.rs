//! What is kept while one text is lowered: the names in scope, the limits, and what the text mentions.

use super::named_scripts::NamedScript;
use super::names::{Meaning, Names};
use super::source::{
    Compiled, MAX_DEPTH, MAX_STEPS, Mention, Outline, Role, Site, Source, too_deep, too_long,
};
use crate::code::{FieldId, Hook, LookupTable, Subject, Tag, TagSet, hook_variable};
use crate::scenario::Checked;
use crate::syntax::{Form, Formula, Span};
use indexmap::{IndexMap, IndexSet};
use rpg_core::scenario::ScenarioError;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

/// What a text is for, which settles the words that it may use and what some of them mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Purpose {
    pub(super) is_ability: bool,
    /// The hook that it runs at or reacts to.
    pub(super) hook: Option<Hook>,
    /// Who `source` is, in the texts of a status.
    pub(super) source: Option<Subject>,
    /// It is a modifier of a stat, and so reads all stats without theirs.
    pub(super) reads_bases: bool,
    /// It is an ability's formula for this value, whose modifiers must count once.
    pub(super) defines: Option<usize>,
}

/// What all texts of a scenario add to.
pub(crate) struct Interned {
    /// All that `say` can say.
    pub(crate) lines: IndexSet<String>,
    pub(crate) tags: IndexSet<String>,
    pub(crate) tag_sets: IndexSet<Vec<Tag>>,
    /// The abilities that anyone may be forced to use.
    pub(super) forced: BTreeSet<usize>,
    /// The entries that anyone may change into.
    pub(super) forms: BTreeSet<usize>,
    pub(crate) has_redirects: bool,
}

impl Interned {
    pub(super) fn new() -> Self {
        let (lines, tags, tag_sets) = (IndexSet::new(), IndexSet::new(), IndexSet::from([Vec::new()]));
        Self { lines, tags, tag_sets, forced: BTreeSet::new(), forms: BTreeSet::new(), has_redirects: false }
    }

    pub(super) fn tag(&mut self, names: &Names<'_>, tag: &str) -> Result<Tag, String> {
        names.check_tag(tag.trim()).map(|()| self.tags.insert_full(tag.trim().into()).0)
    }

    pub(super) fn tag_set(&mut self, mut tags: Vec<Tag>) -> TagSet {
        tags.sort_unstable();
        tags.dedup();
        TagSet(self.tag_sets.insert_full(tags).0 as u32)
    }
}

/// All that a text can refer to.
pub(super) struct Declarations<'s> {
    pub(super) names: Names<'s>,
    pub(super) scripts: Vec<NamedScript<'s>>,
    pub(super) tables: Vec<Arc<LookupTable>>,
}

/// A fighter that a text names.
#[derive(Clone, Copy, Debug)]
pub(super) struct NamedFighter {
    pub(super) subject: Subject,
    pub(super) role: Role,
}

/// What a variable or a parameter stands for.
#[derive(Clone, Copy)]
pub(super) enum Bound<'c, 's> {
    Number(usize),
    Fighter(usize),
    /// The fighter that a `for` has come to.
    LoopFighter(usize, Role),
    /// It is lowered anew at each use, in the place where it was written.
    Argument(&'c Formula<'s>, Place<'c, 's>),
}

/// Where in the scenario the lowering is.
#[derive(Clone, Copy, Default)]
pub(super) struct Place<'c, 's> {
    /// The innermost binding in scope.
    pub(super) scope: Option<usize>,
    /// The named script that is being expanded.
    pub(super) script: Option<&'c NamedScript<'s>>,
    /// Whether this was written within `lowest`, `highest` or `sum`.
    pub(super) is_aggregated: bool,
}

struct Binding<'c, 's> {
    name: &'s str,
    bound: Bound<'c, 's>,
    outer: Option<usize>,
}

pub(super) struct Lowering<'c, 's> {
    pub(super) declared: &'c Declarations<'s>,
    pub(super) interned: &'c mut Interned,
    pub(super) purpose: Purpose,
    pub(super) source: Source<'s>,
    pub(super) place: Place<'c, 's>,
    /// The scope that a script with parameters starts from.
    pub(super) outermost_scope: Option<usize>,
    /// The stat that is being assigned to.
    pub(super) assigned: Option<(Subject, FieldId)>,
    /// Whether this will run within `lowest`, `highest` or `sum`, wherever it was written.
    pub(super) is_aggregated: bool,
    pub(super) variables: usize,
    /// How many nodes have been made.
    pub(super) nodes: usize,
    bindings: Vec<Binding<'c, 's>>,
    /// How often the present place may run.
    times: u64,
    depth: usize,
    outline: Outline<'s>,
    sites: IndexMap<(Mention, bool), Site<'s>>,
}

impl<'c, 's> Lowering<'c, 's> {
    pub(super) fn new(
        declared: &'c Declarations<'s>,
        interned: &'c mut Interned,
        purpose: Purpose,
        source: Source<'s>,
    ) -> Self {
        let mut lowering = Self {
            declared,
            interned,
            purpose,
            source,
            place: Place::default(),
            outermost_scope: None,
            assigned: None,
            is_aggregated: false,
            variables: if purpose.hook.is_some() { hook_variable::COUNT } else { 0 },
            nodes: 0,
            bindings: Vec::new(),
            times: 1,
            depth: 0,
            outline: Outline::default(),
            sites: IndexMap::new(),
        };
        if purpose.hook.is_some_and(|hook| hook.spec().has_amount) {
            lowering.bind("amount", Bound::Number(hook_variable::AMOUNT));
            lowering.outermost_scope = lowering.place.scope;
        }
        lowering
    }

    /// Ends one text. Its variables stay in scope for the next.
    pub(super) fn finish<T>(&mut self, code: T) -> Compiled<'s, T> {
        let sites = std::mem::take(&mut self.sites).into_values().collect();
        let outline = Rc::new(Outline { sites, ..std::mem::take(&mut self.outline) });
        Compiled { source: self.source.clone(), code: Arc::new(code), outline, steps: 0.into() }
    }

    pub(super) fn names(&self) -> &'c Names<'s> {
        &self.declared.names
    }

    pub(super) fn refuse(&self, span: &Span, problem: impl Into<String>) -> ScenarioError {
        self.place.script.map_or(&self.source, |script| &script.source).refuse_at(span, problem)
    }

    pub(super) fn mention(&mut self, mention: Mention, span: &Span) {
        let (is_aggregated, script) = (self.is_aggregated, self.place.script);
        let script = || script.map(|script| script.source.clone());
        let first = || Site { mention, is_aggregated, script: script(), span: span.clone(), times: 0 };
        self.sites.entry((mention, is_aggregated)).or_insert_with(first).times += self.times;
    }

    /// Lowers one node, within the limits on steps and depth.
    pub(super) fn step<T>(&mut self, lower: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.nodes += 1;
        self.depth += 1;
        self.outline.steps += self.times;
        self.outline.depth = self.outline.depth.max(self.depth);
        if self.outline.steps > MAX_STEPS {
            return Err(self.source.refuse(too_long()));
        }
        if self.depth > MAX_DEPTH {
            return Err(self.source.refuse(too_deep()));
        }
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }

    /// Lowers what may run this many times over.
    pub(super) fn repeated<T>(&mut self, times: usize, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.times;
        self.times *= times.max(1) as u64;
        let lowered = lower(self);
        self.times = outer;
        lowered
    }

    /// Lowers something at another place, and comes back. What it declares goes out of scope.
    pub(super) fn at<T>(&mut self, place: Place<'c, 's>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let lowered = lower(self);
        self.place = outer;
        lowered
    }

    pub(super) fn new_variable(&mut self) -> usize {
        self.variables += 1;
        self.variables - 1
    }

    pub(super) fn bind(&mut self, name: &'s str, bound: Bound<'c, 's>) {
        self.bindings.push(Binding { name, bound, outer: self.place.scope });
        self.place.scope = Some(self.bindings.len() - 1);
    }

    fn bindings_in(&self, scope: Option<usize>) -> impl Iterator<Item = &Binding<'c, 's>> {
        std::iter::successors(scope, |&index| self.bindings[index].outer).map(|index| &self.bindings[index])
    }

    pub(super) fn names_in_scope(&self) -> impl Iterator<Item = &str> {
        self.bindings_in(self.place.scope).map(|binding| binding.name)
    }

    pub(super) fn bound(&self, name: &str) -> Option<Bound<'c, 's>> {
        self.bound_in(self.place.scope, name)
    }

    fn bound_in(&self, scope: Option<usize>, name: &str) -> Option<Bound<'c, 's>> {
        self.bindings_in(scope).find(|binding| binding.name == name).map(|binding| binding.bound)
    }

    /// Whether a word is neither a variable nor a declared name, and so has its meaning in the language.
    pub(super) fn is_free(&self, name: &str) -> bool {
        self.bound(name).is_none() && self.names().get(name).is_none()
    }

    /// Lowers a formula, or if it is a parameter, the argument that it stands for.
    pub(super) fn resolved<T>(
        &mut self,
        mut formula: &'c Formula<'s>,
        lower: impl FnOnce(&mut Self, &'c Formula<'s>) -> T,
    ) -> T {
        let mut place = self.place;
        while let Form::Name(name) = &formula.form
            && let Some(Bound::Argument(argument, written_at)) = self.bound_in(place.scope, name.text)
        {
            (formula, place) = (argument, written_at);
        }
        self.at(place, |this| lower(this, formula))
    }

    /// The script of this name that takes arguments.
    pub(super) fn script_with_parameters(&self, name: &str) -> Option<&'c NamedScript<'s>> {
        let Meaning::Script(script) = self.names().get(name)? else { return None };
        Some(&self.declared.scripts[script]).filter(|script| script.parameters.is_some())
    }
}
