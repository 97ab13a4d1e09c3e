//! `fixtures/encounters/d20-goblins.toml` as a bare special-purpose loop.

use crate::plain::below;
use chacha20::ChaCha8Rng;
use std::hint::black_box;

const HEROES: usize = 4;
const ALL: usize = 10;
const WIZARD: usize = 2;

#[derive(Clone, Copy)]
struct Fighter {
    hp: i32,
    ac: i32,
    dex: i32,
    to_hit: i32,
    dice: i32,
    sides: i32,
    plus: i32,
}

const fn fighter([hp, ac, dex, to_hit, dice, sides, plus]: [i32; 7]) -> Fighter {
    Fighter { hp, ac, dex, to_hit, dice, sides, plus }
}

const FIGHTERS: [Fighter; ALL] = {
    let mut all = [fighter([7, 15, 2, 4, 1, 6, 2]); ALL];
    all[0] = fighter([12, 17, -1, 5, 1, 12, 3]);
    all[1] = fighter([9, 14, 3, 5, 2, 6, 3]);
    all[WIZARD] = fighter([8, 12, 2, 5, 1, 10, 0]);
    all[3] = fighter([11, 18, -1, 4, 1, 8, 2]);
    all
};

fn roll(rng: &mut ChaCha8Rng, dice: i32, sides: i32) -> i32 {
    (0..dice).map(|_| below(rng, sides as u32) as i32 + 1).sum()
}

pub(crate) fn ambush(rng: &mut ChaCha8Rng) -> (bool, u64) {
    let mut all = black_box(FIGHTERS);
    // The low bits hold the place in the list, which breaks ties.
    let mut order: [i32; ALL] = std::array::from_fn(|i| -(roll(rng, 1, 20) + all[i].dex) * 16 + i as i32);
    order.sort_unstable();
    let (mut heroes, mut standing, mut goblins, mut slots) = ([0, 1, 2, 3], HEROES, ALL - HEROES, 2);
    for round in 1.. {
        for me in order.map(|key| (key & 15) as usize) {
            let a = all[me];
            if a.hp <= 0 {
                continue;
            }
            let (place, target) = if me < HEROES {
                (0, (HEROES..ALL).min_by_key(|&i| (all[i].hp - 1) as u32).expect("goblins"))
            } else {
                let place = below(rng, standing as u32) as usize;
                (place, heroes[place])
            };
            let b = &mut all[target];
            if me == WIZARD && slots > 0 {
                slots -= 1;
                b.hp -= roll(rng, 3, 4) + 3;
            } else {
                match roll(rng, 1, 20) {
                    20 => b.hp -= roll(rng, 2 * a.dice, a.sides) + a.plus,
                    d20 if d20 > 1 && d20 + a.to_hit >= b.ac => b.hp -= roll(rng, a.dice, a.sides) + a.plus,
                    _ => continue,
                }
            }
            if b.hp <= 0 {
                if me < HEROES {
                    goblins -= 1;
                } else {
                    standing -= 1;
                    heroes[place] = heroes[standing];
                }
                if goblins == 0 || standing == 0 {
                    return (goblins == 0, round);
                }
            }
        }
    }
    unreachable!()
}
