//! Tactics as data: rules that a person can read, and that a search can edit.

use crate::Game;
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};

/// A condition, or a way to pick a target.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    /// As the scenario would say it, such as `b.hp <= 10`.
    pub formula: String,
    /// For a sentence, such as "the target has at most 10 hp". The game knows the phrase by these words, which stay the same
    /// when the scenario's numbers change.
    pub words: String,
}

/// One line of a member's tactics. The first rule that applies is taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The name of the ability to use.
    pub ability: Arc<str>,
    /// All of these must hold.
    pub when: Vec<Arc<Phrase>>,
    /// Which of the targets that pass. With none it is the first.
    pub pick: Option<Arc<Phrase>>,
}

impl Rule {
    /// Its conditions as one formula, if it has any.
    pub fn when_formula(&self) -> Option<String> {
        let operand = |phrase: &Arc<Phrase>| match &phrase.formula {
            loose if self.when.len() > 1 && (loose.contains("||") || loose.contains('?')) => {
                format!("({loose})")
            }
            tight => tight.clone(),
        };
        let formulas: Vec<_> = self.when.iter().map(operand).collect();
        (!formulas.is_empty()).then(|| formulas.join(" && "))
    }
}

/// The rules of each member of the party, in the party's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tactics(pub Vec<Vec<Rule>>);

/// A member's listed rules, and all that new ones can be made of.
#[derive(Clone, Debug)]
pub struct Playbook {
    /// The member's name.
    pub member: String,
    /// The rules that the default bot follows.
    pub rules: Vec<Rule>,
    /// One for each ability that a rule may use.
    pub abilities: Vec<Vocabulary>,
}

/// What a rule for one ability can say.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The ability's name.
    pub ability: Arc<str>,
    /// Conditions by topic, such as all those about the number of foes. No topic is empty.
    pub topics: Vec<Vec<Arc<Phrase>>>,
    /// Ways to pick a target; none if there is no choice of one.
    pub picks: Vec<Arc<Phrase>>,
}

/// Gives the legal move that some [`Tactics`] make, in a state where the player is to move.
pub type Follower<'a, G> = Box<dyn Fn(&G, &<G as Game>::State) -> <G as Game>::Move + 'a>;
