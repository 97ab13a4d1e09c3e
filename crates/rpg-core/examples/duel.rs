//! Two characters trade blows until one falls, and then both heal.

use rpg_core::{Character, Fighter, Stat};
use std::error::Error;
use std::io::{Write, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = stdout().lock();
    let mut alpha = Character::new("Alpha")?.with_fighter(Fighter::new().with_stat(Stat::Defense, 5));
    let sturdy = Fighter::new().with_hp(106).with_stat(Stat::Attack, 11).with_stat(Stat::Defense, 2);
    let mut beta = Character::new("Beta")?.with_fighter(sturdy);

    let (mut attacker, mut target) = (&mut alpha, &mut beta);
    while let Ok(report) = attacker.attack(target) {
        writeln!(out, "{report}")?;
        (attacker, target) = (target, attacker);
    }

    writeln!(out, "{}", alpha.recover(40))?;
    writeln!(out, "{}", alpha.recover(40))?;
    writeln!(out, "{}", beta.full_heal())?;
    Ok(())
}
