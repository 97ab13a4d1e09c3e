//! What an event can ask: the tests of conditional branches, and the operands of variables.

use super::events::Context;
use super::json::Json;
use super::names::PARAMS;
use super::translator::{LeftOut, Translator};

/// A formula about `b`, for the actor with this id. It is 0 if that is not in the party.
fn of_actor(id: usize, formula: &str) -> String {
    format!("sum(members, b.actor_id == {id} ? {formula} : 0)")
}

impl Translator<'_> {
    /// A test that cannot be translated is false.
    pub(super) fn condition(
        &mut self,
        parameters: Json<'_>,
        context: Context,
        left_out: &mut LeftOut,
    ) -> String {
        let [kind, id, how, operand, comparison] = [0, 1, 2, 3, 4].map(|index| parameters.at(index).id());
        match (kind, how) {
            (0, _) => format!("{}{}", if how == 0 { "" } else { "!" }, self.read_switch(id, left_out)),
            (1, _) if comparison < 6 => {
                let other = if how == 0 {
                    parameters.at(3).whole().to_string()
                } else {
                    self.read_variable(operand, left_out)
                };
                format!(
                    "{} {} {other}",
                    self.read_variable(id, left_out),
                    ["==", ">=", "<=", ">", "<", "!="][comparison]
                )
            }
            (4, 0) => of_actor(id, "1"),
            (4, 6) => of_actor(id, &self.has_state("b", operand)),
            (5, _) => {
                let Some(enemy) = context.enemy(id) else { return "false".into() };
                let test = if how == 0 {
                    format!("sum(enemies, b == {enemy})")
                } else {
                    self.has_state(&enemy, operand)
                };
                Vec::from_iter(context.enemy_exists(id).into_iter().chain([test])).join(" && ")
            }
            _ => {
                let about = match kind {
                    3 => "the timer",
                    4 => "an actor's name, class, skills or equipment",
                    7 => "gold",
                    8..=10 => "the party's belongings",
                    11 => "a button",
                    12 => "a script",
                    _ => "the map",
                };
                left_out.push(format!("a branch on {about}, which is taken as false"));
                "false".into()
            }
        }
    }

    /// The right side of Control Variables.
    pub(super) fn operand(
        &mut self,
        parameters: Json<'_>,
        context: Context,
        left_out: &mut LeftOut,
    ) -> Option<String> {
        let [first, second, third] = [4, 5, 6].map(|index| parameters.at(index));
        match (parameters.at(3).id(), first.id()) {
            (0, _) => Some(first.whole().to_string()),
            (1, id) => Some(self.read_variable(id, left_out)),
            (2, _) => Some(format!("rand({}, {})", first.whole(), second.whole())),
            (3, 3) if third.id() == 0 => Some(of_actor(second.id(), "b.level")),
            (3, 3) => Some(of_actor(
                second.id(),
                &format!("b.{}", self.number_of_battler(third.id().checked_sub(2)?)?),
            )),
            (3, 4) => {
                let Some(enemy) = context.enemy(second.id()) else { return Some("0".into()) };
                let number = format!("{enemy}.{}", self.number_of_battler(third.id())?);
                Some(
                    context
                        .enemy_exists(second.id())
                        .map_or(number.clone(), |test| format!("({test} ? {number} : 0)")),
                )
            }
            (3, 7) if second.id() == 1 => Some("members".into()),
            _ => None,
        }
    }

    fn number_of_battler(&mut self, index: usize) -> Option<&'static str> {
        let name = ["hp", "mp"].into_iter().chain(PARAMS.map(|(stat, _)| stat)).chain(["tp"]).nth(index)?;
        self.all_need_tp |= name == "tp";
        Some(name)
    }
}
