//! The games as bare special-purpose loops, with no events and no statistics: the speed to approach.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use std::hint::black_box;

pub(crate) fn below(rng: &mut ChaCha8Rng, n: u32) -> u32 {
    ((u64::from(rng.next_u32()) * u64::from(n)) >> 32) as u32
}

fn traveller(rng: &mut ChaCha8Rng) -> (bool, u64) {
    let (mut at, mut health, mut potion, mut stride, mut turns) = (1i32, 100i32, true, 1i32, 0);
    while at < 10 && health > 0 {
        turns += 1;
        if potion && health <= 40 {
            (health, potion) = ((health + 70).min(100), false);
            continue;
        }
        match below(rng, 6) {
            0 => health -= 10,
            1 => (at, stride) = ((at - stride).max(1), 1),
            2 if below(rng, 10) == 6 => at = 10,
            2 => {}
            3 => health -= 40,
            4 => stride = (stride * 2).min(16),
            _ => (at, stride) = (at + stride, 1),
        }
    }
    (at >= 10, turns)
}

#[derive(Clone, Copy)]
struct Fighter {
    hp: i32,
    top: i32,
    attack: i32,
    defense: i32,
    magic: i32,
    reward: i32,
    xp: i32,
    level: usize,
}

const LEVELS: [[i32; 4]; 5] = [
    [100, 500, 250, 200],
    [200, 750, 500, 300],
    [300, 1000, 750, 500],
    [400, 1250, 1000, 800],
    [500, 1500, 1500, 1000],
];

fn fighter([hp, attack, defense, magic, reward]: [i32; 5]) -> Fighter {
    let hp = hp * 100;
    Fighter {
        hp,
        top: hp,
        attack: attack * 100,
        defense: defense * 100,
        magic: magic * 100,
        reward,
        xp: 0,
        level: 0,
    }
}

fn hit(a: &mut Fighter, b: &mut Fighter, rng: &mut ChaCha8Rng) {
    let power = match below(rng, 100) {
        0..5 => return,
        5..15 => a.attack * 3 / 2,
        _ => a.attack,
    };
    b.hp = (b.hp - (power - b.defense).max(0)).max(0);
    if b.hp == 0 {
        a.xp += b.reward;
        while let Some(&[_, attack, defense, magic]) = LEVELS.get(a.level).filter(|row| a.xp >= row[0]) {
            (a.attack, a.defense, a.magic, a.level) =
                (a.attack + attack, a.defense + defense, a.magic + magic, a.level + 1);
        }
    }
}

fn campaign(rng: &mut ChaCha8Rng) -> (bool, u64) {
    let mut party = black_box([[180, 20, 20, 0, 0], [120, 5, 20, 5, 0], [150, 15, 15, 0, 0]]).map(fighter);
    let mut foes = black_box([
        [50, 10, 1, 0, 100],
        [50, 10, 1, 0, 100],
        [100, 15, 5, 0, 250],
        [100, 15, 5, 0, 250],
        [200, 20, 10, 0, 350],
        [200, 20, 10, 0, 350],
        [300, 30, 20, 0, 800],
        [400, 35, 20, 0, 1000],
    ])
    .map(fighter);
    let mut front = 0;
    for round in 1.. {
        for member in [0, 2] {
            if party[member].hp > 0 {
                hit(&mut party[member], &mut foes[front], rng);
                front += usize::from(foes[front].hp == 0);
                if front == foes.len() {
                    return (true, round);
                }
            }
        }
        let heal = if party[1].hp > 0 { party[1].magic } else { 0 };
        for member in party.iter_mut().filter(|member| member.hp > 0) {
            member.hp = (member.hp + heal).min(member.top);
            hit(&mut foes[front], member, rng);
        }
        if party.iter().all(|member| member.hp == 0) {
            return (false, round);
        }
    }
    unreachable!()
}

pub(crate) fn simulate(game: &str, games: u64) {
    let play = match game {
        "campaign" => campaign,
        "encounter" => crate::goblins::ambush,
        "den" => crate::den::battle,
        _ => traveller,
    };
    let key = ChaCha8Rng::seed_from_u64(1).get_seed();
    let (mut wins, mut length) = (0, 0);
    for game in 0..games {
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(game);
        let (won, steps) = play(&mut rng);
        (wins, length) = (wins + u64::from(won), length + steps);
    }
    println!(r#"{{"win": {}, "mean_length": {}}}"#, wins as f64 / games as f64, length as f64 / games as f64);
}
