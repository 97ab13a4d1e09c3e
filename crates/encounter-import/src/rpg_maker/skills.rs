//! Skills and items, which both become abilities.

use super::formula::Formula;
use super::json::Json;
use super::names::{PARAMS, Space};
use super::project::{Entry, List};
use super::traits::{ATTACK_ELEMENT, ATTACK_SKILL, ATTACK_TIMES, SEAL_SKILL, SEAL_SKILL_TYPE};
use super::translator::{Fill, LeftOut, Translator, number};
use toml::Table;

pub(super) const ATTACK: usize = 1;
pub(super) const GUARD: usize = 2;
/// The element of an actor without a weapon.
const BARE_HANDS: usize = 1;
const MAX_HITS: usize = 100;
const MAX_TURNS: usize = 1_000_000;
/// The scripts of the damage types, from 1 on.
const DAMAGE_TYPES: [&str; 6] =
    ["damage_hp", "damage_mp", "recover_hp", "recover_mp", "drain_hp", "drain_mp"];

pub(super) const RECOVER_HP: usize = 11;
pub(super) const ADD_STATE: usize = 21;
pub(super) const REMOVE_STATE: usize = 22;
const COMMON_EVENT: usize = 44;

/// Whom a skill is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Nobody,
    Foe,
    Foes,
    RandomFoes(usize),
    Ally,
    Allies,
    FallenAlly,
    FallenAllies,
    User,
    Everyone,
}

impl Scope {
    pub(super) fn of(skill: Entry<'_>) -> Self {
        match skill.get("scope").id() {
            1 => Self::Foe,
            2 => Self::Foes,
            random @ 3..=6 => Self::RandomFoes(random - 2),
            7 | 12 => Self::Ally,
            8 | 13 => Self::Allies,
            9 => Self::FallenAlly,
            10 => Self::FallenAllies,
            11 => Self::User,
            14 => Self::Everyone,
            _ => Self::Nobody,
        }
    }

    pub(super) fn is_for_the_fallen(self) -> bool {
        matches!(self, Self::FallenAlly | Self::FallenAllies)
    }

    fn write(self, ability: &mut Table) {
        let target = match self {
            Self::Foe | Self::RandomFoes(_) => "foe",
            Self::Foes => "foes",
            Self::Ally => "ally",
            Self::Allies => "allies",
            Self::FallenAlly | Self::FallenAllies => "fallen",
            Self::User | Self::Nobody => "self",
            Self::Everyone => "everyone",
        };
        ability.set("target", target);
        if let Self::RandomFoes(count) = self {
            ability.set("targets", count as i64);
            ability.set("draw", "target_weight");
            ability.set("repeats", true);
        }
        if self == Self::FallenAllies {
            ability.set("targets", "members + troop");
        }
        if self.is_for_the_fallen() {
            ability.set("for_the_fallen", true);
        }
    }
}

pub(super) fn is_for_battle(skill: Entry<'_>) -> bool {
    skill.get("occasion").id() <= 1
}

pub(super) fn effects(skill: Entry<'_>, code: usize) -> impl Iterator<Item = Json<'_>> {
    skill.get("effects").items().filter(move |effect| effect.get("code").id() == code)
}

impl<'p> Translator<'p> {
    pub(super) fn add_ability(&mut self, skill: Entry<'p>) {
        let ((mut ability, mut left_out), scope) = (self.start_entry(skill), Scope::of(skill));
        scope.write(&mut ability);
        let hit_type = ["physical", "magical"].get(skill.get("hitType").id().wrapping_sub(1)).copied();
        let tags = hit_type.into_iter().chain((skill.list == List::Items).then_some("item"));
        ability.set_list("tags", tags.map(String::from));
        self.write_demands(skill, &mut ability);
        ability.set_number("success", skill.get("successRate").number_or(100.0) / 100.0, 1.0);
        ability.set_number("tp_gain", skill.get("tpGain").number().max(0.0), 0.0);
        let repeats = skill.get("repeats").id().clamp(1, MAX_HITS);
        if self.is_attack(skill) && (repeats > 1 || self.project.trait_ids(ATTACK_TIMES).next().is_some()) {
            ability.set("hits", format!("attack_hits({repeats})"));
        } else {
            ability.set_number("hits", repeats as f64, 1.0);
        }
        if scope != Scope::Nobody {
            let mut steps = Vec::from_iter(self.damage(skill, &mut ability, &mut left_out));
            steps.extend(
                skill.get("effects").items().take(100).filter_map(|it| self.effect(it, &mut left_out)),
            );
            steps.push("charge_tp".into());
            ability.set("do", format!("if lands() {{ {} }}", steps.join("; ")));
        }
        if let 12 | 13 = skill.get("scope").id() {
            left_out.push("its use on the fallen".into());
        }
        let events = Vec::from_iter(effects(skill, COMMON_EVENT).map(|effect| effect.get("dataId").id()));
        self.write_common_events(&events, &mut ability, &mut left_out);
        ability.set_list("left_out", left_out);
        self.abilities.entry((skill.list, skill.id)).or_default().insert(0, ability);
    }

    /// What it takes to use a skill, and how soon it comes.
    fn write_demands(&mut self, skill: Entry<'p>, ability: &mut Table) {
        let (mut cost, speed) = (Table::new(), skill.get("speed").number().round());
        if skill.list == List::Items {
            cost.set_number(&self.stock(skill), skill.get("consumable").is_on().into(), 0.0);
        } else {
            let conditions = self.conditions_of_use(skill);
            if !conditions.is_empty() {
                ability.set("when", conditions.join(" && "));
            }
            if skill.get("mpCost").id() > 0 {
                ability.set("mp_cost", skill.get("mpCost").whole());
                cost.set("mp", "mp_due");
            }
            cost.set_number("tp", skill.get("tpCost").id() as f64, 0.0);
        }
        ability.set_table("cost", cost);
        match (self.project.has_time_progress(), self.is_attack(skill)) {
            (true, _) if speed < 0.0 => {
                ability.set_number("speed", speed, 0.0);
                ability.set("delay", "cast_time()");
            }
            (true, _) => {}
            (false, true) if speed == 0.0 => ability.set("speed", "a.attack_speed"),
            (false, true) => ability.set("speed", format!("{speed} + a.attack_speed")),
            (false, false) => ability.set_number("speed", speed, 0.0),
        }
    }

    fn conditions_of_use(&mut self, skill: Entry<'p>) -> Vec<String> {
        let (project, kind, mut all) = (self.project, skill.get("stypeId").id(), Vec::new());
        all.extend(project.has_trait(SEAL_SKILL_TYPE, kind).then(|| format!("!a.{}", self.seals_type(kind))));
        all.extend(
            project.has_trait(SEAL_SKILL, skill.id).then(|| format!("!a.{}", self.seals_skill(skill))),
        );
        if skill.id == ATTACK && project.trait_ids(ATTACK_SKILL).any(|id| id != ATTACK) {
            all.push("!a.attack_replaced".into());
        }
        let weapons = ["requiredWtypeId1", "requiredWtypeId2"].map(|key| skill.get(key).id());
        let weapons = Vec::from_iter(
            weapons.into_iter().filter(|&id| id > 0).map(|id| format!("a.{}", self.wields(id))),
        );
        all.extend((!weapons.is_empty()).then(|| format!("({} || !a.is_actor)", weapons.join(" || "))));
        all
    }

    /// The shared number that counts an item.
    pub(super) fn stock(&mut self, item: Entry<'_>) -> String {
        let name = self.names.capitalised("Stock", item);
        self.counter(name)
    }

    fn is_attack(&self, skill: Entry<'_>) -> bool {
        skill.list == List::Skills && (skill.id == ATTACK || self.project.has_trait(ATTACK_SKILL, skill.id))
    }

    /// The skill that these traits put in the place of Attack.
    pub(super) fn attack_skill_of(&self, carriers: &[Entry<'p>]) -> Option<Entry<'p>> {
        let id =
            carriers.iter().flat_map(|it| it.trait_ids(ATTACK_SKILL)).max().filter(|&id| id != ATTACK)?;
        self.project.entry(List::Skills, id)
    }

    /// Writes the values of its damage, and gives the statement that deals it.
    fn damage(&mut self, skill: Entry<'p>, ability: &mut Table, left_out: &mut LeftOut) -> Option<String> {
        let damage = skill.get("damage");
        let script = DAMAGE_TYPES.get(damage.get("type").id().checked_sub(1)?)?;
        let argument = match self.formula(skill, left_out) {
            Formula { text, has_effects: true, .. } => text,
            Formula { text, .. } => {
                match text.parse::<i32>() {
                    Ok(number) => ability.set("formula", number),
                    Err(_) => ability.set("formula", text),
                }
                "formula".into()
            }
        };
        self.element_rate(skill).into_iter().for_each(|rate| ability.set("element", rate));
        ability.set_number("variance", damage.get("variance").number().max(0.0), 0.0);
        if damage.get("critical").is_on() {
            ability.set("critical", true);
        }
        Some(format!("{script}({argument})"))
    }

    fn element_rate(&mut self, skill: Entry<'_>) -> Option<String> {
        match skill.get("damage").get("elementId").whole() {
            ..0 => Some("attack_element".into()),
            0 => None,
            element => Some(format!("rate(b, \"{}\")", self.element_tag(element as usize))),
        }
    }

    fn effect(&mut self, effect: Json<'_>, left_out: &mut LeftOut) -> Option<String> {
        let id = effect.get("dataId").id();
        let [first, second] = ["value1", "value2"].map(|key| number(effect.get(key).number()));
        let turns = effect.get("value1").id().min(MAX_TURNS);
        let (stat, buff) = PARAMS.get(id).copied().unwrap_or_default();
        Some(match (effect.get("code").id(), id) {
            (RECOVER_HP, _) => format!("restore_hp({first}, {second})"),
            (12, _) => format!("restore_mp({first}, {second})"),
            (13, _) => format!("change_tp(b, {})", first.floor()),
            (ADD_STATE, 0) => format!("attack_states({first})"),
            (ADD_STATE, _) => {
                let add = self.change_state("b", id, true)?;
                format!("if takes_hold({first}, \"{}\") {{ {add} }}", self.state_tag(id))
            }
            (REMOVE_STATE, _) if first >= 1.0 => self.change_state("b", id, false)?,
            (REMOVE_STATE, _) => format!("if chance({first}) {{ {} }}", self.change_state("b", id, false)?),
            (31, ..8) => format!("give(b, \"{buff}\", turns = {turns})"),
            (32, ..8) => format!(
                "if overcomes(1, \"{}\") {{ give(b, \"{buff}\", turns = {turns}, stacks = -1) }}",
                self.debuff_tag(buff)
            ),
            (33, ..8) => format!("if has(b, \"{buff}\") > 0 {{ cure(b, \"{buff}\") }}"),
            (34, ..8) => format!("if has(b, \"{buff}\") < 0 {{ cure(b, \"{buff}\") }}"),
            (41, 0) => "flee(b)".into(),
            (42, ..8) => format!("b.{stat} += {}", first.floor()),
            (43, _) => {
                left_out.push("the skill that it teaches".into());
                return None;
            }
            _ => return None,
        })
    }

    /// An enemy may choose to revive before anyone has fallen, and then takes whoever has. Gives that ability's name.
    pub(super) fn enemys_revival(&mut self, skill: Entry<'p>) -> String {
        let inner = self.mention(skill);
        let name = self.names.give(Space::Abilities, "Revival", skill.id, &format!("{inner} for the fallen"));
        let mut ability = Table::new();
        ability.set("name", name.as_str());
        ability.set("target", "self");
        self.write_demands(skill, &mut ability);
        let script = match Scope::of(skill) {
            Scope::FallenAlly => format!("for x in fallen {{ force(a, \"{inner}\", x); return }}"),
            _ => format!("force(a, \"{inner}\")"),
        };
        ability.set("do", script);
        let known = self.abilities.entry((skill.list, skill.id)).or_default();
        known.extend((!known.contains(&ability)).then_some(ability));
        name
    }

    /// Tells the rules which skill is the attack, and which elements it can have.
    pub(super) fn declare_attack(&mut self) {
        let mut elements =
            Vec::from_iter(self.project.trait_ids(ATTACK_ELEMENT).filter(|&id| id != BARE_HANDS).take(100));
        elements.insert(0, BARE_HANDS);
        let term = |id| {
            let bare_hands = if id == BARE_HANDS { " || (a.is_actor && !a.weapons)" } else { "" };
            format!("a.{}{bare_hands} ? rate(b, \"{}\") : -1", self.attacks_with(id), self.element_tag(id))
        };
        // With no element at all the highest is -1, which makes the rate 1.
        let terms = Vec::from_iter(elements.into_iter().map(term));
        self.values.set("attack_element", format!("abs(max({}, -1))", terms.join(", ")));
        let attack = self.project.entry(List::Skills, ATTACK);
        let force =
            attack.map_or("return".into(), |attack| format!("force(x, \"{}\", y)", self.mention(attack)));
        self.scripts.set("attack(x, y)", force);
        if let Some(attack) = attack.filter(|it| it.get("damage").get("type").id() == 1)
            && let Some(formula) = self.plain_formula(attack)
        {
            let element = self.element_rate(attack).unwrap_or("1".into());
            let hits =
                format!("({} + max(a.attack_times, 0))", attack.get("repeats").id().clamp(1, MAX_HITS));
            self.values.set("attack_worth", format!("max({formula}, 0) * {element} * b.pdr * {hits}"));
        }
    }
}
