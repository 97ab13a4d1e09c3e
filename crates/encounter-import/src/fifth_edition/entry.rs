//! Writes a monster as entries of `enemies` and `abilities`.

use super::action::{Action, Timing, best};
use super::monster::Monster;
use super::script;
use super::spells::{Casting, Role};
use super::stat_block::Limit;
use super::words::{self, ABILITIES, capitalized};
use toml::{Table, Value};

const KINDS: [&str; 15] = [
    "swarm",
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
];
/// About the damage that a spell is worth for each of its levels, to weigh it against attacks.
const WORTH_OF_A_SPELL_LEVEL: f64 = 16.0;
const XP_OF_CHALLENGE_0: i32 = 10;
const MAX_ABILITY_NAME: usize = 100;

pub(super) struct Entry {
    list: &'static str,
    name: String,
    keys: Table,
}

impl Entry {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.into(), value.into());
    }

    fn set_list(&mut self, key: &str, list: Vec<impl Into<Value>>) {
        if !list.is_empty() {
            self.set(key, list);
        }
    }

    fn body(&self) -> String {
        let line = |(key, value): (&String, &Value)| match value
            .as_array()
            .filter(|list| key == "tactics" && list.len() > 1)
        {
            Some(rules) => format!(
                "{key} = [\n{}]\n",
                rules.iter().map(|rule| format!("  {rule},\n")).collect::<String>()
            ),
            None => format!("{key} = {value}\n"),
        };
        self.keys.iter().map(line).collect()
    }

    pub(super) fn in_list(&self) -> String {
        format!("\n[[{}]]\nname = {}\n{}", self.list, Value::from(self.name.as_str()), self.body())
    }

    pub(super) fn as_patch(&self) -> String {
        format!("\n[{}.{}]\n{}", self.list, Value::from(self.name.as_str()), self.body())
    }
}

pub(super) fn entries(monster: &Monster) -> Vec<Entry> {
    let mut names = Vec::<String>::new();
    for action in &monster.actions {
        let is_legendary = matches!(action.timing, Timing::Legendary(_));
        let plain = std::iter::once(action.name.clone());
        let others = is_legendary
            .then(|| format!("Legendary {}", action.name))
            .into_iter()
            .chain((2..).map(|it| format!("{} {it}", action.name)));
        let mut tries = plain.chain(others).map(|name| format!("{name} ({})", monster.name));
        let name = tries.find(|name| !names.contains(name)).unwrap_or_default();
        names.push(name.chars().take(MAX_ABILITY_NAME).collect());
    }
    let mut abilities =
        Vec::from_iter(monster.actions.iter().zip(&names).map(|(action, name)| ability(action, name)));
    let main_attack = lift_main_attack(monster, &mut abilities);
    std::iter::once(enemy(monster, &names, main_attack)).chain(abilities).collect()
}

/// Moves the bonus and the damage of the most used attack from its ability to the monster, and returns those keys.
/// A variant can then override `to_hit` and `weapon`, as a hero does.
fn lift_main_attack(monster: &Monster, abilities: &mut [Entry]) -> Table {
    let mut own = Table::new();
    let Some(&(main, _)) = monster.routine.iter().rev().max_by_key(|&&(_, count)| count) else { return own };
    abilities[main].set("slot", "attack");
    for (key, own_key) in [("to_hit", "to_hit"), ("die", "weapon")] {
        let Some(figure) = abilities[main].keys.get(key).cloned() else { continue };
        for (ability, _) in abilities.iter_mut().zip(&monster.actions).filter(|(_, it)| it.attack.is_some()) {
            ability.keys.retain(|name, value| name != key || *value != figure);
        }
        own.insert(own_key.into(), figure);
    }
    own
}

fn enemy(monster: &Monster, names: &[String], main_attack: Table) -> Entry {
    let (block, mut entry) =
        (&monster.block, Entry { list: "enemies", name: monster.name.clone(), keys: Table::new() });
    let kind = words::words(&block.kind);
    entry.set("from", "Monster");
    if !monster.inert.is_empty() {
        entry.set("about", format!("Of no effect here: {}.", monster.inert.join(", ")));
    }
    entry.set_list(
        "tags",
        KINDS.into_iter().find(|it| kind.iter().any(|word| word == it)).into_iter().collect(),
    );
    block.challenge.into_iter().for_each(|challenge| entry.set("cr", number(challenge)));
    // The rules work out the XP of any other challenge.
    let least = block.challenge.filter(|&challenge| challenge == 0.0).map(|_| XP_OF_CHALLENGE_0);
    block.xp.or(least).into_iter().for_each(|xp| entry.set("xp", xp));
    entry.set("hp", block.hit_points.unwrap_or(1));
    entry.set("ac", block.armor_class.unwrap_or(10));
    for (ability, score) in ABILITIES.iter().zip(block.scores) {
        score.filter(|&score| score != 10).into_iter().for_each(|score| entry.set(&ability[..3], score));
    }
    for (index, (ability, save)) in ABILITIES.iter().zip(block.saves).enumerate() {
        let own = save.filter(|&save| save != block.modifier(index));
        own.into_iter().for_each(|save| entry.set(&format!("{}_save", &ability[..3]), save));
    }
    if let Some(bonus) = block.initiative.filter(|&bonus| bonus != block.modifier(1)) {
        entry.set("initiative", bonus);
    }
    if !monster.rates.is_empty() {
        entry.set(
            "rates",
            monster.rates.iter().map(|(tag, rate)| (tag.clone(), number(*rate))).collect::<Table>(),
        );
    }
    entry.keys.extend(monster.keys.clone());
    let gullet = monster.actions.iter().any(|action| action.regurgitates.is_some()).then_some("Gullet");
    entry.set_list("traits", monster.traits.iter().copied().chain(gullet).collect());
    if !monster.favoured.is_empty() {
        entry.set("favoured", monster.favoured.join(" || "));
    }
    entry.keys.extend(main_attack);
    add_ways_of_fighting(&mut entry, monster);
    let spells = monster.casting.iter().flat_map(|casting| &casting.spells).map(|spell| spell.name);
    // Reactions answer in this order, and a cheap legendary action must not clear the way for a dear one.
    let mut own: Vec<_> = monster.actions.iter().zip(names).collect();
    own.sort_by_key(|(action, _)| action.timing == Timing::Legendary(1) && !action.is_once_a_round);
    let abilities = own
        .into_iter()
        .map(|(_, name)| name.as_str())
        .chain(monster.stock_abilities.iter().copied())
        .chain(spells);
    let mut listed = Vec::new();
    abilities.for_each(|name| listed.extend((!listed.contains(&name)).then_some(name)));
    entry.set("abilities", listed);
    entry.set("tactics", tactics(monster, names));
    entry.set_list("left_out", monster.left_out.clone());
    entry
}

fn number(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { number.into() }
}

fn routine_worth(monster: &Monster) -> f64 {
    monster.routine.iter().map(|&(action, count)| monster.actions[action].worth() * f64::from(count)).sum()
}

fn add_ways_of_fighting(entry: &mut Entry, monster: &Monster) {
    let attacks: i32 = monster.routine.iter().map(|&(_, count)| count).sum();
    if attacks > 1 {
        entry.set("attacks", attacks);
    }
    for action in &monster.actions {
        if let Limit::Recharge(roll) = action.limit {
            entry.set("recharge", roll);
        }
        if matches!(action.timing, Timing::Legendary(_)) {
            entry.set("legendary_actions", monster.block.legendary_actions.unwrap_or(3).max(0));
        }
        if let Some(regurgitation) = action.regurgitates {
            entry.set("gags_at", regurgitation.damage);
            entry.set("gag_dc", regurgitation.dc);
        }
        if action.gives("grappled") {
            entry.set("aim", "held_prey");
        }
    }
    let casting = monster.casting.as_ref().filter(|casting| !casting.spells.is_empty());
    let shoots =
        !monster.routine.is_empty() && monster.routine.iter().all(|&(it, _)| monster.actions[it].is_ranged());
    if shoots
        || casting.is_some_and(|it| !it.is_innate && routine_worth(monster) < WORTH_OF_A_SPELL_LEVEL / 2.0)
    {
        entry.set("front", 0);
    }
    let Some(Casting { level, dc, to_hit, modifier, slots, is_innate, .. }) = casting else { return };
    entry.set("level", level.unwrap_or(monster.block.challenge.unwrap_or(1.0) as i32).max(1));
    entry.set("spell_mod", *modifier);
    dc.iter().for_each(|&dc| entry.set("spell_dc", dc));
    to_hit.or(dc.map(|dc| dc - 8)).iter().for_each(|&to_hit| entry.set("spell_hit", to_hit));
    for (level, &count) in (1..).zip(slots).filter(|(_, count)| **count > 0) {
        entry.set(&format!("slot{level}"), count);
    }
    if *is_innate {
        entry.set("upcasts", 0);
    }
}

fn rule(ability: &str, when: &str, is_aimed: bool) -> Value {
    let keys = [("use", ability), ("when", when), ("pick", if is_aimed { "aim" } else { "" })];
    Value::Table(
        keys.into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(key, text)| (key.into(), text.into()))
            .collect(),
    )
}

/// What is limited comes first, then spells that are worth the action, and then its best attacks.
fn tactics(monster: &Monster, names: &[String]) -> Vec<Value> {
    let (actions, usual) = (&monster.actions, routine_worth(monster));
    let rules_for = |when: &'static str, test: &dyn Fn(&Action) -> bool| -> Vec<_> {
        let passing = actions.iter().zip(names).filter(|(action, _)| test(action));
        passing
            .map(|(action, name)| rule(name, when, action.catches.is_none() && action.heals.is_none()))
            .collect()
    };
    let is_special = |it: &Action| {
        it.limit != Limit::AtWill
            || it.gives("swallowed")
            || (it.gives_immunity() && it.catches.is_some())
            || it.worth() > usual
            || (it.needs.is_some() && it.attack.is_none())
    };
    let mut rules = rules_for("4 * b.hp < b.max_hp", &|it| it.heals.is_some() && it.timing == Timing::Action);
    for is_limited in [true, false] {
        let is_next = |it: &Action| is_special(it) && (it.limit != Limit::AtWill) == is_limited;
        rules.extend(rules_for("", &|it| it.timing == Timing::Action && it.heals.is_none() && is_next(it)));
    }
    rules.extend(rules_for("", &|it| it.timing == Timing::Attack && it.attack.is_none()));
    rules.extend(monster.stock_abilities.iter().map(|name| rule(name, "wise", false)));
    for spell in monster.casting.iter().flat_map(|casting| &casting.spells) {
        let worth = WORTH_OF_A_SPELL_LEVEL * (spell.strength() as f64).max(0.4);
        if spell.role == Role::Always || worth >= usual {
            rules.push(rule(
                spell.name,
                "wise",
                spell.role == Role::Instead || spell.name == "Spiritual Weapon",
            ));
        }
    }
    rules.extend(rules_for("a.action", &|it| it.timing == Timing::Prelude));
    let is_in_routine = |action: &Action| monster.routine.iter().any(|&(it, _)| actions[it] == *action);
    rules.extend(rules_for("charging", &|it| it.charge.is_some() && !is_in_routine(it)));
    let mut swings = 0;
    for (place, &(action, count)) in monster.routine.iter().enumerate() {
        swings += count;
        let when =
            if place + 1 < monster.routine.len() { format!("swing <= {swings}") } else { String::new() };
        rules.push(rule(&names[action], &when, true));
    }
    rules.extend(rules_for("", &|it| {
        matches!(it.timing, Timing::BonusAction | Timing::AfterCharge | Timing::AfterKill)
    }));
    let chosen = legendary_choice(actions, monster.block.legendary_actions.unwrap_or(3));
    let is_passed_over = |&index: &usize| {
        matches!(actions[index].timing, Timing::Legendary(_)) && !chosen.contains(&Some(index))
    };
    rules.extend((0..actions.len()).filter(is_passed_over).map(|index| rule(&names[index], "false", false)));
    rules
}

/// The best legendary action that costs 1, and the best dearer or rarer one if that does more for its cost.
fn legendary_choice(actions: &[Action], points: i32) -> [Option<usize>; 2] {
    let is_cheap =
        |it: &Action| it.timing == Timing::Legendary(1) && it.needs.is_none() && !it.is_once_a_round;
    let cheap = best(actions, |_, it| is_cheap(it));
    let each = cheap.map_or(0.0, |index| actions[index].worth());
    let pays = |it: &Action| matches!(it.timing, Timing::Legendary(cost) if cost <= points && (cost > 1 || it.is_once_a_round) && it.worth() > each * f64::from(cost));
    [cheap, best(actions, |_, it| pays(it))]
}

fn ability(action: &Action, name: &str) -> Entry {
    let mut entry = Entry { list: "abilities", name: name.into(), keys: Table::new() };
    let mut conditions: Vec<_> =
        action.needs.iter().map(|it| format!("has(b, '{}')", capitalized(it))).collect();
    let mut cost = Table::new();
    entry.set("target", if action.heals.is_some() { "ally" } else { "foe" });
    let mut reacts = |trigger: &str, watches_foes: bool| {
        entry.set("trigger", trigger);
        if watches_foes {
            entry.set("watches", "foes");
        }
    };
    match action.timing {
        Timing::Action => {}
        Timing::Attack => entry.set("slot", "attack"),
        Timing::BonusAction | Timing::Prelude => entry.set("slot", "bonus_action"),
        Timing::AfterCharge => {
            entry.set("slot", "bonus_action");
            conditions.push("charging".into());
        }
        Timing::AfterKill => {
            entry.set("slot", "bonus_action");
            conditions.push("foes < a.foes_at_first".into());
        }
        Timing::Legendary(points) => {
            reacts("each_turn", true);
            cost.insert("legendary_actions".into(), points.into());
            conditions.push(format!("legendary({points})"));
        }
        Timing::Aura { is_near } => {
            reacts("start_turn", true);
            conditions.extend(is_near.then(|| "in_reach".into()));
        }
        Timing::WhenHit => {
            reacts("on_hit", false);
            conditions.push("is('melee')".into());
        }
        Timing::OnDeath => reacts("on_fall", false),
    }
    if action.is_once_a_round {
        entry.set("cooldown", 0);
    }
    let gives_immunity = action.gives_immunity();
    match action.limit {
        Limit::Recharge(_) => drop(cost.insert("charge".into(), 1.into())),
        _ if gives_immunity && action.catches.is_some() => entry.set("uses", 1),
        Limit::Uses(uses) => entry.set("uses", uses),
        Limit::AtWill => {}
    }
    conditions.extend((gives_immunity && action.catches.is_none()).then(|| "!b.inured".into()));
    if !cost.is_empty() {
        entry.set("cost", cost);
    }
    if !conditions.is_empty() {
        entry.set("when", conditions.join(" && "));
    }
    add_reach(&mut entry, action);
    entry.keys.extend(script::keys(action));
    entry
}

fn add_reach(entry: &mut Entry, action: &Action) {
    let is_spell = action.attack.is_some_and(|attack| attack.is_spell);
    let tags = [
        ("melee", action.attack.is_some() && !action.is_ranged()),
        ("magic", action.is_magic || is_spell),
        ("fear", action.gives("frightened")),
        ("charm", action.gives("charmed")),
    ];
    entry.set_list("tags", tags.into_iter().filter(|(_, has)| *has).map(|(tag, _)| tag).collect());
    if action.is_ranged() {
        entry.set("ranged", 1);
    }
    let is_physical = |kind| ["bludgeoning", "piercing", "slashing"].contains(&kind);
    if action.attack.is_some()
        && (is_spell || action.hit.damage.first().is_some_and(|it| !is_physical(it.kind)))
    {
        entry.set("magical", 1);
    }
    if let Some(catches) = action.catches {
        // What fills a whole room misses nobody.
        let is_everywhere = catches >= 24;
        entry.set("targets", if is_everywhere { Value::from(100) } else { "caught".into() });
        entry.set("draw", 1);
        entry.keys.extend((!is_everywhere).then(|| ("catches".into(), catches.into())));
    }
    // The dying lie prone, and must not draw an attack that needs such a target away from those who stand.
    let may_finish_off = matches!(action.timing, Timing::Action | Timing::Attack) && action.needs.is_none();
    if (action.attack.is_some() && may_finish_off) || (action.catches.is_some() && action.worth() >= 1.0) {
        entry.set("reaches_dying", true);
    }
}
