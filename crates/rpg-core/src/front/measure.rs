//! What a simulation counts beside wins and lengths.

use alloc::string::String;

/// Something that a simulation counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measure {
    /// The heading that it stands under, such as "Survives".
    pub group: String,
    /// Its own label, such as a name.
    pub label: String,
    /// What the count is divided by.
    pub per: Per,
    /// How many counts make one: 1, unless the measure is [`in_hundredths`](Self::in_hundredths).
    pub scale: u32,
    /// The table and the column that a report shows it in.
    pub column: Option<(Topic, String)>,
}

impl Measure {
    /// A measure.
    pub fn new(group: impl Into<String>, label: impl Into<String>, per: Per) -> Self {
        Self { group: group.into(), label: label.into(), per, scale: 1, column: None }
    }

    /// The same mean, counted in [hundredths](crate::Amount::hundredths).
    #[must_use]
    pub fn in_hundredths(self) -> Self {
        Self { scale: 100, ..self }
    }

    /// The same measure as a cell of a report's table: its label names the row, and `heading` the column.
    ///
    /// ```
    /// use rpg_core::front::{Measure, Per, Topic};
    ///
    /// let lost = Measure::new("Ends the run", "Dragon", Per::ShareOfLosses).in_table(Topic::Fight, "of losses");
    /// assert_eq!(lost.column, Some((Topic::Fight, "of losses".into())));
    /// ```
    #[must_use]
    pub fn in_table(self, topic: Topic, heading: impl Into<String>) -> Self {
        Self { column: Some((topic, heading.into())), ..self }
    }

    /// Whether it counts how often an ability is used: it stands in that table under the heading "uses".
    pub fn counts_uses(&self) -> bool {
        self.column.as_ref().is_some_and(|(topic, heading)| *topic == Topic::Ability && heading == "uses")
    }

    /// Whether a report shows it in this table.
    pub fn is_in(&self, topic: Topic) -> bool {
        self.column.as_ref().is_some_and(|(of, _)| *of == topic)
    }
}

/// What the rows of a report's table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// The fights, or other parts of a game, in order. A [`Per::ShareOfLosses`] here says where games are lost.
    Fight,
    /// Those who fight.
    Fighter,
    /// What the player uses, labelled as [`Present::ability_of`](super::Present::ability_of) names it.
    Ability,
    /// What hurts the player's side. A share here is one of that side's falls.
    Threat,
}

/// How the count of a [`Measure`] is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Per {
    /// As a share of all games.
    ShareOfGames,
    /// As a share of the wins.
    ShareOfWins,
    /// As a share of the losses.
    ShareOfLosses,
    /// As a mean over all games.
    MeanOfGames,
    /// As a share of the count of the measure at this index, such as the runs that reach a fight.
    ShareOf(usize),
    /// As a mean over the count of the measure at this index.
    MeanOf(usize),
}

impl Per {
    /// The same for a later row of a table, whose count is divided by that of a measure as many places further on.
    #[must_use]
    pub fn for_row(self, row: usize) -> Self {
        match self {
            Self::ShareOf(first) => Self::ShareOf(first + row),
            Self::MeanOf(first) => Self::MeanOf(first + row),
            other => other,
        }
    }
}

/// The running counts of a game's measures.
///
/// ```
/// let mut counts = [0, 0];
/// rpg_core::front::Tally::new(&mut counts).add(1, 5);
/// assert_eq!(counts, [0, 5]);
/// ```
#[derive(Debug)]
pub struct Tally<'a>(&'a mut [u64]);

impl<'a> Tally<'a> {
    /// Counts into these cells, one for each measure.
    #[inline]
    pub fn new(counts: &'a mut [u64]) -> Self {
        Self(counts)
    }

    /// Adds to the measure at this index.
    #[inline]
    pub fn add(&mut self, measure: usize, count: u64) {
        if let Some(sum) = self.0.get_mut(measure) {
            *sum = sum.saturating_add(count);
        }
    }
}
