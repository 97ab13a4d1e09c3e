//! The functions and methods that formulas call.

use super::Writer;
use super::expressions::{Code, battler, id};
use super::syntax::Expr;
use crate::rpg_maker::names::PARAMS;

/// The owner and the name of a method that is called without arguments.
fn bare_call<'e, 'a>(expr: &'e Expr<'a>) -> Option<(&'e Expr<'a>, &'a str)> {
    let Expr::Call(callee, arguments) = expr else { return None };
    if let (Expr::Member(owner, name), []) = (&**callee, &arguments[..]) { Some((owner, name)) } else { None }
}

impl Writer<'_, '_> {
    pub(super) fn call(&mut self, callee: &Expr<'_>, arguments: &[Expr<'_>]) -> Option<Code> {
        let Expr::Member(owner, method) = callee else { return None };
        if let Some(who) = battler(owner) {
            return self.question(who, method, arguments).map(Code::atom);
        }
        let text = match (&**owner, *method, arguments) {
            (Expr::Name("Math"), ..) => return self.math(method, arguments),
            (_, "clamp", [least, most]) => {
                let raised = Code::call("max", &[self.operand(owner)?, self.operand(least)?]);
                return Some(Code::call("min", &[raised, self.operand(most)?]));
            }
            (Expr::Name("$gameVariables"), "value", [only]) => {
                self.translator.read_variable(id(only)?, &mut self.left_out)
            }
            (Expr::Name("$gameSwitches"), "value", [only]) => {
                self.translator.read_switch(id(only)?, &mut self.left_out)
            }
            (Expr::Name("$gameParty"), "size", []) => "members".into(),
            (Expr::Name("$gameParty"), "highestLevel", []) => "party_level()".into(),
            (Expr::Name("$gameParty"), "inBattle", []) => "true".into(),
            (Expr::Name("$gameTroop"), "turnCount", []) => "troop_turn()".into(),
            _ => return None,
        };
        Some(Code::atom(text))
    }

    fn math(&mut self, function: &str, arguments: &[Expr<'_>]) -> Option<Code> {
        let mut numbers = arguments.iter().map(|it| self.operand(it)).collect::<Option<Vec<_>>>()?;
        self.rolls |= function.starts_with("random");
        match (function, &numbers[..]) {
            ("floor" | "ceil" | "round" | "abs" | "sqrt" | "sign", [_])
            | ("pow", [_, _])
            | ("min" | "max", [_, _, ..]) => Some(Code::call(function, &numbers)),
            ("min" | "max", [_]) => numbers.pop(),
            ("random", _) => Some(Code::atom("random()")),
            ("randomInt", [_]) => Some(Code::call("random_below", &numbers)),
            _ => None,
        }
    }

    /// The methods of a battler that change nothing.
    fn question(&mut self, who: &str, method: &str, arguments: &[Expr<'_>]) -> Option<String> {
        if let [only] = arguments {
            let id = id(only)?;
            let stacks = |test| Some(format!("(has({who}, \"{}\"){test})", PARAMS.get(id)?.1));
            return match method {
                "isStateAffected" => Some(self.translator.has_state(who, id)),
                "elementRate" => Some(format!("rate({who}, \"{}\")", self.translator.element_tag(id))),
                "stateRate" => Some(format!("rate({who}, \"{}\")", self.translator.state_tag(id))),
                "param" => Some(format!("{who}.{}", PARAMS.get(id)?.0)),
                "buff" => stacks(""),
                "isBuffAffected" => stacks(" > 0"),
                "isDebuffAffected" => stacks(" < 0"),
                "isBuffOrDebuffAffected" => stacks(" != 0"),
                "isMaxBuffAffected" => stacks(" == 2"),
                "isMaxDebuffAffected" => stacks(" == -2"),
                _ => None,
            };
        }
        self.translator.all_need_tp |= method == "tpRate";
        let pattern = match method {
            "hpRate" => "hp_rate(_)",
            "mpRate" => "mp_rate(_)",
            "tpRate" => "(_.tp / 100)",
            "isActor" => "_.is_actor",
            "isEnemy" => "(!_.is_actor)",
            "actorId" => "_.actor_id",
            "isAlive" => "(_.hp > 0)",
            "isDead" | "isDeathStateAffected" => "(_.hp == 0)",
            "isDying" => "is_dying(_)",
            "isGuard" => "is_guarding(_)",
            "canMove" => "can_move(_)",
            "isConfused" => "(confused(_) && can_move(_))",
            "isRestricted" => "(restricted(_) > 0)",
            _ => return None,
        };
        arguments
            .is_empty()
            .then(|| pattern.replace("(_)", &format!("({who})")).replace("_.", &format!("{who}.")))
    }

    /// The length of a list of battlers, such as `$gameParty.aliveMembers()`.
    pub(super) fn count_of(&self, list: &Expr<'_>) -> Option<String> {
        let (unit, which) = bare_call(list)?;
        let is_party = match (unit, bare_call(unit)) {
            (Expr::Name("$gameParty"), _) => "true".into(),
            (Expr::Name("$gameTroop"), _) => "false".into(),
            (_, Some((owner, "friendsUnit"))) => format!("{}.is_actor", battler(owner)?),
            (_, Some((owner, "opponentsUnit"))) => format!("!{}.is_actor", battler(owner)?),
            _ => return None,
        };
        let [of_party, of_troop] = match which {
            "aliveMembers" => ["party", "enemies"],
            "members" | "battleMembers" => ["members", "troop"],
            "deadMembers" => ["members - party", "sum(troop, b.hp == 0)"],
            _ => return None,
        };
        Some(format!("({is_party} ? {of_party} : {of_troop})"))
    }

    /// The calls that change the battle, as a statement.
    pub(super) fn effect(&mut self, callee: &Expr<'_>, arguments: &[Expr<'_>]) -> Option<String> {
        let Expr::Member(owner, method) = callee else { return None };
        match (&**owner, *method, arguments) {
            (Expr::Name("$gameVariables"), "setValue", [which, value]) => {
                Some(format!("{} = {}", self.translator.variable(id(which)?), self.value(value)?.text))
            }
            (Expr::Name("$gameSwitches"), "setValue", [which, value]) => {
                Some(format!("{} = ({}) != 0", self.translator.switch(id(which)?), self.value(value)?.text))
            }
            (_, "addState" | "removeState", [state]) => {
                self.translator.change_state(battler(owner)?, id(state)?, *method == "addState")
            }
            (_, "addBuff" | "addDebuff", [param, turns]) => {
                let (buff, stacks) = (PARAMS.get(id(param)?)?.1, if *method == "addBuff" { 1 } else { -1 });
                Some(format!(
                    "give({}, \"{buff}\", turns = {}, stacks = {stacks})",
                    battler(owner)?,
                    self.value(turns)?.text
                ))
            }
            (_, "removeBuff", [param]) => {
                Some(format!("cure({}, \"{}\")", battler(owner)?, PARAMS.get(id(param)?)?.1))
            }
            (_, "gainHp" | "gainMp" | "gainTp" | "setHp" | "setMp" | "setTp", [amount]) => {
                let (who, pool, amount) =
                    (battler(owner)?, method[method.len() - 2..].to_lowercase(), self.value(amount)?);
                let amount = if method.starts_with("set") {
                    format!("{} - {who}.{pool}", amount.within(5))
                } else {
                    amount.text
                };
                Some(format!("change_{pool}({who}, {amount})"))
            }
            _ => None,
        }
    }
}
