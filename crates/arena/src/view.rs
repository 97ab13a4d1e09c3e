//! The fight as a full screen shows it.

use crate::{Arena, State, Turn, Who};
use rpg_core::front::{Gauge, Panel, Row, Tone, View};
use rpg_core::{Amount, Fighter, Game};

/// More minions than this are only counted.
const MINIONS_SHOWN: usize = 64;

pub(crate) fn view(game: &Arena, state: &State) -> View {
    let is_on = game.outcome(state).is_none();
    let row = |who, turn, hp: Amount, kind: &Fighter| {
        let mut row = Row::new(game.numbered_name(who));
        row.gauges.push(Gauge::vital("HP", hp, kind.hp().max()));
        (row.active, row.faded) = (is_on && state.turn == turn, hp.is_zero());
        row
    };

    let target = state.minions_target().filter(|_| is_on && game.max_minions > 0);
    let players = state.players.iter().enumerate().map(|(index, player)| {
        let mut row = row(Who::Player(index), Turn::Player(index), player.hp, &game.player);
        if target == Some(index) {
            row.mark(Tone::Bad, "target");
        }
        if player.is_alive() && player.shield > 0 {
            row.mark(Tone::Good, format!("shield {}", player.shield));
        }
        if player.is_alive() && player.charged {
            row.mark(Tone::Notice, "charged");
        }
        row
    });

    let mut boss = row(Who::Boss, Turn::Boss, state.boss_hp, &game.boss);
    if !state.minion_hp.is_empty() {
        boss.mark(Tone::Faint, "guarded");
    }
    let minions = state.minion_hp.iter().take(MINIONS_SHOWN).enumerate();
    let minions = minions.map(|(index, &hp)| row(Who::Minion(index), Turn::Minion(index), hp, &game.minion));
    let mut enemies = Panel::new("Enemies", [boss].into_iter().chain(minions).collect());
    enemies.more = state.minion_hp.len().saturating_sub(MINIONS_SHOWN);

    View::new(vec![Panel::new("Players", players.collect()), enemies])
}
