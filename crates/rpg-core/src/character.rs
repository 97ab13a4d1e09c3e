//! Named fighters whose actions report themselves.

use crate::{
    Amount, CannotAttack, DamageFormula, Event, Fighter, Hit, LevelTable, Name, NameError, Stat, Strike,
};
use alloc::{vec, vec::Vec};
use core::fmt;

/// A [`Name`] and a [`Fighter`]. Each action gives a [`Report`], and a defeating blow earns its XP.
///
/// ```
/// use rpg_core::{Character, Fighter, LevelTable};
///
/// let mut ada = Character::new("Ada")?;
/// let mut boss = Character::new("Boss")?.with_fighter(Fighter::new().with_hp(40));
/// let (mut minion, report) = boss.spawn();
/// assert_eq!(report.to_string(), "Boss spawned Minion (HP 10, AT 2, DF 0)");
/// assert_eq!(ada.shield().to_string(), "Ada is safe from the next 3 attacks.");
/// assert_eq!(boss.charge().to_string(), "Boss charged.");
/// assert!(ada.attack(&mut minion)?.to_string().ends_with("Ada defeated Minion!"));
///
/// ada.rename("Ada the Bold")?;
/// ada.fighter_mut().set_hp(1);
/// assert_eq!(ada.recover(9).to_string(), "Ada the Bold's HP has been restored to 10/100.");
/// ada.full_heal();
/// ada.gain_xp(250, &LevelTable::standard());
/// assert_eq!((ada.name().as_str(), ada.fighter().level()), ("Ada the Bold", 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Character {
    name: Name,
    fighter: Fighter,
}

impl Character {
    /// A character with the numbers of [`Fighter::new`].
    ///
    /// # Errors
    /// The text is no [`Name`].
    pub fn new(name: &str) -> Result<Self, NameError> {
        name.parse::<Name>().map(Self::from)
    }

    /// The same name with these numbers.
    #[must_use]
    pub fn with_fighter(self, fighter: Fighter) -> Self {
        Self { fighter, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Changes its name.
    ///
    /// # Errors
    /// The text is no [`Name`], and the old name stays.
    pub fn rename(&mut self, name: &str) -> Result<(), NameError> {
        self.name = name.parse()?;
        Ok(())
    }

    /// Its level, HP, stats and XP.
    pub fn fighter(&self) -> &Fighter {
        &self.fighter
    }

    /// Its level, HP, stats and XP, to set.
    pub fn fighter_mut(&mut self) -> &mut Fighter {
        &mut self.fighter
    }

    /// Makes an ordinary attack. XP that it earns counts on the [standard](LevelTable::standard) table.
    ///
    /// # Errors
    /// One of the two is defeated. Nothing changes.
    pub fn attack(&mut self, target: &mut Self) -> Result<Report, CannotAttack> {
        self.strike(&Strike::new(), target, &LevelTable::standard())
    }

    /// Makes any attack. XP that it earns counts on `table`.
    ///
    /// # Errors
    /// As for [`Strike::land`].
    pub fn strike(
        &mut self,
        strike: &Strike<impl DamageFormula>,
        target: &mut Self,
        table: &LevelTable,
    ) -> Result<Report, CannotAttack> {
        let hit = strike.land(&mut self.fighter, &mut target.fighter)?;
        let mut events =
            vec![Event::Attacked { who: self.who(), hp: self.fighter.hp(), target: target.who(), hit }];
        if hit.defeated {
            events.push(Event::Defeated { who: target.who(), by: Some(self.who()) });
        }
        if hit.xp_reward > 0 {
            events.extend(self.gain_xp(hit.xp_reward, table));
        }
        Ok(Report(events))
    }

    /// Adds HP up to the maximum, also from 0.
    pub fn recover(&mut self, hp: impl Into<Amount>) -> Report {
        let gained = self.fighter.recover(hp);
        Report(vec![Event::Recovered { who: self.who(), gained, hp: self.fighter.hp() }])
    }

    /// Sets HP to the maximum, also from 0.
    pub fn full_heal(&mut self) -> Report {
        self.fighter.full_heal();
        Report(vec![Event::FullyHealed { who: self.who(), hp: self.fighter.hp() }])
    }

    /// Raises a [shield](Fighter::shield).
    pub fn shield(&mut self) -> Report {
        self.fighter.shield();
        Report(vec![Event::Shielded { who: self.who(), attacks: self.fighter.shield_left() }])
    }

    /// [Charges](Fighter::charge) its next attack.
    pub fn charge(&mut self) -> Report {
        self.fighter.charge();
        Report(vec![Event::Charged { who: self.who() }])
    }

    /// [Spawns](Fighter::spawn) a character named `Minion`.
    #[must_use]
    pub fn spawn(&self) -> (Self, Report) {
        let minion = Self { name: Name::minion(), fighter: self.fighter.spawn() };
        let event = Event::Spawned {
            who: self.who(),
            minion: minion.who(),
            hp: minion.fighter.hp().max(),
            attack: minion.fighter.stat(Stat::Attack),
            defense: minion.fighter.stat(Stat::Defense),
        };
        (minion, Report(vec![event]))
    }

    /// Adds XP and gains every level that it reaches, with an event for each.
    pub fn gain_xp(&mut self, xp: u64, table: &LevelTable) -> Report {
        let mut events = vec![Event::GainedXp { who: self.who(), xp }];
        let mut note = |level| events.push(Event::GainedLevel { who: self.name.clone(), level });
        self.fighter.gain_xp(xp, table, &mut note);
        Report(events)
    }

    fn who(&self) -> Name {
        self.name.clone()
    }
}

impl From<Name> for Character {
    fn from(name: Name) -> Self {
        Self { name, fighter: Fighter::new() }
    }
}

/// What one action of a [`Character`] did. It prints as its events' default wording, with no final line break.
///
/// ```
/// use rpg_core::{Aim, Character, LevelTable, Strike};
///
/// let (mut ada, mut rat) = (Character::new("Ada")?, Character::new("Rat")?);
/// let report = ada.strike(&Strike::new().aim(Aim::Miss), &mut rat, &LevelTable::default())?;
/// assert_eq!(report.events().len(), 1);
/// assert_eq!(report.hit().unwrap().to_string(), "attack 10, missed, 0 HP lost");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Report(Vec<Event<Name>>);

impl Report {
    /// What happened, in order.
    pub fn events(&self) -> &[Event<Name>] {
        &self.0
    }

    /// The steps of the attack, if the action was one.
    pub fn hit(&self) -> Option<&Hit> {
        self.0.iter().find_map(|event| if let Event::Attacked { hit, .. } = event { Some(hit) } else { None })
    }
}

impl IntoIterator for Report {
    type Item = Event<Name>;
    type IntoIter = vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut events = self.0.iter().enumerate();
        events.try_for_each(|(index, event)| write!(f, "{}{event}", if index == 0 { "" } else { "\n" }))
    }
}
