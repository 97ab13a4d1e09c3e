//! Bots that capture data. A [`Bot`] is a plain function, so the data rides with the game.

use crate::policy::opponent_of;
use rpg_core::front::{
    Bot, Features, Follower, Measure, Metric, Omission, Opponent, Playbook, Study, Tactics, Tally,
};
use rpg_core::{Chance, Game, IllegalMove, Outcome, Side, Sink, Step};
use std::fmt;

/// A game whose one bot is a closure, which may capture a threshold, a table or a [`SolvedGame`](crate::SolvedGame).
///
/// Every function of this crate takes it in the place of the game, and [`Policy::Default`](crate::Policy::Default)
/// is then the closure.
///
/// ```
/// # mod nim { include!("../../tests/lab/nim.rs"); }
/// # use nim::Nim;
/// use rpg_lab::{Policy, SolveOptions, WithBot, solve};
///
/// // Which multiple should the sticks that are left be?
/// let nim = Nim { sticks: 10 };
/// let chances = [3, 4, 5].map(|multiple| {
///     let game = WithBot::new(&nim, "multiple", |&(sticks, _), moves| {
///         moves.iter().position(|taken| (sticks - taken) % multiple == 0).unwrap_or(0)
///     });
///     let options = SolveOptions::default().with_policy(Policy::Default);
///     solve(&game, &options, |_| {}).unwrap().win.value()
/// });
/// assert_eq!(chances, [0.0, 1.0, 0.0]);
/// ```
pub struct WithBot<'a, G, F> {
    game: &'a G,
    name: &'static str,
    pick: F,
}

impl<'a, G: Study, F: Fn(&G::State, &[G::Move]) -> usize + Send + Sync> WithBot<'a, G, F> {
    /// `pick` gives an index into the legal moves, as for [`Bot::new`]. It must depend on the state alone.
    pub fn new(game: &'a G, name: &'static str, pick: F) -> Self {
        Self { game, name, pick }
    }
}

// The lint fails the build if the trait gains a method that is not passed on here.
#[warn(clippy::missing_trait_methods)]
impl<G: Game, F: Send + Sync> Game for WithBot<'_, G, F> {
    type State = G::State;
    type Move = G::Move;
    type Event = G::Event;

    fn start(&self, chance: &mut impl Chance, events: &mut impl Sink<G::Event>) -> G::State {
        self.game.start(chance, events)
    }

    fn moves(&self, state: &G::State, into: &mut Vec<G::Move>) {
        self.game.moves(state, into);
    }

    fn only_move(&self, state: &G::State) -> Option<G::Move> {
        self.game.only_move(state)
    }

    fn side_to_move(&self, state: &G::State) -> Side {
        self.game.side_to_move(state)
    }

    fn play(
        &self,
        state: &mut G::State,
        choice: &G::Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<G::Event>,
    ) -> Result<Step, IllegalMove> {
        self.game.play(state, choice, chance, events)
    }

    fn outcome(&self, state: &G::State) -> Option<Outcome> {
        self.game.outcome(state)
    }

    fn max_rounds(&self) -> u32 {
        self.game.max_rounds()
    }

    fn may_stall(&self) -> bool {
        self.game.may_stall()
    }

    fn may_win_within(&self, state: &G::State, rounds: u32) -> bool {
        self.game.may_win_within(state, rounds)
    }

    fn is_valid(&self, state: &G::State) -> bool {
        self.game.is_valid(state)
    }

    fn meaning(&self, state: &G::State) -> Option<String> {
        self.game.meaning(state)
    }
}

#[warn(clippy::missing_trait_methods)]
impl<G: Study, F: Fn(&G::State, &[G::Move]) -> usize + Send + Sync> Study for WithBot<'_, G, F> {
    fn bots(&self) -> Vec<Bot<Self>> {
        vec![Bot::<Self>::new(self.name, |this, state, moves| (this.pick)(state, moves))]
    }

    fn opponent(&self) -> Opponent<Self> {
        match self.game.opponent() {
            Opponent::Bot(bot) => Opponent::Bot(Bot::<Self>::new(bot.name(), |this, state, moves| {
                opponent_of(this.game).1.map_or(0, |bot| bot.pick(this.game, state, moves))
            })),
            Opponent::Random => Opponent::Random,
            _ => Opponent::Best,
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        self.game.metrics()
    }

    fn metric(&self, index: usize, state: &G::State, outcome: Outcome) -> f64 {
        self.game.metric(index, state, outcome)
    }

    fn measures(&self) -> Vec<Measure> {
        self.game.measures()
    }

    fn tally_event(&self, event: &G::Event, tally: &mut Tally<'_>) {
        self.game.tally_event(event, tally);
    }

    fn tally_end(&self, state: &G::State, outcome: Outcome, tally: &mut Tally<'_>) {
        self.game.tally_end(state, outcome, tally);
    }

    fn details(&self) -> Vec<Measure> {
        self.game.details()
    }

    fn tally_move(
        &self,
        before: &G::State,
        events: &[G::Event],
        step: Step,
        after: &G::State,
        tally: &mut Tally<'_>,
    ) {
        self.game.tally_move(before, events, step, after, tally);
    }

    /// None: the closure was written for this game's moves, so it may not fit a game without some of them.
    fn abilities(&self) -> Vec<String> {
        Vec::new()
    }

    fn without(&self, _: &[&str]) -> Option<Self> {
        None
    }

    fn left_out(&self) -> Vec<Omission> {
        self.game.left_out()
    }

    fn caveat(&self) -> Option<String> {
        self.game.caveat()
    }

    /// None: the bot is the closure.
    fn playbooks(&self) -> Vec<Playbook> {
        Vec::new()
    }

    fn follower(&self, _: &Tactics) -> Option<Follower<'_, Self>> {
        None
    }

    fn turn_key(&self, state: &G::State) -> u64 {
        self.game.turn_key(state)
    }

    fn progress(&self, state: &G::State) -> f64 {
        self.game.progress(state)
    }

    fn features(&self, state: &G::State, features: &mut Features) {
        self.game.features(state, features);
    }
}

impl<G, F> fmt::Debug for WithBot<'_, G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WithBot").field(&self.name).finish()
    }
}
