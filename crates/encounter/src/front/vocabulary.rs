//! The conditions and picks that a search can put into new tactics. Each is a formula, its words and its code.
//!
//! They read only what a state holds anyway, so new tactics can play on in a game that has begun.

use crate::arithmetic::{Binary, Unary};
use crate::code::{Expr, FieldId, FieldSort, Group, HP, Subject};
use crate::event::Side;
use crate::rulebook::{Identity, Kind, Rulebook};
use rpg_core::front::Phrase;
use std::collections::HashMap;
use std::sync::Arc;

/// Round numbers of one decade.
const STEPS: [i32; 6] = [10, 15, 20, 30, 50, 70];
const SHARES: [i32; 4] = [25, 40, 50, 75];
const MAX_COUNT: i32 = 6;
/// For a number that is rolled, or that starts at 0 and grows.
const UNKNOWN_HP: i32 = 100;
const UNKNOWN_GROWTH: i32 = 7;

pub(super) type Topic = Vec<Arc<Phrase>>;

#[derive(Debug, Default)]
pub(super) struct Phrasebook {
    /// By their words. It has more bounds than the topics offer, for the rules of a game with other numbers.
    pub(super) code: HashMap<String, Arc<Expr>>,
    /// About the fight, and about the one who acts.
    pub(super) general: Vec<Topic>,
    /// About each of its own numbers that can change.
    pub(super) own_numbers: Vec<(FieldId, Topic)>,
    pub(super) foes: AboutTargets,
    pub(super) allies: AboutTargets,
}

#[derive(Debug, Default)]
pub(super) struct AboutTargets {
    pub(super) topics: Vec<Topic>,
    /// The usual one first.
    pub(super) picks: Topic,
}

/// A number that a condition can compare.
struct Term {
    formula: String,
    noun: String,
    code: Expr,
}

impl Term {
    fn new(formula: impl Into<String>, noun: impl Into<String>, code: Expr) -> Self {
        Self { formula: formula.into(), noun: noun.into(), code }
    }
}

fn not(code: Expr) -> Expr {
    Expr::Unary(Unary::Not, code.into())
}

fn negated(code: Expr) -> Expr {
    Expr::Unary(Unary::Negate, code.into())
}

fn hp(subject: Subject) -> Expr {
    Expr::Field(subject, HP)
}

fn sum(group: Group, each: Expr) -> Expr {
    Expr::Aggregate(Binary::Add, group, each.into())
}

/// `None` for a name that a formula cannot simply put in quotes.
fn quoted(name: &str) -> Option<String> {
    (!name.contains(['"', '\\'])).then(|| format!("\"{name}\""))
}

fn highest_start<'k>(kinds: impl Iterator<Item = &'k Kind>, field: FieldId) -> Option<i32> {
    kinds.filter_map(|kind| kind.starts[field]).max()
}

impl Phrasebook {
    pub(super) fn new(book: &Rulebook) -> Self {
        let mut this = Self::default();
        this.add_fight(book);
        this.add_hp(book);
        this.add_numbers(book);
        this.add_statuses(book);
        this.add_kinds(book);
        this
    }

    fn phrase(&mut self, formula: String, words: String, code: Expr) -> Arc<Phrase> {
        self.code.insert(words.clone(), code.into());
        Arc::new(Phrase { formula, words })
    }

    /// At most each of these numbers, and over it.
    fn bounds(
        &mut self,
        Term { formula, noun, code }: &Term,
        numbers: impl IntoIterator<Item = i32>,
    ) -> Topic {
        let sides = [("<=", "at most", Binary::AtMost), (">", "over", Binary::Greater)];
        let bounds = numbers.into_iter().flat_map(|number| sides.map(|side| (number, side)));
        let phrases = bounds.map(|(number, (sign, words, operator))| {
            let code = code.clone().then(operator, Expr::Number(number.into()));
            self.phrase(format!("{formula} {sign} {number}"), format!("{noun} is {words} {number}"), code)
        });
        phrases.collect()
    }

    /// [`round_bounds`](Self::round_bounds) and a comparison with 0, for a number that is a flag or can run out.
    fn bounds_from_0(&mut self, term: &Term, highest: i32) -> Topic {
        [self.bounds(term, [0]), self.round_bounds(term, highest)].concat()
    }

    /// [`bounds`](Self::bounds) at the round numbers from a twentieth of `highest` up to it.
    fn round_bounds(&mut self, term: &Term, highest: i32) -> Topic {
        let ladder = (0..5).flat_map(|power| STEPS.map(|step| step * 10i32.pow(power)));
        let (offered, others): (Vec<_>, Vec<_>) = [1, 2, 3, 4, 5, 7]
            .into_iter()
            .chain(ladder)
            .partition(|number| (highest / 20..highest).contains(number));
        self.bounds(term, others);
        self.bounds(term, offered)
    }

    fn add_fight(&mut self, book: &Rulebook) {
        // A name that the scenario declares wins over the built-in one.
        let declared = book.fields.iter().map(|it| &it.name).chain(book.values.iter().map(|it| &it.name));
        let declared = declared.chain(book.shared.iter().map(|it| &it.name));
        let is_free = |word: &str| declared.clone().all(|name| name != word);
        if is_free("fight") {
            let fight = Term::new("fight", "the number of the fight", Expr::Fight);
            let topic = self.bounds(&fight, 1..book.stages.len() as i32);
            self.general.push(topic);
        }
        if is_free("foes") {
            let foes = Term::new("foes", "the number of foes", Expr::Count(Group::Foes));
            let mut topic = self.bounds(&foes, 1..=MAX_COUNT);
            topic.truncate(2 * book.max_fighters.saturating_sub(book.party.len() + 1));
            let total =
                Term::new("sum(foes, b.hp)", "the foes' total hp", sum(Group::Foes, hp(Subject::Target)));
            let highest = highest_hp(book, Side::Enemies).saturating_mul(2);
            let of_hp = self.round_bounds(&total, highest);
            self.general.extend([topic, of_hp]);
        }
        let mut topic = Topic::new();
        for (index, shared) in
            book.shared.iter().enumerate().filter(|(_, it)| it.cell.is_some() && !it.is_hidden)
        {
            let term = Term::new(&shared.name, &shared.name, Expr::Shared(index));
            topic.extend(
                self.bounds_from_0(&term, if shared.start > 0 { shared.start } else { UNKNOWN_GROWTH }),
            );
        }
        self.general.push(topic);
    }

    fn add_numbers(&mut self, book: &Rulebook) {
        self.own_numbers = self.numbers(book, Side::Party, Subject::Actor, ["a", "own"]);
        let of_foes = self.numbers(book, Side::Enemies, Subject::Target, ["b", "the target's"]);
        self.foes.topics.push(of_foes.into_iter().flat_map(|(_, topic)| topic).collect());
    }

    /// The conditions on each pool and stat that scripts can change on this side.
    fn numbers(
        &mut self,
        book: &Rulebook,
        side: Side,
        subject: Subject,
        [who, whose]: [&str; 2],
    ) -> Vec<(FieldId, Topic)> {
        let mut topics = Vec::new();
        for (index, field) in book.fields.iter().enumerate().filter(|(index, _)| *index != HP) {
            let start =
                highest_start(book.kinds.iter().filter(|kind| kind.form.side == side), index).unwrap_or(0);
            let highest = match field.sort {
                _ if field.is_hidden || !field.is_written[side as usize] => continue,
                FieldSort::Pool if start > 0 => start,
                FieldSort::Pool | FieldSort::Stat => start.saturating_add(UNKNOWN_GROWTH),
                FieldSort::Maximum | FieldSort::Slot => continue,
            };
            let term = Term::new(
                format!("{who}.{}", field.name),
                format!("{whose} {}", field.name),
                Expr::Field(subject, index),
            );
            topics.push((index, self.bounds_from_0(&term, highest)));
        }
        topics
    }

    fn add_hp(&mut self, book: &Rulebook) {
        let (target, of_target) =
            (hp(Subject::Target), Term::new("b.hp", "the target's hp", hp(Subject::Target)));
        let least = self.phrase("-b.hp".into(), "the one with the least hp".into(), negated(target.clone()));
        let most = self.phrase("b.hp".into(), "the one with the most hp".into(), target);
        let [of_allies, of_foes] =
            Side::BOTH.map(|side| self.round_bounds(&of_target, highest_hp(book, side)));
        self.foes = AboutTargets { topics: vec![of_foes], picks: vec![least.clone(), most.clone()] };
        self.allies = AboutTargets { topics: vec![of_allies], picks: vec![least, most] };
        let members = &book.kinds[..book.party.len()];
        if book.fields[HP + 1].cell.is_some() || members.iter().all(|member| member.starts[HP + 1].is_some())
        {
            let own = self.shares(Subject::Actor, "a", "own hp");
            let of_allies = self.shares(Subject::Target, "b", "the target's hp");
            self.general.push(own);
            self.allies.topics.push(of_allies);
        }
    }

    fn shares(&mut self, subject: Subject, who: &str, noun: &str) -> Topic {
        let sides = [("<=", "at most", Binary::AtMost), (">", "over", Binary::Greater)];
        let bounds = SHARES.into_iter().flat_map(|percent| sides.map(|side| (percent, side)));
        let phrases = bounds.map(|(percent, (sign, words, operator))| {
            let share = f64::from(percent) / 100.0;
            let bound = Expr::Number(share).then(Binary::Multiply, Expr::Field(subject, HP + 1));
            let formula = format!("{who}.hp {sign} {share} * {who}.max_hp");
            self.phrase(formula, format!("{noun} is {words} {percent}%"), hp(subject).then(operator, bound))
        });
        phrases.collect()
    }

    fn add_statuses(&mut self, book: &Rulebook) {
        let mut topics = [(); 3].map(|()| Topic::new());
        for &index in book.statuses_in_play.iter().filter(|&&index| !book.statuses[index].is_hidden) {
            let name = &book.statuses[index].name;
            let Some(text) = quoted(name) else { continue };
            let of_target = Expr::Has(Subject::Target, index);
            let tests = [
                (
                    format!("has(a, {text})"),
                    ["the member has", "the member lacks"],
                    Expr::Has(Subject::Actor, index),
                ),
                (
                    format!("sum(foes, has(b, {text}))"),
                    ["a foe has", "no foe has"],
                    sum(Group::Foes, of_target.clone()),
                ),
                (format!("has(b, {text})"), ["the target has", "the target lacks"], of_target),
            ];
            for (topic, (formula, [has, lacks], code)) in topics.iter_mut().zip(tests) {
                topic.push(self.phrase(format!("!{formula}"), format!("{lacks} {name}"), not(code.clone())));
                topic.push(self.phrase(formula, format!("{has} {name}"), code));
            }
        }
        let [own, of_any_foe, of_target] = topics;
        self.general.push(own);
        self.general.extend(self.code.contains_key("the number of foes is over 1").then_some(of_any_foe));
        self.foes.topics.push(of_target.clone());
        self.allies.topics.push(of_target);
    }

    fn add_kinds(&mut self, book: &Rulebook) {
        for side in Side::BOTH {
            let kinds = Vec::from_iter(book.kinds.iter().filter(|kind| kind.form.side == side));
            let (mut topic, mut picks) = (Topic::new(), Topic::new());
            // So large that the kind goes before any difference in hp.
            let weight = 10f64.powi(highest_hp(book, side).max(100).ilog10() as i32 + 1);
            for name in kinds.iter().map(|kind| &kind.name).filter(|_| kinds.len() > 1) {
                let Some(formula) = quoted(name).map(|text| format!("is(b, {text})")) else { continue };
                let code = is_named(book, name);
                let score = Expr::Number(weight)
                    .then(Binary::Multiply, code.clone())
                    .then(Binary::Subtract, hp(Subject::Target));
                picks.push(self.phrase(
                    format!("{weight} * {formula} - b.hp"),
                    format!("{name} before the others"),
                    score,
                ));
                topic.push(self.phrase(
                    format!("!{formula}"),
                    format!("the target is not {name}"),
                    not(code.clone()),
                ));
                topic.push(self.phrase(formula, format!("the target is {name}"), code));
            }
            let about = if side == Side::Party { &mut self.allies } else { &mut self.foes };
            about.topics.push(topic);
            about.picks.extend(picks);
        }
    }
}

fn highest_hp(book: &Rulebook, side: Side) -> i32 {
    highest_start(book.kinds.iter().filter(|kind| kind.form.side == side), HP).unwrap_or(UNKNOWN_HP)
}

/// What `is(b, name)` would compile to, had the scenario used that name as a tag.
fn is_named(book: &Rulebook, name: &str) -> Expr {
    if let Some(tag) = book.tags.iter().position(|tag| tag == name) {
        return Expr::Is(Subject::Target, tag);
    }
    let bearers = book
        .kinds
        .iter()
        .enumerate()
        .filter(|(_, it)| it.name == name || it.ancestors.iter().any(|it| it == name));
    let is_from = |kind: usize, operator| {
        Expr::Identity(Subject::Target).then(operator, Expr::Number(Identity::new(kind, 0).0.into()))
    };
    let tests = bearers
        .map(|(kind, _)| is_from(kind, Binary::AtLeast).then(Binary::And, is_from(kind + 1, Binary::Less)));
    tests.reduce(|left, right| left.then(Binary::Or, right)).unwrap_or(Expr::Number(0.0))
}
