//! Writes what an action does as a script. Its figures are values, so that alike actions share one script.

use super::action::{Action, Effect, Save, Timing};
use super::words::capitalized;

const LINGERING: [(&str, &str); 4] =
    [("swallowed", "Swallowed"), ("burning", "Burning"), ("grappled", "Crushed"), ("poisoned", "Envenomed")];
/// The conditions that a later save can end.
const SHAKEN_OFF: [&str; 8] =
    ["blinded", "charmed", "frightened", "paralyzed", "poisoned", "slowed", "stunned", "weakened"];
/// In turns, for what lasts longer than a fight.
const LONG: i32 = 100;

/// The status that deals damage for as long as one of these conditions lasts.
pub(super) fn lingering_status(conditions: &[&str]) -> Option<&'static str> {
    LINGERING.iter().find(|(condition, _)| conditions.contains(condition)).map(|&(_, status)| status)
}

/// The keys of an ability that say what it does.
pub(super) fn keys(action: &Action) -> toml::Table {
    let mut script = Script { action, keys: toml::Table::new() };
    let text = script.whole();
    for (name, value) in &action.values {
        script.value(name, value);
    }
    script.keys.insert("do".into(), text.into());
    script.keys
}

struct Script<'a> {
    action: &'a Action,
    keys: toml::Table,
}

fn block(opening: &str, statements: &[String]) -> String {
    format!("{opening} {{ {} }}", statements.join("; "))
}

impl Script<'_> {
    /// Gives the name.
    fn value(&mut self, name: &'static str, amount: &str) -> &'static str {
        self.keys
            .insert(name.into(), amount.parse::<i64>().map_or_else(|_| amount.into(), toml::Value::from));
        name
    }

    fn whole(&mut self) -> String {
        let action = self.action;
        if let Some(amount) = &action.heals {
            return format!("heal(b, {}, \"healing\")", self.value("die", amount));
        }
        self.keys.extend(action.escape_dc.map(|dc| ("escape".into(), dc.into())));
        let mut effects = action.save.iter().map(|save| &save.failure).chain([&action.hit]);
        let opening = if effects.any(|effect| effect.drains) { "let before = b.hp; " } else { "" };
        let mut riders =
            if action.attack.is_some() { Vec::new() } else { self.damage(&action.hit, ["die", "extra"], "") };
        riders.extend(self.conditions(&action.hit, None));
        riders.extend(action.save.as_ref().map(|save| self.save(save)));
        if let Some(charge) = &action.charge {
            let mut added = self.damage(&charge.hit, ["charge_die"; 2], "");
            added.extend(self.conditions(&charge.hit, None));
            added.extend(charge.save.as_ref().map(|save| self.save(save)));
            riders.push(block("if charging", &added));
        }
        let Some(attack) = action.attack else { return format!("{opening}{}", riders.join("; ")) };
        self.value("to_hit", &attack.to_hit.to_string());
        for (damage, name) in action.hit.damage.iter().zip(["die", "extra"]) {
            self.value(name, &damage.amount);
        }
        if let Some((weaker, full)) = action.when_bloodied.as_ref().zip(action.hit.damage.first()) {
            self.value("die", &format!("bloodied ? {weaker} : {}", full.amount));
        }
        let verb = if riders.is_empty() || !opening.is_empty() { "strike" } else { "wounds" };
        let call = match &action.hit.damage[..] {
            [] => "attack_roll()".into(),
            [only] => format!("{verb}(\"{}\")", only.kind),
            [first, second, ..] => format!("{verb}_plus(\"{}\", \"{}\")", first.kind, second.kind),
        };
        if riders.is_empty() { call } else { block(&format!("{opening}if {call}"), &riders) }
    }

    fn damage(&mut self, effect: &Effect, names: [&'static str; 2], factor: &str) -> Vec<String> {
        let mut statements = Vec::new();
        for (index, (damage, name)) in effect.damage.iter().zip(names).enumerate() {
            let mut amount = self.value(name, &damage.amount);
            // An area rolls once for all.
            if self.action.catches.is_some() && index == 0 {
                self.keys.insert("first".into(), format!("let rolled = {amount}").into());
                amount = "rolled";
            }
            let statement = format!("damage(b, {amount}{factor}, \"{}\")", damage.kind);
            statements.push(if index == 0 { statement } else { block("if b.hp > 0", &[statement]) });
        }
        statements
    }

    fn save(&mut self, save: &Save) -> String {
        self.value("dc", &save.dc.to_string());
        let is_rider = self.action.attack.is_some() || !self.action.hit.damage.is_empty();
        let names = if is_rider { ["save_die", "charge_die"] } else { ["die", "extra"] };
        let (short, conditions) = (&save.ability[..3], self.conditions(&save.failure, Some(save)));
        if save.halves && conditions.is_empty() && !save.gives_immunity {
            let share = if short == "dex" { "share_dex()".into() } else { format!("share(b.{short}_save)") };
            return format!(
                "let part = {share}; {}",
                self.damage(&save.failure, names, " * part").join("; ")
            );
        }
        let test = if short == "dex" || short == "str" {
            format!("fails_{short}()")
        } else {
            format!("fails(b.{short}_save)")
        };
        let failure =
            block(&format!("if {test}"), &[self.damage(&save.failure, names, ""), conditions].concat());
        let mut success = if save.halves { self.damage(&save.failure, names, " / 2") } else { Vec::new() };
        // An area that gives immunity is used only once.
        let remembers = save.gives_immunity && self.action.catches.is_none();
        success.extend(remembers.then(|| "b.inured = 1".into()));
        if success.is_empty() { failure } else { format!("{failure} {}", block("else", &success)) }
    }

    fn conditions(&mut self, effect: &Effect, save: Option<&Save>) -> Vec<String> {
        let modifier = format!("b.{}_save", save.map_or("con", |save| &save.ability[..3]));
        let is_aura = matches!(self.action.timing, Timing::Aura { .. });
        let give = |condition: &str| match (condition, capitalized(condition), effect.turns.unwrap_or(LONG)) {
            ("grappled", ..) => "grapple".into(),
            ("bleeding", ..) => "bleed".into(),
            ("festering", ..) if effect.conditions.contains(&"poisoned") => "taint".into(),
            ("restrained", ..) if effect.turns.is_none() => "restrain".into(),
            ("petrified", ..) => format!("petrify({modifier})"),
            ("prone" | "swallowed" | "burning", status, _) => format!("give(b, \"{status}\")"),
            (_, status, _) if is_aura => format!("sicken(\"{status}\")"),
            ("paralyzed" | "stunned" | "unconscious" | "incapacitated" | "charmed", status, turns) => {
                format!("incapacitate(\"{status}\", {turns})")
            }
            (_, status, turns) => format!("afflict(\"{status}\", {turns})"),
        };
        let mut statements = Vec::new();
        for &condition in &effect.conditions {
            statements.push(give(condition));
            if let Some(save) = save.filter(|save| save.repeats && SHAKEN_OFF.contains(&condition)) {
                let needed = if save.is_hard_to_end { "needed_twice" } else { "needed" };
                statements.push(format!("b.{condition}_save = {needed}({modifier})"));
            }
        }
        statements.extend(
            save.and_then(|save| save.worse)
                .map(|worse| block(&format!("if failed_badly({modifier})"), &[give(worse)])),
        );
        if let Some((damage, status)) = effect.lingers.as_ref().zip(lingering_status(&effect.conditions)) {
            self.value("lingering", &damage.amount);
            statements.push(format!("linger(\"{status}\", \"{}\")", damage.kind));
        }
        // Beside a weapon's damage, it is the second part that drains.
        let lost =
            if self.action.hit.damage.len() > 1 { "min(before - b.hp, extra)" } else { "before - b.hp" };
        let others = [
            (effect.drains, format!("let lost = {lost}; drain(lost)")),
            (effect.drains && effect.feeds, "heal(a, lost, \"healing\")".into()),
            (effect.spares, "spare".into()),
            (effect.drops_to_zero, "damage(b, b.hp)".into()),
        ];
        statements.extend(others.into_iter().filter(|(applies, _)| *applies).map(|(_, statement)| statement));
        statements
    }
}
