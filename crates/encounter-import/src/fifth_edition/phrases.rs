//! The stock phrases of actions, and what each says. [`words`](super::words) explains the patterns.

use super::words::{self, ABILITIES, CONDITIONS, DAMAGE_TYPES, Kept};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Damage {
    /// Dice or a number.
    pub(super) amount: String,
    pub(super) kind: &'static str,
}

impl Damage {
    /// From a pattern that keeps `D` at this place, and then `T`.
    pub(super) fn kept(kept: &Kept<'_>, index: usize) -> Self {
        Self { amount: kept.word(index).into(), kind: kept.among(index + 1, &DAMAGE_TYPES) }
    }

    pub(super) fn average(&self) -> f64 {
        words::average(&self.amount).unwrap_or(0.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Clause {
    Attack {
        to_hit: i32,
        is_ranged: bool,
        is_spell: bool,
    },
    Save {
        dc: i32,
        ability: &'static str,
    },
    Damage(Damage),
    /// Other dice, for when it has half of its hit points or fewer.
    WhenBloodied(String),
    HalfOnSave,
    /// The clauses after it hold only for a charge.
    Charges,
    /// A legendary action that it can take only once between its turns.
    OnceARound,
    /// How many an area holds.
    Catches(i32),
    /// What a target must have.
    Needs(&'static str),
    Condition(&'static str),
    /// A condition for those who fail by 5 or more.
    Worse(&'static str),
    Turns(i32),
    SaveEnds,
    ImmuneAfterSave,
    Grapples,
    EscapeDc(i32),
    Lingers(Damage),
    /// A wound that costs this much in each turn, and more with each hit.
    Bleeds(String),
    Drains,
    FeedsOnDrain,
    /// Its poison leaves a victim stable and paralyzed.
    Spares,
    DropsToZero,
    Heals(String),
    IsMagic,
    /// It has advantage against one whom it grapples, or with `true` always hits that one.
    FavoursHeld {
        always_hits: bool,
    },
    TriplesCritical,
    /// The later saves have disadvantage.
    HardToEnd,
    /// So much damage from inside calls for a save against this DC.
    Regurgitates {
        damage: i32,
        dc: i32,
    },
    /// It needs a map, takes longer than a fight, describes, or joins other clauses.
    Nothing,
}

type Meaning = fn(&Kept<'_>) -> Clause;

fn attack(kept: &Kept<'_>, is_ranged: bool, is_spell: bool) -> Clause {
    Clause::Attack { to_hit: kept.number(0), is_ranged, is_spell }
}

fn save(kept: &Kept<'_>, dc: usize, ability: usize) -> Clause {
    Clause::Save { dc: kept.number(dc), ability: kept.among(ability, &ABILITIES) }
}

/// One for so many feet of an area's size, rounded up.
fn area(kept: &Kept<'_>, feet_each: i32) -> Clause {
    Clause::Catches(((kept.number(0) + feet_each - 1) / feet_each).max(1))
}

fn condition(kept: &Kept<'_>) -> Clause {
    Clause::Condition(kept.among(0, &CONDITIONS))
}

fn lingers(kept: &Kept<'_>) -> Clause {
    Clause::Lingers(Damage::kept(kept, 0))
}

/// The first that matches counts.
const PHRASES: &[(&str, Meaning)] = &[
    ("melee or? ranged? weapon? attack roll? # to? hit?", |it| attack(it, false, false)),
    ("ranged weapon? attack roll? # to? hit?", |it| attack(it, true, false)),
    ("melee or? ranged? spell attack # to hit", |it| attack(it, false, true)),
    ("ranged spell attack # to hit", |it| attack(it, true, true)),
    ("must then? succeed|make on? a dc # A saving throw", |it| save(it, 0, 1)),
    ("must succeed on a dc # A or dexterity saving throw target choice", |it| save(it, 0, 1)),
    ("A saving throw dc #", |it| save(it, 1, 0)),
    ("or D T damage if * half of its hit points or fewer", |it| Clause::WhenBloodied(it.word(0).into())),
    ("or D T damage if @ is bloodied", |it| Clause::WhenBloodied(it.word(0).into())),
    ("take|takes D T damage at the start|end of each of its|@ turns", lingers),
    ("at the start of each of the? @|target turns * takes D T damage", lingers),
    ("plus D T damage if the attack roll had advantage", |it| {
        Clause::Damage(Damage { amount: format!("edge > 0 ? {} : 0", it.word(0)), ..Damage::kept(it, 0) })
    }),
    ("@ moved # feet straight toward it immediately before the hit", |_| Clause::Charges),
    ("failure or success @ can't take this action again until the start of its next turn", |_| {
        Clause::OnceARound
    }),
    ("takes an extra D T damage", |it| Clause::Damage(Damage::kept(it, 0))),
    ("hit|plus|take|takes|taking|failure? D T damage", |it| Clause::Damage(Damage::kept(it, 0))),
    ("plus D T or T damage * choice", |it| Clause::Damage(Damage::kept(it, 0))),
    ("or half as much damage on a successful one", |_| Clause::HalfOnSave),
    (
        "on a success|successful save? it|the|a creature|target? takes half as much damage and isn't|suffers * $",
        |_| Clause::HalfOnSave,
    ),
    ("on a success|successful save? it|the|a creature|target? takes half as much damage", |_| {
        Clause::HalfOnSave
    }),
    ("success half damage only?", |_| Clause::HalfOnSave),
    ("on a successful save the creature|target takes only? half the T? damage * $", |_| Clause::HalfOnSave),
    ("if the saving throw is successful the target takes half the T? damage * $", |_| Clause::HalfOnSave),
    ("@ exhales|spits * # feet cone of * $", |it| area(it, 10)),
    ("@ exhales|spits * # feet cone", |it| area(it, 10)),
    ("@ exhales|spits * # feet line that is # feet wide", |it| area(it, 30)),
    ("@ exhales|spits * line * # feet long and # feet wide", |it| area(it, 30)),
    ("@ ~ in a|an # feet cone", |it| area(it, 10)),
    ("@ ~ in a|an # feet line that is # feet wide", |it| area(it, 30)),
    ("the dragon head exhales * # feet cone", |it| area(it, 10)),
    ("each creature|enemy in a|an # feet cone", |it| area(it, 10)),
    ("each creature|enemy in a|an # feet long # feet wide line", |it| area(it, 30)),
    ("each creature|enemy in a|an # feet radius? sphere|emanation|cube * $", |it| area(it, 5)),
    ("each creature of its choice in a # feet radius", |it| area(it, 5)),
    (
        "each|every living|non? undead? creature|humanoid of? @? choice? that? is? within # feet of @|it|that|the point|flash?",
        |it| area(it, 5),
    ),
    ("a # feet radius * extends out from @", |it| area(it, 5)),
    ("@ targets one or more creatures it can see within # feet of it", |it| area(it, 5)),
    ("each creature in @ space", |_| Clause::Catches(1)),
    ("@ magically creates # bolts of lightning each of which can strike a target * $", |it| area(it, 1)),
    ("one prone creature", |_| Clause::Needs("prone")),
    ("one creature grappled by @", |_| Clause::Needs("grappled")),
    ("against a medium|large or smaller target|creature it is grappling", |_| Clause::Needs("grappled")),
    ("@ slams creatures grappled by it * $", |_| Clause::Needs("grappled")),
    ("one willing creature or a creature that is grappled by @ incapacitated or restrained", |_| {
        Clause::Needs("grappled")
    }),
    ("@ targets one frightened creature * feet of her|it", |_| Clause::Needs("frightened")),
    ("if the saving? throw|save fails by 5 or more * C * $", |it| Clause::Worse(it.among(0, &CONDITIONS))),
    ("if the target fails the saving throw by 5 or more it is also C for the same duration", |it| {
        Clause::Worse(it.among(0, &CONDITIONS))
    }),
    ("if the poison damage reduces the target to 0 hit points the target is stable but poisoned * $", |_| {
        Clause::Spares
    }),
    ("a creature reduced to 0 hit points by * is stable but poisoned * $", |_| Clause::Spares),
    ("grappled condition?", |_| Clause::Grapples),
    ("escape dc #", |it| Clause::EscapeDc(it.number(0))),
    ("as an action the restrained creature|target can make a dc # strength check * $", |it| {
        Clause::EscapeDc(it.number(0))
    }),
    ("begins to turn to stone and is restrained", |_| Clause::Condition("petrified")),
    ("swallowed by? @?", |_| Clause::Condition("swallowed")),
    ("can't use reactions its speed is halved and it can't make more than one attack on its turn", |_| {
        Clause::Condition("slowed")
    }),
    ("have disadvantage on strength based attack rolls strength checks and strength saving throws", |_| {
        Clause::Condition("weakened")
    }),
    ("can't regain hit points", |_| Clause::Condition("festering")),
    ("ignites", |_| Clause::Condition("burning")),
    ("C condition?", condition),
    ("for # minute|minutes", |it| Clause::Turns(10 * it.number(0))),
    ("for # hour|hours", |_| Clause::Turns(100)),
    ("these effects last for # minute", |it| Clause::Turns(10 * it.number(0))),
    ("after # minute it succeeds automatically", |it| Clause::Turns(10 * it.number(0))),
    ("until the end|start of its|@|the creature|target? next turn", |_| Clause::Turns(1)),
    (
        "can? repeat|repeats the saving? throw|save at|on the? end? of? each of its turns ending the * on itself on|with a success|successful save?",
        |_| Clause::SaveEnds,
    ),
    ("if a creature|target saving throw is successful * immune to * for the next 24 hours", |_| {
        Clause::ImmuneAfterSave
    }),
    ("a target that succeeds on the saving throw is immune to * for the next 24 hours", |_| {
        Clause::ImmuneAfterSave
    }),
    ("success the target is immune to * for 24 hours", |_| Clause::ImmuneAfterSave),
    ("on a successful saving throw the creature is immune to * for 24 hours", |_| Clause::ImmuneAfterSave),
    ("if a creature saving throw is successful * for the next 24 hours", |_| Clause::ImmuneAfterSave),
    (
        "have? its|the target? hit point maximum is? reduced|decreases by an amount equal to the T? damage taken",
        |_| Clause::Drains,
    ),
    ("@ regains hit points equal to that amount", |_| Clause::FeedsOnDrain),
    ("@ can bite only the grappled creature and has advantage on attack rolls to do so", |_| {
        Clause::FavoursHeld { always_hits: false }
    }),
    ("@ can automatically hit the target with its tail * $", |_| Clause::FavoursHeld { always_hits: true }),
    ("if @ scores a critical hit it rolls damage dice three times instead of twice", |_| {
        Clause::TriplesCritical
    }),
    (
        "if @ takes # damage or more on a single turn * dc # constitution saving throw * regurgitate * $",
        |it| Clause::Regurgitates { damage: it.number(0), dc: it.number(1) },
    ),
    (
        "can repeat the saving throw at the end of each of its turns with disadvantage if @ is within line of sight * $",
        |_| Clause::HardToEnd,
    ),
    ("if its saving throw result is 5 or lower the poisoned target falls C * $", |it| {
        Clause::Worse(it.among(0, &CONDITIONS))
    }),
    ("lose D hit points at the start of each of its turns due to an infernal wound", |it| {
        Clause::Bleeds(it.word(0).into())
    }),
    ("drop to 0 hit points", |_| Clause::DropsToZero),
    ("the target magically regains D hit points", |it| Clause::Heals(it.word(0).into())),
    ("against this magic", |_| Clause::IsMagic),
    ("against being magically petrified", |_| Clause::IsMagic),
    ("magically", |_| Clause::IsMagic),
];

/// Tried before the phrases above, since each holds words that those would take for an effect.
const RESTATEMENTS: &[&str] = &[
    "# to hit with shillelagh",
    "or? D T damage if used|wielded with two hands to? make? a? melee? attack?",
    "or D T damage with shillelagh",
    "or D T damage in small or medium form",
    "in melee or D T damage at range",
    "while poisoned in this way",
    "while swallowed the creature|target is blinded and restrained it has total cover * outside @",
    "the|a swallowed creature|target is blinded and restrained it has total cover * outside @",
    "if @ dies a swallowed creature is no longer restrained by it * $",
    "the|a frightened|poisoned|blinded|restrained target|creature",
    "one target not grappled by @",
    "if @ isn't already constricting|grappling a creature",
    "if it is a large or smaller creature and @ doesn't have two other creatures grappled",
    "provided that it has no creature grappled",
    "@ has two|ten claws|pincers|tentacles each of which can grapple only? one target",
    "@ can't bite|constrict|use * another target",
    "@|a * can have only one target|creature swallowed at a time",
    "each time @ hits the wounded target with this attack the damage dealt by the wound increases by D",
    "any creature can take an action to stanch the wound * $",
    "the wound also closes if the target receives magical healing",
    "unable to breathe unless it can breathe|@ water?",
    "@ can grapple one large creature or up to two * $",
    "a creature within # feet of @ can pull a creature or object out of it * $",
    "must repeat the saving throw at the end of its next turn",
    "on a success the effect ends on? the? target? $",
    "on a failure the creature|target is petrified * $",
    "in addition the creature|target can use|take either an action or a bonus action on its turn but? not both",
    "this effect ends for a creature if the creature takes damage or someone uses an action to wake it",
    "the target wakes up if it takes damage * $",
    "another creature can use an action to shake the target awake",
    "until a creature|target takes an action to douse the? fire|@",
    "the target dies if this attack|effect reduces its hit point maximum to 0",
    "this|the reduction lasts until * $",
    "the poison lasts until it is removed by * $",
    "if the target is a flammable object that isn't being worn or carried it also catches fire",
    "the webbing can also be attacked and destroyed * $",
    "the webbing has ac * $",
    "the effect ends if the webbing is destroyed",
    // What comes only after the fight.
    "if the target is a humanoid it must succeed on a dc # A saving throw or be cursed with * lycanthropy",
    "if the target is a creature it must succeed on a dc # A saving throw or become diseased|cursed $",
    "the disease has no effect for 1 minute * $",
    "after 1 minute the diseased creature * $",
    "when the creature is outside a body of water * $",
    "if the target is a creature it must succeed on a dc # A saving throw or contract a disease $",
    "until the disease is cured the target can't regain hit points except by magical means * $",
    "if the target hit point maximum drops to 0 as a result of this disease the target dies",
    "every 24 hours that elapse * $",
    "the creature|target dies if the disease reduces its hit point maximum to 0",
    "the disease is cured on a success",
    "this reduction to the target hit point maximum lasts until the disease is cured",
    "its hit point maximum decreases by D for? every 24 hours that? elapse?",
    "if the curse reduces the target hit point maximum to 0 * $",
    "the curse lasts until * $",
    "a humanoid slain by|in this attack|way * $",
    "@ can have no more than twelve zombies * $",
    "if the target is killed by this damage it is absorbed into @",
    "if the save fails by 5 or more the target also ages * $",
    "the aging effect can be reversed * $",
    // What needs a map.
    "the target must succeed on a dc # A saving throw or be pulled up to # feet toward @",
    "if the target is a huge or smaller creature it must succeed on a strength contest against @ or be pulled * $",
    "@ can then fly up to half its flying speed",
    "flung up # feet away from @ in a random direction",
    "if a thrown target strikes * $",
    "if the target is thrown at another creature * $",
    "if the saving throw is successful the target is pushed out of @ space",
    "being underwater doesn't grant resistance against this damage",
    "if @ jumps at least # feet as part of its movement * $",
    "if no unoccupied space is within range * $",
];

/// Tried last.
const JOINERS: &[&str] = &[
    "range|ranged # feet? # feet",
    "reach|range # feet",
    "one medium|large? or? smaller? target|creature in @ space",
    "one medium|large? or? smaller? target|creature of? @? choice? within # feet of? it?",
    "one creature @ can see within # feet",
    "one medium|large? or? smaller? target|creature",
    "@ targets one creature it can see within # feet of it",
    "@ fixes its gaze on one creature it can see within # feet of it",
    "if the target can see @|it",
    "if the? target|it is a? medium|large|huge or smaller creature?",
    "if the target is a creature other than an? elf? or? undead or a construct",
    "if the target is a creature other than an? elf? or? undead",
    "if the target is a creature that isn't an undead or? elf?",
    "subjected to the following effect",
    "if the target is a creature or a flammable object",
    "if the target is a creature",
    "if the attack hits",
    "each creature in that area|line",
    "each of those creatures",
    "that can hear|see it|its|the moan|light|magical? utterance?",
    "that isn't a|an demon|aberration",
    "aware of it",
    "the|a|that|each cursed? target|creature",
    "on a failed save",
    "on a failure",
    "until this|the grapple|poison ends",
    "until the disease is cured",
    "the grapple ends",
    "against disease",
    "by webbing",
    "in addition",
    "pushed|pulled up? to? # feet straight? away? from|toward? @|itself?",
    "@ beats its wings",
    "@ emits|utters|hurls a? horrific|magical|blasphemous * $",
    "@ magically emits * light $",
    "@ spits a chemical glob * $",
    "the glob explodes in a blinding flash of light on impact",
    "the spores spread around corners",
    "emptying a vial of holy water * $",
    "@ touches another creature with? its? horn?",
    "is freed from any curse * $",
    "the touch removes all diseases * $",
    "when @ dies it explodes in a burst|cloud of * $",
    "when @ dies it explodes",
    "the explosion ignites flammable objects * $",
    "flammable objects * ignite|ignited $",
    "cursed with mummy|@ rot",
    "takes the bite damage",
    "has the",
    "hit|failure|and|or|it|is|be|become|also|then|knocked|fall|falls",
];

/// The clauses at the start of a sentence, and whether they are all of it.
pub(super) fn clauses(mut words: &[String]) -> (Vec<Clause>, bool) {
    let mut found = Vec::new();
    while !words.is_empty() {
        let nothing =
            |list: &[&str]| list.iter().find_map(|it| Some((words::matches(it, words)?.0, Clause::Nothing)));
        let meant = || {
            PHRASES.iter().find_map(|(it, meaning)| {
                words::matches(it, words).map(|(length, kept)| (length, meaning(&kept)))
            })
        };
        let Some((length, clause)) = nothing(RESTATEMENTS).or_else(meant).or_else(|| nothing(JOINERS)) else {
            return (found, false);
        };
        // "Or" before more damage offers a choice, and that is not the same as both.
        if words[0] == "or" && length == 1 && words::matches("or D T damage", words).is_some() {
            return (found, false);
        }
        found.push(clause);
        words = &words[length..];
    }
    (found, true)
}
