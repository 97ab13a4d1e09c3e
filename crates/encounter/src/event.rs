//! Moves, and what happens in them.

use serde::{Deserialize, Serialize};

/// How many fighters each side can have in one fight.
pub(crate) const MAX_ON_A_SIDE: usize = 100;
/// How many variables a line of `say` can show.
pub(crate) const MAX_SAID_NUMBERS: usize = 4;

/// One step of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Whatever takes no choice: a fight's start, the order, an enemy's action or a lost turn.
    Continue,
    /// A member uses an ability.
    Use {
        /// Its place in that member's `abilities`, from 0.
        ability: u16,
        /// If the member chooses one: the target's place among the members and then the enemies, from 0.
        target: Option<u8>,
    },
    /// A member chooses one more target, by its place.
    Target(u8),
    /// A member leaves the rest of its turn unspent, or does not react.
    Pass,
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The player's.
    Party,
    /// The other.
    Enemies,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Party, Self::Enemies];

    #[inline]
    pub(crate) fn other(self) -> Self {
        if self == Self::Party { Self::Enemies } else { Self::Party }
    }
}

/// A fighter in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Who {
    /// Its side.
    pub side: Side,
    /// Its entry in the scenario's `party` or `enemies`, from 0.
    pub entry: usize,
    /// Its number among namesakes, or 0.
    pub number: u8,
    /// Its place in the fight, as a [`Move`] gives it.
    pub place: u8,
    #[serde(skip)]
    pub(crate) kind: usize,
}

/// What changed a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The script of this ability.
    Ability(usize),
    /// A script of this status.
    Status(usize),
    /// The cost of an ability.
    Cost,
    /// The `before` of a fight.
    Before,
    /// The `after` of a fight.
    After,
    /// Another hook of a fight.
    Fight,
    /// Another hook of `[rules]`.
    Rules,
}

/// Something that happened. Abilities and statuses go by their place in the scenario, and fights by theirs in the run,
/// all from 0.
///
/// A fighter's numbers are counted `hp`, `max_hp`, each further pool followed by its maximum, the stats, and then each
/// slot followed by its maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line names its fields")]
pub enum Event {
    /// The `fight` begins, as the entry of its `one_of` that was `drawn`, or 0.
    #[non_exhaustive]
    FightBegan { fight: usize, drawn: usize },
    /// A planned round or a round of gauges begins.
    RoundBegan,
    /// `who` enters with this much `hp`.
    #[non_exhaustive]
    Entered { who: Who, hp: i32 },
    /// The order of turns is settled.
    Ordered,
    /// `who` uses the `ability`, on the `target` if it takes a choice of one.
    #[non_exhaustive]
    Used { who: Who, ability: usize, target: Option<Who> },
    /// The member `who` plans to use the `ability` in this round.
    #[non_exhaustive]
    Planned { who: Who, ability: usize },
    /// `who` starts on an `ability` that takes time.
    #[non_exhaustive]
    Casting { who: Who, ability: usize },
    /// `who` can no longer use the `ability` that it planned or was casting, or a hook cancels it.
    #[non_exhaustive]
    ActionLost { who: Who, ability: usize },
    /// `who` lets its whole turn go by.
    #[non_exhaustive]
    Passed { who: Who },
    /// A hook keeps an ability from reaching `who`.
    #[non_exhaustive]
    Spared { who: Who },
    /// A hook turns an ability from `who` `to` another.
    #[non_exhaustive]
    Redirected { who: Who, to: Who },
    /// The rates of `who` make the next damage this `percent` of what was dealt.
    #[non_exhaustive]
    Rated { who: Who, percent: u32 },
    /// `who` is immune to the `status`.
    #[non_exhaustive]
    Resisted { who: Who, status: usize },
    /// `who` has no action, because of this `status` or for want of an ability.
    #[non_exhaustive]
    TurnLost { who: Who, status: Option<usize> },
    /// `who` acts once more.
    #[non_exhaustive]
    Again { who: Who },
    /// A `number` of `who` moves by `change` to `now`, where the script of `by` had `asked` for a change.
    #[non_exhaustive]
    Changed { who: Who, number: usize, asked: i64, change: i32, now: i32, by: Who, cause: Cause },
    /// A `shared` number moves by `change` to `now`.
    #[non_exhaustive]
    SharedChanged { shared: usize, change: i32, now: i32, cause: Cause },
    /// The `hp` of `who` has come to 0.
    #[non_exhaustive]
    Fell { who: Who },
    /// `who` stands again.
    #[non_exhaustive]
    Rose { who: Who },
    /// `who` was dying, and is now dead.
    #[non_exhaustive]
    Died { who: Who },
    /// `who` leaves the fight.
    #[non_exhaustive]
    Fled { who: Who },
    /// `who` changes `into` another kind.
    #[non_exhaustive]
    Transformed { who: Who, into: Who },
    /// Hooks and reactions have fired each other too deep or too often, and one is left out.
    LimitReached,
    /// `who` gets the `status`, and now has these `stacks` for this many `turns` or rounds, or 0 for ever.
    #[non_exhaustive]
    StatusGiven { who: Who, status: usize, stacks: i32, turns: u32 },
    /// The `status` of `who` is cured or runs out.
    #[non_exhaustive]
    StatusEnded { who: Who, status: usize },
    /// A script says a `line` about `a` and `b`. The `numbers` are the variables that it tells, and then zeros.
    #[non_exhaustive]
    Said { line: usize, a: Who, b: Who, numbers: [i32; MAX_SAID_NUMBERS] },
    /// A round of the `fight` is over.
    #[non_exhaustive]
    RoundEnded { fight: usize },
    /// The `fight` that was `drawn` is over, and `won` or lost.
    #[non_exhaustive]
    FightEnded { fight: usize, drawn: usize, won: bool },
    /// After winning the `fight`, those who stand have this `total` of the pool with this `number`.
    #[non_exhaustive]
    PoolLeft { fight: usize, number: usize, total: u64 },
    /// After the `fight` is won, a `shared` number is at `now`.
    #[non_exhaustive]
    SharedLeft { fight: usize, shared: usize, now: i32 },
}
