//! Random scenarios for `encounter` that are won by a plan. Each has that plan as its tactics named `planted`.

use super::Random;
use rpg_core::SeededDice;

const STRIKE: &str = "{ name = 'Strike', target = 'foe', do = 'if d20 > 4 { b.hp -= 2d6 }' }";
const FOCUS_FIRE: &str = "{ use = 'Strike', pick = '-b.hp' }";

/// The seeds take the three kinds of plan in turn.
pub(crate) fn planted(seed: u64) -> String {
    let random = &mut Random(SeededDice::new(seed));
    [set_up_and_pay_off, save_for_the_boss, healer_first][seed as usize % 3](random)
}

fn member(name: &str, hp: u32, abilities: &str, first_rules: &str) -> String {
    format!(
        "{{ name = '{name}', hp = {hp}, abilities = ['Strike', {abilities}], tactics = [{first_rules} {FOCUS_FIRE}] }}"
    )
}

/// Each use of Gather does nothing by itself.
fn set_up_and_pay_off(random: &mut Random) -> String {
    let (needed, hp, foe) = (random.between(2, 4), random.between(40, 50), random.between(36, 46));
    let party = [member("Mage", hp, "'Gather', 'Storm'", ""), member("Knight", hp, "", "")].join(", ");
    format!(
        "stats = {{ charge = 0 }}
abilities = [
{STRIKE},
{{ name = 'Gather', target = 'self', do = 'a.charge += 1' }},
{{ name = 'Storm', target = 'foes', when = 'a.charge >= {needed}', do = 'a.charge = 0; b.hp -= {needed} * 6 + 3d6' }},
]
party = [{party}]
enemies = [{{ name = 'Orc', hp = {foe}, abilities = ['Strike'] }}]
fights = [{{ enemies = {{ Orc = 3 }} }}]
tactics.planted.Mage = [{{ use = 'Storm' }}, {{ use = 'Gather' }}]
"
    )
}

/// The listed tactics spend the bombs on the first rats.
fn save_for_the_boss(random: &mut Random) -> String {
    let (bombs, rats, hp) = (random.between(1, 3), random.between(2, 4), random.between(40, 55));
    let boss = 25 * bombs + random.between(50, 70);
    let party =
        [member("Sapper", hp, "'Bomb'", "{ use = 'Bomb' },"), member("Knight", hp, "", "")].join(", ");
    format!(
        "abilities = [
{STRIKE},
{{ name = 'Bomb', target = 'foe', uses = {bombs}, do = 'b.hp -= 20 + 3d6' }},
{{ name = 'Nip', target = 'foe', do = 'b.hp -= d3' }},
{{ name = 'Crush', target = 'foe', do = 'b.hp -= 3d6' }},
]
party = [{party}]
enemies = [{{ name = 'Rat', hp = 7, abilities = ['Nip'] }}, {{ name = 'Giant', hp = {boss}, abilities = ['Crush'] }}]
fights = [{{ enemies = {{ Rat = {rats} }} }}, {{ enemies = {{ Rat = 2 }} }}, {{ enemies = {{ Giant = 1 }} }}]
tactics.planted.Sapper = [{{ use = 'Bomb', when = 'fight == 3' }}, {FOCUS_FIRE}]
"
    )
}

/// The healer has more hp than the brutes, so the listed tactics leave it for last.
fn healer_first(random: &mut Random) -> String {
    let (hp, brute, heal) = (random.between(34, 42), random.between(28, 34), random.between(9, 13));
    let (healer, names) = (brute + random.between(1, 6), ["Ada", "Bo", "Cy"]);
    let party = names.map(|name| member(name, hp, "", "")).join(", ");
    let plan = names
        .map(|name| format!("{name} = [{{ use = 'Strike', pick = '100 * is(b, \"Priest\") - b.hp' }}]"))
        .join(", ");
    format!(
        "abilities = [{STRIKE}, {{ name = 'Mend', target = 'ally', when = 'b != a', do = 'b.hp += {heal} + d6' }}]
party = [{party}]
enemies = [
{{ name = 'Brute', hp = {brute}, abilities = ['Strike'] }},
{{ name = 'Priest', hp = {healer}, abilities = ['Mend'], tactics = [{{ use = 'Mend', pick = '-b.hp' }}] }},
]
fights = [{{ enemies = {{ Brute = 3, Priest = 1 }} }}]
tactics.planted = {{ {plan} }}
"
    )
}
