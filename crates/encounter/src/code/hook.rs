//! The table of hooks: the moments at which scripts run and fighters react.
//!
//! To add a hook, add its variant and its row here, and fire it from the rules.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hook {
    Before,
    StartFight,
    StartRound,
    StartTurn,
    OnUse,
    OnTargeted,
    BeforeDamage,
    OnHurt,
    OnFall,
    EachTurn,
    EndRound,
    EndFight,
    After,
    /// Any of the scenario's own `triggers`. It stays the last variant.
    Trigger,
}

/// Whom a hook is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// The one that something happens to, with the other who takes part as `b`.
    One,
    /// Each who stands or lies dying. The rules and the fight hear of it once.
    Everyone,
    /// Each member, the fallen too. Only the rules and the fight hear of it.
    Members,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HookSpec {
    pub(crate) hook: Hook,
    pub(crate) key: &'static str,
    /// When it fires, for help.
    pub(crate) words: &'static str,
    pub(crate) audience: Audience,
    /// It fires between actions, so the fallen are cleared and the fight may end after each of its scripts.
    pub(crate) settles: bool,
    /// Its scripts can read `amount`.
    pub(crate) has_amount: bool,
    /// It comes before the thing itself, so its scripts can `cancel` that, or change its `amount`.
    pub(crate) precedes: bool,
}

impl HookSpec {
    const fn new(hook: Hook, key: &'static str, audience: Audience, words: &'static str) -> Self {
        Self { hook, key, words, audience, settles: false, has_amount: false, precedes: false }
    }

    const fn settling(self) -> Self {
        Self { settles: true, ..self }
    }

    const fn with_amount(self) -> Self {
        Self { has_amount: true, ..self }
    }

    const fn preceding(self) -> Self {
        Self { precedes: true, ..self }
    }
}

/// In the order of the variants.
static HOOKS: [HookSpec; Hook::Trigger as usize + 1] = {
    use Audience::{Everyone, Members, One};
    [
        HookSpec::new(Hook::Before, "before", Members, "before a fight"),
        HookSpec::new(Hook::StartFight, "start_fight", Everyone, "as a fight starts"),
        HookSpec::new(Hook::StartRound, "start_round", Everyone, "as a round starts").settling(),
        HookSpec::new(Hook::StartTurn, "start_turn", One, "as its turn starts").settling(),
        HookSpec::new(Hook::OnUse, "on_use", One, "when it uses an ability").preceding(),
        HookSpec::new(Hook::OnTargeted, "on_targeted", One, "when it is targeted").preceding(),
        HookSpec::new(Hook::BeforeDamage, "before_damage", One, "before it takes damage")
            .with_amount()
            .preceding(),
        HookSpec::new(Hook::OnHurt, "on_hurt", One, "when it is hurt").with_amount(),
        HookSpec::new(Hook::OnFall, "on_fall", One, "when it falls").with_amount(),
        HookSpec::new(Hook::EachTurn, "each_turn", One, "after each of its turns").settling(),
        HookSpec::new(Hook::EndRound, "end_round", Everyone, "after each round").settling(),
        HookSpec::new(Hook::EndFight, "end_fight", Everyone, "as a fight is won"),
        HookSpec::new(Hook::After, "after", Members, "after a fight"),
        HookSpec::new(Hook::Trigger, "", One, "").with_amount().preceding(),
    ]
};

impl Hook {
    pub(crate) fn spec(self) -> &'static HookSpec {
        &HOOKS[self as usize]
    }

    /// Those that every scenario has.
    pub(crate) fn built_in() -> &'static [HookSpec] {
        &HOOKS[..Self::Trigger as usize]
    }
}

/// A hook, with the place of a [`Hook::Trigger`] among the scenario's `triggers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub(crate) hook: Hook,
    pub(crate) trigger: u8,
}

impl Moment {
    /// Its place in a list of the built-in hooks and then the triggers.
    pub(crate) fn index(self) -> usize {
        self.hook as usize + usize::from(self.trigger)
    }
}

impl From<Hook> for Moment {
    fn from(hook: Hook) -> Self {
        Self { hook, trigger: 0 }
    }
}

/// Whose hook a reaction answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    Itself,
    /// Itself too.
    Allies,
    Foes,
}

/// The first variables of each hook and each reaction, through which they take values and pass them on.
pub(crate) mod hook_variable {
    pub(crate) const AMOUNT: usize = 0;
    pub(crate) const CANCELLED: usize = 1;
    /// The place of the one that it happens to, which `redirect` changes.
    pub(crate) const SUBJECT: usize = 2;
    pub(crate) const SOURCE: usize = 3;
    pub(crate) const COUNT: usize = 4;
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_hook_finds_its_own_row() {
        assert!(super::HOOKS.iter().all(|row| row.hook.spec().key == row.key));
    }
}
