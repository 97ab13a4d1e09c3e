//! Random scenarios that use every form of the language.

use proptest::prelude::*;
use proptest::sample::select;

fn one_of(texts: &'static str) -> BoxedStrategy<String> {
    select(texts.replace("|\n", "| ").split(" | ").map(|text| text.trim().to_owned()).collect::<Vec<_>>())
        .boxed()
}

fn formula(leaves: &'static str, has_dice: bool) -> BoxedStrategy<String> {
    let tree = one_of(leaves).prop_recursive(3, 8, 3, move |part| {
        let operator = one_of("+ | - | * | / | % | < | >= | == | && | ||");
        let unary = one_of(if has_dice { "- | ! | floor | ceil | sqrt | chance | bonus | twice" } else { "- | ! | round | abs | sign | twice" });
        let binary = one_of(if has_dice { "min | max | rand | pow" } else { "min | max | larger" });
        prop_oneof![
            4 => (part.clone(), operator, part.clone()).prop_map(|(x, by, y)| format!("{x} {by} {y}")),
            2 => (unary, part.clone()).prop_map(|(function, x)| format!("{function}({x})")),
            1 => (binary, part.clone(), part.clone()).prop_map(|(function, x, y)| format!("{function}({x}, {y})")),
            1 => part.clone().prop_map(|x| format!("might[{x}]")),
            1 => (part.clone(), part.clone(), part).prop_map(|(c, x, y)| format!("({c} ? {x} : {y})")),
        ]
    });
    tree.boxed()
}

pub(super) fn value() -> BoxedStrategy<String> {
    formula("0 | 1 | 2.5 | 7 | d4 | d20 | a.power | b.power | a.fixed | b.fixed | b.hp | gold", true)
}

/// For `when` and `pick`.
fn test() -> BoxedStrategy<String> {
    formula(IN_A_TEST, false)
}

const IN_A_TEST: &str = r#"1 | 1 | 2 | a.hp | b.hp | b.power | a.fixed | b.fixed | a.mp | reach | b.reach | foes | fallen |
    (round > 2) | (round % 2) | has(b, "Hex") | is(b, "small") | is("fire") | rate(b) | (a == b) |
    lowest(allies, b.hp) | members | sum(troop, b.hp == 0) | enemy(2).hp | same | rate(b, "ice")"#;
const IN_A_SCRIPT: &str = r#"0 | 1 | 3 | 0.5 | x | x | x | y | d6 | 2d4 | 3d4kh2 | dice(a.fixed, 3) | blow | a.blow | b.blow |
    reach | a.power | b.fixed | b.hp | a.max_mp | gold | toll | foes | fight | has(b, "Hex") |
    matches(a) | rate(b, "fire") | sum(foes, b.fixed + a.fixed) | count_to(x) | troop | sum(members, b.power) |
    enemy(2).power | enemy(9).fixed | same | b.same | b.alike | never | is("fire") | rate(b, "ice") | idle(x)"#;
const CHANGES: &str = "b.hp -= | b.hp -= | a.hp += | a.mp = | b.max_hp -= | b.power += | b.power *= | gold -= | y += | y *= | let x = | let unread =";
const CALLS: &str = r#"damage(b, # | damage(b, # | damage(a, # | heal(a, # | revive(b, # | strike(# |
    give(b, "Hex", turns = # | give(a, "Might", stacks = # | trigger("on_hit", b, #"#;
const COMMANDS: &str = r#"give(b, "Hex") | give(b, "Bound") | give(a, "Focus") | cure(a, "Focus") | cure(a, "Hex") |
    give(b, "Stun") | say "{a}: {x}" | let x = d20 | trigger("on_hit", b, y) | damage(b, x, "fire") |
    y += strike(d4) | interrupt(b) | force(b, "Hit") | force(a, "All") | Ada.power += 1 |
    if d8 == 1 { summon("Imp") } | if d4 == 1 { flee(b) } | appear("Imp") |
    if d4 == 1 { transform(b, "Toad") } | if d6 == 1 { kill(b) } | if d20 == 1 { win_fight } |
    if x > 9 { return } | appear(enemy(3)) | if d4 == 1 { transform(enemy(2), "Toad") } |
    give(a, "Might", turns = d3, stacks = d3 - 2) | trigger("on_tick", b) | trigger("on_nothing", b, d4) |
    trigger("on_nothing", a) | cure(b, "Absent") | if d2 == 1 { idle(y) } | for z in foes { cure(z, "Absent") }"#;

/// `own` are statements that only this script may have.
fn script(own: &'static str) -> BoxedStrategy<String> {
    let formula = formula(IN_A_SCRIPT, true);
    let simple = prop_oneof![
        3 => (one_of(CHANGES), formula.clone()).prop_map(|(place, value)| format!("{place} {value}")),
        3 => (one_of(CALLS), formula.clone()).prop_map(|(call, value)| call.replace('#', &value) + ")"),
        3 => one_of(COMMANDS),
        2 => one_of(own),
    ];
    let statement = simple.prop_recursive(2, 6, 3, move |statement| {
        let block = prop::collection::vec(statement, 0..3).prop_map(|all| all.join("; ")).boxed();
        prop_oneof![
            4 => (formula.clone(), block.clone(), block.clone()).prop_map(|(c, x, y)| format!("if {c} {{ {x} }} else {{ {y} }}")),
            1 => block.prop_map(|body| format!("repeat d2 {{ {body} }}")),
            1 => one_of("allies | foes | everyone | fallen | members | troop").prop_map(|group| format!("for z in {group} {{ damage(z, d2); heal(z, 1) }}")),
        ]
    });
    let statements = prop::collection::vec(statement, 1..4);
    statements.prop_map(|all| format!("let x = d12; let y = 1; {}", all.join("; "))).boxed()
}

/// A hook with a script that fits it, as a key and its value.
fn hook() -> BoxedStrategy<(String, String)> {
    prop_oneof![
        3 => (one_of("start_fight | start_round | start_turn | each_turn | end_round | end_fight"), script("y = 2")),
        2 => (one_of("on_hurt | on_fall | on_hit"), script("y = amount | damage(b, amount / 2)")),
        2 => (one_of("before_damage | on_hit"), script("amount -= x | amount *= 2")),
        1 => (one_of("on_use | before_damage"), script("if d4 == 1 { cancel }")),
        1 => (one_of("on_targeted"), script("if d4 == 1 { cancel } | redirect(b) | redirect(Ada)")),
    ]
    .boxed()
}

const TURNS: &str = r#"reorder = "fight" | reorder = "round" | turns = "plan" |
    turns = "gauge", speed = "30 + 10 * a.fixed""#;
const AIMS: &str = r#""foes" | "allies" | "fallen" | "self" | "everyone" | "any", reaches_dying = true |
    "foe", targets = 2 | "any", targets = 2, repeats = true |
    "foe", targets = "d3", draw = "b.hp", repeats = true | "any", draw = 0.5, targets = 2"#;
const SLOTS: &str = r#" | slots = { action = 1, swing = { count = 2, per = "action" }, reaction = 1 }"#;
const HITS: &str = r#" |  | hits = 2, | hits = "d3 - 1", | hits = "a.fixed","#;
const DRAWS: &str =
    r#" | , weights_within = 2 | , enemy_draw = "b.hp" | , enemy_draw = true, weights_within = 3"#;
const COUNTING: &str = r#" | , stat_rounding = "nearest" | , countdown = "on_tick" |
    , countdown = "end_round", stat_rounding = "nearest""#;
const ENDINGS: &str =
    r#" | keeps_time = true, | ends_at = "on_hit", | ends_at = "start_turn", keeps_time = true,"#;
const BOUNDS: &str = " | bounds = { power = [1, 3] } | bounds = { fixed = [2, 2], alike = [0, 1] }";
const LISTS: &str = r#" |  | fights_apart = true | hidden = ["go*", "mp"]"#;
const STOCKS: &str = "gold | none";
/// Hooks of the rules of which the optimiser leaves nothing.
const IDLE_RULES: &str = r#"may_pass = true | each_turn = 'if never { kill(a) }' |
    on_targeted = 'if a.alike > 3 { cancel }; trigger("on_nothing", a)'"#;
const DYING: &str = r#" | give(a, "Dying")"#;

prop_compose! {
    pub(super) fn scenario()(
        [hit, all, last, after] in [script("y = 2"), script("again"), script("y = 2"), script("y = 2")],
        [of_status, of_trait, of_rules, reaction] in [hook(), hook(), hook(), hook()],
        [usual, own, theirs] in [value(), value(), value()],
        [when, rule, pick, reacts] in [test(), test(), test(), test()],
        [turns, aim, slots, dying] in [one_of(TURNS), one_of(AIMS), one_of(SLOTS), one_of(DYING)],
        [watches, answered] in [one_of("self | allies | foes"), one_of("self | foe | ally | any | foes")],
        [hits, draws, counting, ending] in [one_of(HITS), one_of(DRAWS), one_of(COUNTING), one_of(ENDINGS)],
        [bounds, lists, stock, idle_rules] in [one_of(BOUNDS), one_of(LISTS), one_of(STOCKS), one_of(IDLE_RULES)],
        has_few_hooks in prop::bool::weighted(0.3),
    ) -> String {
        let key = |(hook, script): (String, String)| format!("{hook} = '{script}'");
        let timing = if turns.contains("plan") { "priority = 1," } else if turns.contains("gauge") { "delay = 40," } else { "" };
        let (swing, reaction_slot) = if slots.is_empty() { ("", "") } else { (r#"slot = "swing","#, r#"slot = "reaction","#) };
        let (of_rules, after) = if has_few_hooks { (idle_rules, String::new()) } else { (key(of_rules), after) };
        let (of_status, of_trait, (trigger, reaction)) = (key(of_status), key(of_trait), reaction);
        format!(
            r#"
            rules = {{ order = "d4 + a.power", max_rounds = 4, {turns}, {of_rules} {draws} {counting} }}
            triggers = ["on_hit", "on_tick", "on_nothing"]
            {slots}
            {bounds}
            {lists}
            pools = {{ mp = 3 }}
            stats = {{ power = "d2", fixed = 2, unread = "d6", alike = 3 }}
            shared = {{ gold = 3, toll = 2, none = 0 }}
            values = {{ blow = '{usual}', reach = "a.fixed", same = 2, never = false }}
            tables = {{ might = [1, 0, 4.5] }}
            tags = {{ all = ["fire", "ice", "small"] }}
            rates = {{ fire = {{ small = 1.5 }} }}
            statuses = [
              {{ name = "Hex", turns = "d2", {ending} modifiers = {{ power = "-50%", blow = "+d2", max_hp = "-source.fixed" }}, {of_status} }},
              {{ name = "Might", stacking = "stack", min_stacks = -2, max_stacks = 3, rounds = 2, {ending} modifiers = {{ power = "x1.5" }} }},
              {{ name = "Stun", turns = 1, skips_turn = true, ends_with_source = true }},
              {{ name = "Focus", rates = {{ fire = 0, Stun = 0 }} }},
              {{ name = "Bound", sustained_by = "Focus", each_turn = "damage(a, source.fixed)" }},
              {{ name = "Born", {of_trait} }},
              {{ name = "Tough", modifiers = {{ max_mp = "+1" }}, on_fall = '{dying}' }},
              {{ name = "Wand", abilities = ["All"] }},
              {{ name = "Absent", rates = {{ ice = 3 }} }},
              {{ name = "Dying", dying = true, turns = 2 }},
            ]
            abilities = [
              {{ name = "Hit", target = "foe", {swing} {hits} do = '{hit}' }},
              {{ name = "All", target = {aim}, {timing} {hits} tags = ["fire"], cooldown = 1, cost = {{ mp = "a.fixed - 1" }}, blow = '{own}', reach = 5, when = '{when}', first = "let y = d4", do = '{all}', last = '{last}' }},
              {{ name = "Answer", target = "{answered}", trigger = "{trigger}", watches = "{watches}", {reaction_slot} uses = 3, do = '{reaction}' }},
            ]
            templates = [
              {{ name = "Toad", hp = 5, fixed = 1, tags = ["small"], rates = {{ ice = 0.5 }}, abilities = ["Answer", "Hit"] }},
              {{ name = "Hero", traits = ["Tough", "Wand"], abilities = ["Hit", "Answer"], tactics = [
                {{ use = "Answer", when = '{reacts}' }}, {{ use = "All", when = '{rule}', pick = '{pick}' }},
              ] }},
            ]
            party = [
              {{ name = "Ada", from = "Hero", hp = 12, fixed = 3, traits = ["Born"] }},
              {{ name = "Bo", from = "Hero", hp = "2d4", statuses = ["Hex"] }},
            ]
            enemies = [{{ name = "Imp", from = "Toad", hp = "d6 + a.fixed", blow = '{theirs}', traits = ["Tough", "Born"], grants = [{{ abilities = ["All"] }}, {{ with = "{stock}", traits = ["Focus"] }}], tactics = [
              {{ use = "All", when = '{rule}', pick = '{pick}', weight = "a.hp / 2" }}, {{ use = "Hit", weight = 3 }}, {{ use = "pass", weight = 1 }},
            ] }}]
            fights = [
              {{ enemies = ["Imp", "Imp", {{ name = "Imp", absent = true }}], after = '{after}' }},
              {{ one_of = [{{ enemies = {{ Imp = 1 }} }}, {{ enemies = {{ Imp = 3 }}, weight = 2 }}] }},
            ]
            [scripts]
            "idle(n)" = "if never {{ return n }}"
            "twice(n)" = "n + n"
            "larger(m, n)" = "if m > n {{ return m }}; return n"
            "count_to(n)" = "let count = 0; repeat d2 {{ count += 1; if count > n {{ return 0 }} }}; return count"
            "strike(n)" = "if d4 == 1 {{ return 0 }}; damage(b, n); return 1"
            "#
        )
    }
}
