//! Stock traits and reactions, known by their names. Their figures come from their sentences.

use super::action::{Action, Effect, Save, Timing, named};
use super::monster::Monster;
use super::phrases::Damage;
use super::stat_block::{Feature, Limit, Section};
use super::words::{self, DAMAGE_TYPES, Sentence};

/// Features that need a map, light or water, that matter only outside a fight, or that the attacks already include.
const INERT: &str = "Aggressive, Air Form, Amorphous, Amphibious, Antimagic Susceptibility, Barbed Hide, \
    Beast of Burden, Blind Senses, Brute, Change Shape, Confer Fire Resistance, Create Specter, Cunning Action, Detect, \
    Devil's Sight, Divine Awareness, Earth Glide, Echolocation, Elemental Demise, Ephemeral, Ethereal Jaunt, \
    Ethereal Sight, Ethereal Stride, Etherealness, False Appearance, Faultless Tracker, Flyby, Freedom of Movement, \
    Freeze, Heart Sight, Heated Weapons, Hellish Rejuvenation, Hold Breath, Ice Walk, Ignited Illumination, \
    Illumination, Illusory Appearance, Immutable Form, Incorporeal Movement, Ink Cloud, Inscrutable, Iron Scent, \
    Labyrinthine Recall, Light Sensitivity, Limited Amphibiousness, Limited Telepathy, Mimicry, Misty Escape, Move, \
    Mucous Cloud, Night Hag Items, Nightmare Haunting, Nimble Escape, Probing Telepathy, Read Thoughts, Reactive Heads, Reel, \
    Rejuvenation, Repulsion Breath, Rock Catching, Running Leap, Sense Magic, Shadow Stealth, Shape-Shift, \
    Shapechanger, Shark Telepathy, Shielded Mind, Shriek, Siege Monster, Speak with Beasts and Plants, Spider Climb, \
    Standing Leap, Sunlight Sensitivity, Sunlight Weakness, Sure-Footed, Tail Spike Regrowth, Telepathic Bond, \
    Teleport, Transparent, Treasure Sense, Tree Stride, Tunneler, Turn Defiance, Turn Resistance, \
    Unusual Nature, Vampire Weaknesses, Variable Illumination, Wakeful, Water Breathing, Water Form, Water Susceptibility, Web Sense, \
    Web Walker, Whirlwind of Sand";

/// An action that deals damage only shares its name with one of those.
pub(super) fn is_inert(Feature { name, section, .. }: &Feature, sentences: &[Sentence]) -> bool {
    let is_sense = words::matches("keen hearing|sight|smell|senses", &words::words(name)).is_some();
    let harms = *section != Section::Traits && sentences.iter().any(|it| it.has("D T damage"));
    !harms && (is_sense || name.ends_with(" Camouflage") || INERT.split(", ").any(|inert| inert == name))
}

impl Monster {
    /// Gives the sentences that are not understood, or `None` if that is all of them.
    pub(super) fn read_trait<'s>(
        &mut self,
        feature: &Feature,
        sentences: &'s [Sentence],
    ) -> Option<Vec<&'s Sentence>> {
        let find = |pattern| sentences.iter().find_map(|sentence| sentence.find(pattern));
        if self.plain_trait(&feature.name).is_some() {
            // The stock trait is one sentence without such figures, so anything more is its author's own.
            let has_figure =
                |it: &Sentence| ["D T? damage", "# hit points", "dc #"].iter().any(|figure| it.has(figure));
            let own = sentences.iter().enumerate().filter(|&(place, it)| place > 0 || has_figure(it));
            return Some(own.map(|(_, sentence)| sentence).collect());
        }
        match feature.name.as_str() {
            "Angelic Weapons" | "Hellish Weapons" => self.set("magical", 1),
            "Undead Fortitude" => self.traits.push("Undead Fortitude"),
            "Swarm" => self.rates.push(("healing".into(), 0.0)),
            "Invisibility" | "Invisible Passage" if find("turns|become invisible until").is_some() => {
                self.set("statuses", vec!["Unseen"])
            }
            "Invisibility" => find("@ is invisible").map(|_| self.traits.push("Unseen"))?,
            "Legendary Resistance" => {
                let Limit::Uses(uses) = feature.limit else { return None };
                self.set("legendary_resistance", uses);
            }
            "Parry" => {
                self.set("parry", find("adds # to its ac")?.number(0));
                self.stock_abilities.push("Parry");
            }
            "Leadership" => find("add a d4 to its roll").map(|_| self.stock_abilities.push("Leadership"))?,
            "Rampage" => {
                let bite = self.actions[named(&self.actions, &["bite".into()])?.0].clone();
                self.actions.push(Action { name: feature.name.clone(), timing: Timing::AfterKill, ..bite });
            }
            "Multiple Heads" => {
                self.heads = Some(find("has # heads")?.number(0));
                return Some(sentences[1..].iter().collect());
            }
            "Reactive" => self.set("reaction", 10),
            "Relentless" => {
                self.set("relentless", find("takes # damage or less")?.number(0).max(0));
                self.traits.push("Relentless");
            }
            "Sneak Attack" | "Martial Advantage" | "Surprise Attack" => {
                let when = match feature.name.as_str() {
                    "Sneak Attack" => "sneak_attack",
                    "Martial Advantage" => "flanks",
                    _ => "has(b, 'Surprised')",
                };
                self.set("sneak", find("an extra D damage")?.word(0));
                self.set("sneaks", when);
            }
            "Regeneration" => return self.regeneration(sentences),
            name if name.ends_with(" Absorption") => {
                let kind = find("subjected to T damage")?.among(0, &DAMAGE_TYPES);
                self.rates.retain(|(other, _)| other != kind);
                self.set("absorbs", format!("is('{kind}')"));
                self.traits.push("Absorption");
            }
            "Charge" | "Pounce" | "Trampling Charge" => return self.charge(sentences),
            "Death Burst" | "Death Throes" => {
                let mut burst = Action::new(feature, Timing::OnDeath);
                let unread = burst.read(sentences);
                return burst.does_something().then(|| self.actions.push(burst)).map(|()| unread);
            }
            "Petrifying Gaze" => {
                let kept = find("make a dc # A saving throw")?;
                let mut gaze =
                    aura(feature, false, kept.number(0), kept.among(1, &words::ABILITIES), "petrified");
                gaze.save.iter_mut().for_each(|save| save.gives_immunity = false);
                self.actions.push(gaze);
                return Some(sentences.iter().filter(|it| it.has("avert|averts|instantly")).collect());
            }
            "Stench" | "Fear Aura" => {
                let (reach, save) =
                    (find("starts its turn within # feet")?.number(0), find("dc # A saving throw")?);
                let condition = find("C until the start of its next turn")?.among(0, &words::CONDITIONS);
                self.actions.push(aura(
                    feature,
                    reach <= 10,
                    save.number(0),
                    save.among(1, &words::ABILITIES),
                    condition,
                ));
            }
            _ => return self.harm_on_touch(feature, sentences),
        }
        Some(Vec::new())
    }

    fn plain_trait(&mut self, name: &str) -> Option<()> {
        match name {
            "Magic Resistance" | "Gnome Cunning" | "Duergar Resilience" => self.set("magic_resistance", 1),
            "Magic Weapons" => self.set("magical", 1),
            "Brave" | "Steadfast" => self.set("brave", 1),
            "Fey Ancestry" => self.set("devoted", 1),
            "Dark Devotion" | "Two Heads" | "Two-Headed" => {
                ["brave", "devoted"].into_iter().for_each(|it| self.set(it, 1))
            }
            "Evasion" => self.set("evasion", 1),
            "Pack Tactics" => self.favoured.push("pack_tactics"),
            "Blood Frenzy" => self.favoured.push("b.hp < b.max_hp"),
            "Bloodied Fury" => self.favoured.push("bloodied"),
            "Grappler" => self.favoured.push("has(b, 'Grappled')"),
            "Ambusher" => self.favoured.push("has(b, 'Surprised')"),
            "Reckless" => self.traits.push("Reckless"),
            _ => return None,
        }
        Some(())
    }

    fn regeneration<'s>(&mut self, sentences: &'s [Sentence]) -> Option<Vec<&'s Sentence>> {
        let (first, rest) = sentences.split_first()?;
        self.set("regeneration", first.find("regains # hit points at the start of")?.number(0));
        self.traits.push("Regeneration");
        let mut unread = Vec::new();
        for sentence in rest {
            if sentence.has("this trait doesn't function") {
                let kinds = DAMAGE_TYPES.iter().filter(|kind| sentence.has(kind));
                let tests: Vec<_> = kinds.map(|kind| format!("is('{kind}')")).collect();
                if tests.is_empty() {
                    unread.push(sentence)
                } else {
                    self.set("stops_regeneration", tests.join(" || "))
                }
            } else if sentence.has("dies only if it starts its turn with 0 hit points") {
                self.set("rises", 1);
            } else {
                unread.push(sentence);
            }
        }
        Some(unread)
    }

    fn charge<'s>(&mut self, sentences: &'s [Sentence]) -> Option<Vec<&'s Sentence>> {
        let find = |pattern| sentences.iter().find_map(|sentence| sentence.find(pattern));
        let attack_after = |pattern| {
            sentences.iter().find_map(|sentence| {
                let (length, _) = words::matches(pattern, &sentence.words)?;
                named(&self.actions, &sentence.words[length..]).map(|(action, _)| action)
            })
        };
        let (attack, follow_up) =
            (attack_after("* hits it with a|an|its")?, attack_after("* can make one attack? with? its?"));
        let damage = find("an extra D T? damage").map(|kept| Damage::kept(&kept, 0));
        let usual_kind = self.actions[attack].hit.damage.first()?.kind;
        let damage =
            damage.map(|it| Damage { kind: if it.kind.is_empty() { usual_kind } else { it.kind }, ..it });
        let save = find("dc # A saving throw or be * prone").map(|kept| Save {
            dc: kept.number(0),
            ability: kept.among(1, &words::ABILITIES),
            failure: Effect { conditions: vec!["prone"], ..Effect::default() },
            ..Save::default()
        });
        // An ability has one DC.
        if save.is_some() && self.actions[attack].save.is_some() {
            return None;
        }
        let hit = Effect { damage: damage.into_iter().collect(), ..Effect::default() };
        self.actions[attack].charge = Some(Box::new(Action { hit, save, ..Action::default() }));
        if let Some(plain) = follow_up.map(|action| self.actions[action].clone()) {
            let name = format!("Bonus {}", plain.name);
            self.actions.push(Action {
                name,
                timing: Timing::AfterCharge,
                needs: Some("prone"),
                charge: None,
                ..plain
            });
        }
        let is_read = |it: &Sentence| {
            ["hits it with", "dc # * prone", "as a bonus action"].iter().any(|pattern| it.has(pattern))
        };
        Some(sentences.iter().filter(|it| !is_read(it)).collect())
    }

    /// Heated Body and its like, under any name.
    fn harm_on_touch<'s>(
        &mut self,
        feature: &Feature,
        sentences: &'s [Sentence],
    ) -> Option<Vec<&'s Sentence>> {
        const FORMS: [(&str, Timing); 2] = [
            (
                "a creature that touches @ or hits it with a melee attack while within # feet of it takes D T damage $",
                Timing::WhenHit,
            ),
            (
                "at the start of each of @ turns each creature within # feet of it takes D T damage and flammable * $",
                Timing::Aura { is_near: true },
            ),
        ];
        const NEEDS_A_MAP: [&str; 3] = [
            "can move through a space as narrow as",
            "can enter a hostile creature space",
            "it enters a creature space",
        ];
        let (mut unread, before) = (Vec::new(), self.actions.len());
        for sentence in sentences {
            match FORMS
                .iter()
                .find_map(|&(pattern, timing)| Some((words::matches(pattern, &sentence.words)?.1, timing)))
            {
                Some((kept, timing)) => {
                    let hit = Effect { damage: vec![Damage::kept(&kept, 1)], ..Effect::default() };
                    self.actions.push(Action { hit, ..Action::new(feature, timing) });
                }
                None if NEEDS_A_MAP.iter().any(|pattern| sentence.has(pattern)) => {}
                None => unread.push(sentence),
            }
        }
        (self.actions.len() > before).then_some(unread)
    }
}

fn aura(feature: &Feature, is_near: bool, dc: i32, ability: &'static str, condition: &'static str) -> Action {
    let failure = Effect { conditions: vec![condition], turns: Some(1), ..Effect::default() };
    let save = Save { dc, ability, failure, gives_immunity: true, ..Save::default() };
    Action { save: Some(save), ..Action::new(feature, Timing::Aura { is_near }) }
}
