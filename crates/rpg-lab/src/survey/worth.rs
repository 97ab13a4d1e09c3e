//! What is each ability worth? Its use, the chance without it, and the chance with no other.

use super::Context;
use crate::{Breakdown, Comparison, Error, Evaluator, Policy};
use rpg_core::front::Topic;

const PLAYS_FOR_USE: u64 = 4_000_000;
const PLAYS_WITHOUT: u64 = 72_000_000;
const PLAYS_ALONE: u64 = 20_000_000;
/// A smaller loss of chance counts as none to speak of.
const SLIGHT: f64 = 0.02;
/// Fewer uses a game than this count as none.
const UNUSED: f64 = 0.05;

/// What the player's abilities are worth.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Worth {
    /// The one that is missed most comes first.
    pub abilities: Vec<AbilityWorth>,
    /// The game against that with every ability taken away.
    pub without_any: Option<Comparison>,
    /// The games in which their use was counted.
    pub usage: Option<Breakdown>,
    /// How many abilities there are, if that is more than [`MAX_ABILITIES`](Self::MAX_ABILITIES). None is tried then.
    pub too_many: Option<usize>,
}

/// What one ability is worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AbilityWorth {
    /// Its name.
    pub name: String,
    /// Whether it is a plain attack or the like: the one that is used most, or one that a member lists first.
    pub is_staple: bool,
    /// The game against that without it.
    pub without: Comparison,
    /// Whether the player surely does worse without it, and by enough to speak of.
    pub is_missed: bool,
    /// Whether best play loses nothing without it, which takes a solution.
    pub never_worth_using: bool,
    /// Whether a player who has tried it, in training or in a search, hardly uses it and does not miss it. That is no proof.
    pub no_use_found: bool,
    /// Whether best play surely does about as well with no other, and the player clearly worse with none.
    pub wins_alone: bool,
}

impl Comparison {
    /// The least loss to speak of. In a fight that is seldom won, a tenth of the wins is one.
    fn slight(&self) -> f64 {
        SLIGHT.min(self.a.win.value / 10.0)
    }

    fn costs_nothing(&self) -> bool {
        self.difference.high >= 0.0 && self.difference.value >= -self.slight()
    }

    /// Whether the second game is won about as often as best play wins the first, which is never more than always.
    fn rivals_best_play(&self) -> bool {
        match self.a.policy {
            Policy::Best => self.difference.low > -self.slight(),
            _ => self.b.win.low > 1.0 - SLIGHT,
        }
    }

    /// Whether the player surely does worse, and by enough to speak of.
    fn hurts(&self) -> bool {
        self.difference.high < 0.0 && self.difference.value <= -self.slight()
    }
}

impl Worth {
    /// The most abilities that are tried.
    pub const MAX_ABILITIES: usize = 100;

    /// Whether best play surely does about as well with no ability at all.
    pub fn needs_none(&self) -> bool {
        self.without_any.is_some_and(|none| none.rivals_best_play())
    }

    /// The ability without which the player wins most, if that is more than luck can explain among many abilities.
    pub(super) fn better_off_without(&self) -> Option<&str> {
        let last = self.abilities.last()?;
        let gain = last.without.difference;
        (!gain.is_proven() && gain.low > gain.width() / 4.0).then_some(&last.name)
    }

    pub(super) fn find(context: &Context<'_>, expert: &Evaluator<'_>) -> Result<Self, Error> {
        let names = context.game.rules().ability_names();
        let mut worth = Self {
            too_many: Some(names.len()).filter(|&count| count > Self::MAX_ABILITIES),
            ..Self::default()
        };
        if names.is_empty() || worth.too_many.is_some() {
            return Ok(worth);
        }
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let usage = Breakdown::of(&expert.with_effort(context.sharing(PLAYS_FOR_USE, 1)))?;
        // Each set of abilities is taken away in turn. They share the moves as if there were at least `shares` of them.
        let deny = |unit, sets: &[Vec<&str>], plays, shares: usize| {
            let base = expert.with_effort(context.sharing(plays, sets.len().max(shares)));
            context.compare(&base, unit, sets.len(), &|index| context.game.rules().denied(&sets[index]))
        };

        let mut sets: Vec<_> = names.iter().map(|&name| vec![name]).collect();
        sets.extend((names.len() > 1).then(|| names.clone()));
        let found = deny("abilities", &sets, PLAYS_WITHOUT, 8)?;
        let staples = staples(context, &usage);
        worth.without_any = found.last().copied().flatten();
        for (&name, without) in names.iter().zip(found).filter_map(|(name, it)| Some((name, it?))) {
            let is_proven = without.difference.is_exact() && without.b.policy == Policy::Best;
            let has_tried = without.a.policy == Policy::Best || without.a.policy.adapts();
            let is_spare = has_tried && without.costs_nothing() && is_unused(&usage, name);
            worth.abilities.push(AbilityWorth {
                name: name.into(),
                is_staple: staples.iter().any(|staple| staple == name),
                without,
                is_missed: without.hurts(),
                never_worth_using: is_proven && without.costs_nothing(),
                no_use_found: !is_proven && is_spare,
                wins_alone: false,
            });
        }
        worth.abilities.sort_by(|a, b| a.without.difference.value.total_cmp(&b.without.difference.value));

        // Of two abilities that do the same, either can be spared. The one that is used is still worth using.
        let spare = Vec::from_iter(
            worth.abilities.iter().filter(|it| it.never_worth_using).map(|it| it.name.as_str()),
        );
        if spare.len() > 1 && !spare.iter().all(|name| is_unused(&usage, name)) {
            let without_all = deny("spare abilities", &[spare], PLAYS_ALONE, 4)?;
            if !without_all.iter().flatten().any(Comparison::costs_nothing) {
                worth.abilities.iter_mut().for_each(|it| it.never_worth_using &= is_unused(&usage, &it.name));
            }
        }

        let may_rival = |none: &Comparison| none.a.policy == Policy::Best || none.a.win.high > 1.0 - SLIGHT;
        if names.len() > 1 && worth.without_any.is_some_and(|none| none.hurts() && may_rival(&none)) {
            // An ability can win alone only if no other is missed.
            let missed = worth.abilities.iter().filter(|it| it.is_missed).count();
            let candidates = worth.abilities.iter_mut().filter(|it| missed == usize::from(it.is_missed));
            let candidates: Vec<_> = candidates.collect();
            let all_but = |kept: &str| names.iter().copied().filter(|name| *name != kept).collect();
            let others: Vec<_> = candidates.iter().map(|it| all_but(&it.name)).collect();
            for (ability, alone) in
                candidates.into_iter().zip(deny("abilities alone", &others, PLAYS_ALONE, 4)?)
            {
                ability.wins_alone = alone.is_some_and(|it| it.rivals_best_play());
                ability.no_use_found &= !ability.wins_alone;
                ability.never_worth_using &= !ability.wins_alone;
            }
        }
        worth.usage = Some(usage);
        Ok(worth)
    }
}

fn staples(context: &Context<'_>, usage: &Breakdown) -> Vec<String> {
    let uses = usage.measures.iter().filter(|it| it.measure.counts_uses());
    let most_used = uses
        .max_by(|a, b| a.reading.value().total_cmp(&b.reading.value()))
        .map(|it| it.measure.label.clone());
    let playbooks = context.game.rules().all_playbooks();
    playbooks
        .iter()
        .filter_map(|book| Some(book.abilities.first()?.ability.to_string()))
        .chain(most_used)
        .collect()
}

/// Whether the game counts the uses of this ability, and there were hardly any.
fn is_unused(usage: &Breakdown, name: &str) -> bool {
    let of_ability =
        usage.measures.iter().filter(|it| it.measure.label == name && it.measure.is_in(Topic::Ability));
    usage.games > 0
        && of_ability.map(|it| it.reading.value()).reduce(f64::max).is_some_and(|most| most < UNUSED)
}
