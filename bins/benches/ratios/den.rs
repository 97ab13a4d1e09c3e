//! The first troop of a generated project of RPG Maker as a bare special-purpose loop, in which the party only attacks.

use crate::plain::below;
use chacha20::ChaCha8Rng;
use std::hint::black_box;
use std::ops::Range;

const PARTY: Range<usize> = 0..3;
const TROOP: Range<usize> = 3..6;
const SHAMAN: usize = 5;

#[derive(Clone, Copy)]
struct Battler {
    hp: i32,
    top: i32,
    mp: i32,
    atk: i32,
    def: i32,
    agi: u32,
    poison: u32,
}

#[derive(Clone, Copy)]
enum Skill {
    Attack,
    Fang,
    Flames,
    Mend,
}

const fn battler(hp: i32, atk: i32, def: i32, agi: u32) -> Battler {
    Battler { hp, top: hp, mp: 40, atk, def, agi, poison: 0 }
}

const BATTLERS: [Battler; 6] = [
    battler(500, 30, 20, 28),
    battler(500, 30, 20, 30),
    battler(500, 30, 20, 32),
    battler(400, 38, 20, 34),
    battler(400, 38, 20, 34),
    battler(480, 30, 18, 26),
];

fn varied(rng: &mut ChaCha8Rng, amount: i32) -> i32 {
    let spread = amount as u32 / 5;
    amount + (below(rng, spread + 1) + below(rng, spread + 1)) as i32 - spread as i32
}

fn standing(all: &[Battler; 6], side: Range<usize>) -> impl Iterator<Item = usize> {
    side.filter(|&it| all[it].hp > 0)
}

fn any_of(rng: &mut ChaCha8Rng, all: &[Battler; 6], side: Range<usize>) -> usize {
    let drawn = below(rng, standing(all, side.clone()).count() as u32);
    standing(all, side).nth(drawn as usize).unwrap_or(0)
}

fn choose(rng: &mut ChaCha8Rng, who: usize, it: &Battler) -> Skill {
    if who != SHAMAN {
        return if TROOP.contains(&who) && below(rng, 5) < 2 { Skill::Fang } else { Skill::Attack };
    }
    let mend = if it.mp >= 8 && 2 * it.hp <= it.top { 3 } else { 0 };
    let attack = if mend > 0 { 2 } else { 3 };
    match below(rng, mend + attack * if it.mp >= 10 { 2 } else { 1 }) {
        roll if roll < mend => Skill::Mend,
        roll if roll < mend + attack => Skill::Attack,
        _ => Skill::Flames,
    }
}

fn act(rng: &mut ChaCha8Rng, all: &mut [Battler; 6], who: usize, skill: Skill) {
    match skill {
        Skill::Attack | Skill::Fang => {
            let is_actor = PARTY.contains(&who);
            let target =
                if is_actor { standing(all, TROOP).next().unwrap_or(0) } else { any_of(rng, all, PARTY) };
            if below(rng, 100) < 5 || below(rng, 100) < 5 {
                return;
            }
            let is_fang = matches!(skill, Skill::Fang);
            let plain = all[who].atk * if is_fang { 3 } else { 4 } - all[target].def * 2;
            let times = if is_actor && below(rng, 100) < 4 { 3 } else { 1 };
            all[target].hp -= varied(rng, plain * times);
            if is_fang && below(rng, 2) == 0 {
                all[target].poison = 2 + below(rng, 3);
            }
        }
        Skill::Flames => {
            all[who].mp -= 10;
            all[PARTY].iter_mut().filter(|it| it.hp > 0).for_each(|it| it.hp -= varied(rng, 80));
        }
        Skill::Mend => {
            let target = any_of(rng, all, TROOP);
            all[who].mp -= 8;
            all[target].hp = (all[target].hp + varied(rng, 200)).min(all[target].top);
        }
    }
}

pub(crate) fn battle(rng: &mut ChaCha8Rng) -> (bool, u64) {
    let (mut all, mut turns) = (black_box(BATTLERS), 0);
    loop {
        turns += 1;
        let (mut order, mut count) = ([(0, 0, Skill::Attack); 6], 0);
        for who in standing(&all, 0..6) {
            order[count] =
                (all[who].agi + below(rng, 5 + all[who].agi / 4), who, choose(rng, who, &all[who]));
            count += 1;
        }
        order[..count].sort_by_key(|(speed, ..)| std::cmp::Reverse(*speed));
        for &(_, who, skill) in &order[..count] {
            if all[who].hp > 0 {
                act(rng, &mut all, who, skill);
                if let down @ ([true, _] | [_, true]) =
                    [PARTY, TROOP].map(|side| standing(&all, side).next().is_none())
                {
                    return (down[1], turns);
                }
            }
        }
        for it in all.iter_mut().filter(|it| it.hp > 0 && it.poison > 0) {
            (it.hp, it.poison) = ((it.hp - it.top / 10).max(1), it.poison - 1);
        }
    }
}
