//! Picks the fights and the party of a run from what a scenario offers. Names are matched in any letter case.

use super::entries::{Fight, Fighter};
use super::file::Scenario;
use super::written::{Table, Written};
use rpg_core::Name;
use rpg_core::scenario::{ScenarioError, suggestion};

/// The ending of a plural, and that of its singular.
const PLURALS: [(&str, &str); 4] = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")];

impl Scenario {
    /// Keeps only these fights, in this order. Each is a name, a position such as `#6`, or else a list of enemies
    /// such as `troll, 2 ogre`.
    ///
    /// ```
    /// use rpg_core::scenario::Scenario as _;
    ///
    /// let mut scenario = encounter::Scenario::built_in("lighthouse").unwrap();
    /// scenario.choose_fights(&["the lamp", "wrecker, 2 eels"])?;
    /// scenario.choose_members(&["maren", "pike"])?;
    /// assert!(scenario.build().is_ok());
    /// # Ok::<(), rpg_core::scenario::ScenarioError>(())
    /// ```
    ///
    /// # Errors
    /// One of them is none of these, and nothing has changed.
    pub fn choose_fights(&mut self, fights: &[impl AsRef<str>]) -> Result<(), ScenarioError> {
        let chosen: Result<_, _> =
            fights.iter().map(|fight| self.find_fight(fight.as_ref().trim())).collect();
        self.fights = chosen.map_err(|problem| ScenarioError::new("fights", problem))?;
        self.fights.iter_mut().for_each(|fight| fight.spare = false);
        self.fights_apart = false;
        Ok(())
    }

    /// Makes the party of these entries of `party`, `templates` or `enemies`, each by its name or by its position in `party`.
    ///
    /// # Errors
    /// There is no such entry, and nothing has changed.
    pub fn choose_members(&mut self, members: &[impl AsRef<str>]) -> Result<(), ScenarioError> {
        let chosen: Result<_, _> =
            members.iter().map(|name| self.find_member(name.as_ref().trim())).collect();
        let chosen: Vec<_> = chosen.map_err(|problem| ScenarioError::new("party", problem))?;
        // Those who stay at home become templates, since others may come from them.
        for left_out in std::mem::replace(&mut self.party, chosen) {
            let is_known = self.party.iter().chain(&self.templates).any(|other| other.name == left_out.name);
            self.templates.extend((!is_known).then_some(left_out));
        }
        Ok(())
    }

    /// Sets the `level` of every member.
    ///
    /// # Errors
    /// The scenario has no such stat or value.
    pub fn set_level(&mut self, level: u32) -> Result<(), ScenarioError> {
        if !self.declares_number("level") {
            return Err(ScenarioError::new("stats", "the scenario declares no `level`"));
        }
        for member in &mut self.party {
            member.own.insert("level".into(), Written::Whole(level.into()));
        }
        Ok(())
    }

    /// The names of its `enemies`.
    pub fn enemy_names(&self) -> Vec<String> {
        self.enemies.iter().map(|enemy| enemy.name.to_string()).collect()
    }

    /// The fight with this index on its own and once, with its name. Each of a `one_of` counts, and one without enemies does not.
    pub(crate) fn fight_alone(&self, index: usize) -> Option<(String, Self)> {
        if self.fights.is_empty() {
            return (index == 0).then(|| ("Fight 1".into(), self.clone()));
        }
        let parts = self.fights.iter().enumerate().filter(|(_, it)| !it.spare).flat_map(|(place, parent)| {
            let drawn = parent.one_of.iter().enumerate().map(Some);
            drawn.chain(parent.one_of.is_empty().then_some(None)).map(move |drawn| (place, parent, drawn))
        });
        let has_enemies = |fight: &Fight| {
            fight.enemies.iter().any(|all| {
                !all.entries().is_empty() || all.fields().any(|(_, count)| count.number() != Some(0.0))
            })
        };
        let (place, parent, drawn) =
            parts.filter(|(_, parent, drawn)| has_enemies(drawn.map_or(parent, |it| it.1))).nth(index)?;
        let of_parent = parent.name.as_ref().map_or_else(|| format!("Fight {}", place + 1), Name::to_string);
        let name = match drawn {
            Some((place, drawn)) => {
                drawn.name.as_ref().map_or_else(|| format!("{of_parent}, {}", place + 1), Name::to_string)
            }
            None => of_parent,
        };
        let one_of = Vec::from_iter(drawn.map(|(_, drawn)| Fight { weight: None, ..drawn.clone() }));
        Some((name, self.with_fights(vec![Fight { repeat: None, one_of, ..parent.clone() }])))
    }

    pub(crate) fn find_fight(&self, wanted: &str) -> Result<Fight, String> {
        if let Some(found) = by_id(&self.fights, wanted, "fight", |fight| fight.id.map(f64::from)) {
            return found.cloned();
        }
        if let Some(index) = position(wanted, self.fights.len(), "fight") {
            let (fight, name) = (&self.fights[index.clone()?], format!("Fight {}", index? + 1));
            return Ok(Fight { name: fight.name.clone().or(name.parse().ok()), ..fight.clone() });
        }
        if let Some(fight) = find(&self.fights, wanted, |fight| fight.name.as_ref()) {
            return Ok(fight.clone());
        }
        for parent in &self.fights {
            if let Some(drawn) = find(&parent.one_of, wanted, |fight| fight.name.as_ref()) {
                let one_of = vec![drawn.clone()];
                return Ok(Fight { name: drawn.name.clone(), repeat: None, one_of, ..parent.clone() });
            }
        }
        let groups = match self.enemy_group(wanted) {
            Ok(only) => vec![only],
            Err(_) => {
                wanted.split(',').map(|group| self.enemy_group(group.trim())).collect::<Result<_, _>>()?
            }
        };
        Ok(Fight { name: wanted.parse().ok(), enemies: Some(Written::List(groups)), ..Fight::default() })
    }

    /// Such as `troll` or `2 ogres`, as an entry of a fight's `enemies`.
    fn enemy_group(&self, wanted: &str) -> Result<Written, String> {
        let enemy = |name: &str| find(&self.enemies, name, |enemy| Some(&enemy.name));
        let counted = wanted
            .split_once(' ')
            .and_then(|(count, name)| Some((count.trim_end_matches('x').parse().ok()?, name.trim())));
        let (count, name): (u32, _) = counted.filter(|_| enemy(wanted).is_none()).unwrap_or((1, wanted));
        if count == 0 {
            return Err(format!("`{wanted}` is nobody; leave it out"));
        }
        let lowercase = name.to_lowercase();
        let singular = |(plural, ending)| enemy(&format!("{}{ending}", lowercase.strip_suffix(plural)?));
        let Some(found) = enemy(name).or_else(|| PLURALS.into_iter().find_map(singular)) else {
            let fights =
                self.fights.iter().flat_map(Fight::with_alternatives).filter_map(|it| it.name.as_ref());
            let near = suggestion(name, fights.chain(self.enemies.iter().map(|enemy| &enemy.name)));
            return Err(format!("there is no fight or enemy `{name}`{near}"));
        };
        let fields =
            [("name", Written::Text(found.name.to_string())), ("count", Written::Whole(count.into()))];
        Ok(Written::Table(Box::new(fields.map(|(key, value)| (key.to_owned(), value)).into())))
    }

    fn find_member(&self, wanted: &str) -> Result<Fighter, String> {
        let id = |fighter: &Fighter| self.fighter_key(fighter, "id")?.number();
        let with_id = by_id(&self.templates, wanted, "template", id).transpose()?;
        let wanted = with_id.map_or(wanted, |template| template.name.as_str());
        if let Some(index) = position(wanted, self.party.len(), "member") {
            return Ok(self.party[index?].clone());
        }
        if let Some(member) = find(&self.party, wanted, |member| Some(&member.name)) {
            return Ok(member.clone());
        }
        let Some(template) = [&self.templates, &self.enemies]
            .into_iter()
            .find_map(|list| find(list, wanted, |it| Some(&it.name)))
        else {
            let near = suggestion(wanted, self.party.iter().chain(&self.templates).map(|it| &it.name));
            return Err(format!("there is no member or template `{wanted}`{near}"));
        };
        if self.declares_number("from") {
            return Ok(template.clone());
        }
        let (name, about) = (template.name.clone(), String::new());
        let own = Table::from([("from".into(), Written::Text(name.to_string()))]);
        Ok(Fighter { name, about, own, abilities: None, statuses: None, tactics: None })
    }
}

/// The entry whose `id` is that of `#6`, if it has that form and the list has ids.
fn by_id<'a, T>(
    entries: &'a [T],
    wanted: &str,
    noun: &str,
    id: impl Fn(&T) -> Option<f64>,
) -> Option<Result<&'a T, String>> {
    let number: u32 = wanted.strip_prefix('#')?.parse().ok()?;
    entries.iter().find_map(&id)?;
    let found = entries.iter().find(|entry| id(entry) == Some(number.into()));
    Some(found.ok_or_else(|| format!("no {noun} has the id {number}")))
}

/// The index that `#6` means, if it has that form.
fn position(wanted: &str, length: usize, noun: &str) -> Option<Result<usize, String>> {
    let index =
        wanted.strip_prefix('#')?.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < length);
    Some(index.ok_or_else(|| format!("there is no {noun} {wanted}; the scenario lists {length}")))
}

/// The entry with exactly this name, or else the first that differs only in letter case.
fn find<'a, T>(entries: &'a [T], wanted: &str, name: fn(&T) -> Option<&Name>) -> Option<&'a T> {
    let passing =
        |test: &dyn Fn(&str) -> bool| entries.iter().find(|it| name(it).is_some_and(|it| test(it.as_str())));
    let lowercase = wanted.to_lowercase();
    passing(&|name| name == wanted).or_else(|| passing(&|name| name.to_lowercase() == lowercase))
}
