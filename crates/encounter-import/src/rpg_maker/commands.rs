//! The commands of events that touch a battle.

use super::events::{Block, Context};
use super::json::Json;
use super::project::List;
use super::skills::{Scope, is_for_battle};
use super::translator::Translator;

/// At least what the scenario's check counts for one statement, and how often it counts that of a loop.
const STEPS: usize = 150;
const LOOP: usize = 100;
/// Of switches or variables in one command.
const MAX_RANGE: usize = 100;

/// Whom a command is about.
enum Who {
    Actor(usize),
    Party,
    Enemy(usize),
    Troop,
}

impl<'p> Translator<'p> {
    pub(super) fn command(&mut self, code: usize, parameters: Json<'p>, context: Context, block: &mut Block) {
        let id = parameters.at(0).id();
        let missing = match code {
            121 | 122 if parameters.at(1).id() >= id + MAX_RANGE => {
                "a command for over 100 switches or variables"
            }
            121 => {
                let value = u8::from(parameters.at(2).id() == 0);
                return (id..=parameters.at(1).id())
                    .for_each(|id| block.add(format!("{} = {value}", self.switch(id)), 2));
            }
            122 => return self.control_variables(parameters, context, block),
            311..=314 | 326 if id != 0 => "a command for an actor whom a variable names",
            311..=314 | 326 => {
                let who = Some(parameters.at(1).id()).filter(|&id| id > 0).map_or(Who::Party, Who::Actor);
                return self.change_battlers(code, &who, |index| parameters.at(2 + index), context, block);
            }
            331..=336 | 342 => {
                let who = if parameters.at(0).whole() < 0 { Who::Troop } else { Who::Enemy(id) };
                return self.change_battlers(code, &who, |index| parameters.at(1 + index), context, block);
            }
            339 => return self.force_action(parameters, context, block),
            // An aborted battle is no win.
            340 | 353 | 354 => return block.add("lose_fight".into(), 1),
            103 | 104 => "a question to the player",
            124 if id == 0 => "a timer",
            126 if self.project.entry(List::Items, id).is_some_and(is_for_battle) => "a change of items",
            129 => "a change of the party",
            315..=319 | 321 => "a change of an actor's level, parameters, skills, equipment or class",
            355 => "a script command",
            356 | 357 => "a plugin command",
            // Pictures, sounds, movement and the like
            _ => return,
        };
        block.left_out.push(missing.into());
    }

    fn control_variables(&mut self, parameters: Json<'_>, context: Context, block: &mut Block) {
        let [first, last, operation] = [0, 1, 2].map(|index| parameters.at(index).id());
        let Some(operand) = self.operand(parameters, context, &mut block.left_out) else {
            return block.left_out.push(format!("the script or the game data that sets variable {first}"));
        };
        // If the operand is a variable within the range, that one changes last, so that all the others read its old value.
        let own = (parameters.at(3).id() == 1)
            .then(|| parameters.at(4).id())
            .filter(|id| (first..=last).contains(id));
        for id in (first..=last).filter(|&id| Some(id) != own).chain(own) {
            let name = self.variable(id);
            let statement = match ["=", "+=", "-=", "*=", "/="].get(operation) {
                Some(sign) => format!("{name} {sign} {operand}"),
                None => format!("{name} = {name} % {operand}"),
            };
            block.add(statement, if operand.contains("sum(") { 10 * LOOP } else { 20 });
        }
    }

    fn change_battlers(
        &mut self,
        code: usize,
        who: &Who,
        argument: impl Fn(usize) -> Json<'p>,
        context: Context,
        block: &mut Block,
    ) {
        let x = match who {
            Who::Enemy(index) => context.enemy(*index),
            _ => Some("x".into()),
        };
        let Some(x) = x else { return };
        let mut amount = || match (argument(0).id() == 0, argument(1).id() == 0) {
            (adds, true) => (if adds { argument(2).whole() } else { -argument(2).whole() }).to_string(),
            (adds, false) => format!(
                "{}{}",
                if adds { "" } else { "-" },
                self.read_variable(argument(2).id(), &mut block.left_out)
            ),
        };
        let mut steps = STEPS;
        let statement = match code {
            311 | 331 => Some(format!("event_hp({x}, {}, {})", amount(), argument(3).is_on())),
            312 | 332 => Some(format!("change_mp({x}, {})", amount())),
            326 | 342 => Some(format!("change_tp({x}, {})", amount())),
            313 | 333 => self.change_state(&x, argument(1).id(), argument(0).id() == 0),
            314 | 334 => {
                self.clears_states = true;
                steps += 2 * self.project.entries(List::States).count();
                Some(format!("recover_all({x})"))
            }
            335 => Some(format!("appear({x})")),
            _ => self.project.entry(List::Enemies, argument(0).id()).map(|form| {
                self.all_need_tp |= self.spends_tp(form);
                format!("transform({x}, \"{}\")", self.mention(form))
            }),
        };
        let Some(statement) = statement else { return };
        match *who {
            Who::Actor(id) => block
                .add(format!("for x in members {{ if x.actor_id == {id} {{ {statement} }} }}"), steps * LOOP),
            Who::Party => block.add(format!("for x in members {{ {statement} }}"), steps * LOOP),
            // A loop's fighter may be of either side, and a form needs to know its own.
            Who::Troop if code == 336 => {
                (0..8).for_each(|index| self.change_battlers_of(index, &statement, context, block))
            }
            Who::Troop => block.add(format!("for x in troop {{ {statement} }}"), steps * LOOP),
            Who::Enemy(index) => block.add(only_if(context.enemy_exists(index), statement), steps),
        }
    }

    /// Adds a statement about `x` for one enemy.
    fn change_battlers_of(&self, index: usize, statement: &str, context: Context, block: &mut Block) {
        if let Some(enemy) = context.enemy(index) {
            block.add(
                only_if(context.enemy_exists(index), statement.replacen("(x", &format!("({enemy}"), 1)),
                STEPS,
            );
        }
    }

    fn force_action(&mut self, parameters: Json<'_>, context: Context, block: &mut Block) {
        let (is_enemy, index, target) =
            (parameters.at(0).id() == 0, parameters.at(1).id(), parameters.at(3).whole());
        let user = if is_enemy { context.enemy(index) } else { Some("actor".into()) };
        let (Some(user), Some(skill)) = (user, self.project.entry(List::Skills, parameters.at(2).id()))
        else {
            return;
        };
        let (name, scope) = (self.mention(skill), Scope::of(skill));
        let group = if is_enemy == (scope == Scope::Foe) { "members" } else { "troop" };
        let statement = match (scope, target) {
            (Scope::Foe | Scope::Ally, 0..) => {
                format!("force_action_on({user}, \"{name}\", {group}, {})", target + 1)
            }
            (Scope::Foe | Scope::Ally, -2) => {
                block.reads_last_target = true;
                format!("force_action_on({user}, \"{name}\", {group}, {user}.last_target)")
            }
            _ => format!("force_action({user}, \"{name}\")"),
        };
        if is_enemy {
            return block.add(only_if(context.enemy_exists(index), statement), 30 * LOOP);
        }
        block.add(
            format!("let actor = a; for x in members {{ if x.actor_id == {index} {{ actor = x }} }}"),
            10 * LOOP,
        );
        block
            .add(only_if(Some(format!("actor.is_actor && actor.actor_id == {index}")), statement), 30 * LOOP);
    }
}

fn only_if(test: Option<String>, statement: String) -> String {
    test.map_or(statement.clone(), |test| format!("if {test} {{ {statement} }}"))
}
