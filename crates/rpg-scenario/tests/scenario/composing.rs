//! Lists of bases, and tables that patch a list.

use super::*;
use rpg_scenario::{changes, differs, to_toml_over};

const SHEET: (&str, &str) = ("crew.csv", "name,hp,bite\nCy,5,6\nDi,7,8\n");
const ON_SHEET: (&str, &str) =
    ("b.toml", "[crew]\nfile = 'crew.csv'\ncolumns.attack = 'bite'\nfill.magic = 2\n[crew.Cy]\nhp = 50");

/// Loads the first file, which may name the others.
pub(super) fn from_files(files: &[(&str, &str)]) -> Result<Voyage, LoadError> {
    with_request(Request::default(), files)
}

fn with_request(mut request: Request, files: &[(&str, &str)]) -> Result<Voyage, LoadError> {
    (request.scenario, request.lists) = (Source::File(File::new(files[0].0, files[0].1)), &[CREW]);
    let mut open = |_: Option<&str>, path: &str| match files.iter().find(|(name, _)| *name == path) {
        Some((name, text)) => Ok(File::new(*name, *text)),
        None => no_files(None, path),
    };
    load(&request, &mut open, &mut drop)
}

fn refusal(files: &[(&str, &str)]) -> String {
    from_files(files).expect_err("a refusal").to_string()
}

/// Each sailor's name, hp, attack and magic.
fn crew(loaded: Result<Voyage, LoadError>) -> String {
    let line = |it: &Sailor| format!("{} {} {} {}", it.name, it.hp, it.attack, it.magic);
    Vec::from_iter(loaded.expect("a scenario").crew.iter().map(line)).join(", ")
}

#[test]
fn each_base_lies_over_the_one_before() {
    let voyage = from_files(&[
        ("a.toml", "base = ['b.toml', 'storm', 'c.toml']\nwinds = ['a']"),
        ("b.toml", "boats = 1\nrules = { max_rounds = 1, calm = true }"),
        ("c.toml", "boats = 2\nwinds = ['c']"),
    ])
    .unwrap();
    assert_eq!((voyage.boats, voyage.rules), (Some(2), Rules { max_rounds: 1, calm: false }));
    assert_eq!(voyage.winds, ["a"]);
    assert_eq!(from_toml("base = []").voyage(), from_settings(&[]).voyage());
}

#[test]
fn a_shared_base_does_not_undo_what_lies_over_it() {
    let voyage = from_files(&[
        ("a.toml", "base = ['b.toml', 'c.toml']"),
        ("b.toml", "base = ['fair', 'd.toml']\nboats = 2\nwinds = ['b']"),
        ("c.toml", "base = ['fair', 'd.toml']\nrules.max_rounds = 3"),
        ("d.toml", "boats = 1"),
    ])
    .unwrap();
    assert_eq!((voyage.boats, voyage.rules.max_rounds, voyage.winds), (Some(2), 3, vec!["b".into()]));
}

#[test]
fn a_wrong_base_in_a_list_is_named_with_its_line() {
    for (base, problem) in [
        ("'lost.toml'", "a.toml, line 2: base = \"lost.toml\": cannot read the file"),
        ("'crew.csv'", "a.toml, line 2: base = \"crew.csv\": a base must be a .toml file"),
        ("['storm']", "a.toml, line 2: base (1 entry): must be a file"),
        (
            "'b.toml'",
            "b.toml, line 1: base = \"a.toml\": the bases form a circle: a.toml -> b.toml -> a.toml",
        ),
        (&"'fair',".repeat(16), "a.toml, line 1: base (17 entries): must have at most 16 entries"),
    ] {
        let top = format!("base = ['storm',\n{base}]");
        let error = refusal(&[("a.toml", &top), ("b.toml", "base = ['fair', 'a.toml']"), SHEET]);
        assert!(error.starts_with(problem), "{error}");
    }
}

#[test]
fn a_scenario_has_at_most_16_files() {
    let names = Vec::from_iter((0..16).map(|number| format!("{number}.toml")));
    for count in [15, 16] {
        let top = format!("base = {:?}", &names[..count]);
        let bases = names.iter().map(|name| (name.as_str(), "boats = 1"));
        let loaded = from_files(&Vec::from_iter([("a.toml", top.as_str())].into_iter().chain(bases)));
        assert_eq!(loaded.is_err_and(|error| error.to_string().ends_with("over 16 files")), count == 16);
    }
}

#[test]
fn a_table_patches_its_entry_or_adds_it() {
    let text = "[crew.Cy]\nhp = 1\nattack = 2\n[crew.Ann]\nhp = 11\n[crew.'#2']\nmagic = 3";
    assert_eq!(crew(from_files(&[("a.toml", text)])), "Ann 11 1 0, Dr. Bo Lee 20 2.5 3, Cy 1 2 0");
    let ranks = from_files(&[("a.toml", "ranks.3.min_xp = 250\nranks.4.min_xp = 400")]).unwrap().ranks;
    assert_eq!(ranks[1..], [Rank { level: 3, min_xp: 250 }, Rank { level: 4, min_xp: 400 }]);
}

#[test]
fn a_list_still_replaces_a_list() {
    let base = ("b.toml", "[crew.Ann]\nskills = ['row', 'sing']");
    let patched = from_files(&[("a.toml", "base = 'b.toml'\ncrew.Ann.skills = ['dive']"), base]).unwrap();
    assert_eq!(patched.crew[0].skills, ["dive".parse::<Name>().unwrap()]);
    let top = ("a.toml", "base = 'b.toml'\ncrew = [{ name = 'Cy', hp = 1, attack = 2 }]");
    assert_eq!(crew(from_files(&[top, base])), "Cy 1 2 0");
    assert_eq!(crew(from_files(&[top, ON_SHEET])), "Cy 1 2 0");
}

#[test]
fn patches_lie_over_the_sheet_that_a_file_names() {
    let top = ("a.toml", "base = 'b.toml'\ncrew.Cy.attack = 60\ncrew.Ed = { hp = 1, attack = 1 }");
    assert_eq!(crew(from_files(&[top, ON_SHEET, SHEET])), "Cy 50 60 2, Di 7 8 2, Ed 1 1 0");
    let plain = [top, ("b.toml", "crew = 'c.csv'"), ("c.csv", "name,hp,attack\nCy,5,6")];
    assert_eq!(crew(from_files(&plain)), "Cy 5 60 0, Ed 1 1 0");
}

#[test]
fn another_sheet_drops_the_patches_and_keeps_the_columns() {
    let top = ("a.toml", "base = 'b.toml'\ncrew.file = 'other.csv'");
    assert_eq!(crew(from_files(&[top, ON_SHEET, ("other.csv", "name,hp,bite\nCy,1,3")])), "Cy 1 3 2");
}

#[test]
fn a_sheet_on_the_command_line_lies_over_the_patches() {
    let mut request = Request::default();
    request.sheets.push(SheetFile::new(CREW, File::new("mine.csv", "name,hp,attack\nCy,9,9")));
    let top = ("a.toml", "crew.Cy = { hp = 1, attack = 1, magic = 4 }");
    assert_eq!(crew(with_request(request, &[top])), "Cy 9 9 4");
}

#[test]
fn a_wrong_patch_is_named_with_its_file_and_line() {
    let twins = "crew = [{ name = 'Cy', hp = 1, attack = 1 }, { name = 'Cy', hp = 1, attack = 1 }]";
    for (base, patch, problem) in [
        ("", "[crew.Ann]\nhp = 0", "line 3: crew.Ann.hp = 0: must be a number from 0.01"),
        ("", "[crew.Ann]\nhpp = 1", "line 3: unknown key `crew.Ann.hpp`"),
        ("", "[crew.Anne]\nhp = 1", "line 2: crew.Anne.attack: must be given"),
        ("", "[crew.'#3']\nhp = 1", "line 2: crew has no entry #3, only #1 to #2"),
        ("", "[crew]\nname = 'Cy'", "line 3: unknown key `crew.name`; write [[crew]] or [crew.NAME]"),
        ("", "[ranks]\nlevel = 2", "line 2: ranks: must be a list"),
        ("", "[winds.east]", "line 2: winds.east: must be text"),
        (twins, "[crew.Cy]\nhp = 2", "line 2: crew has 2 entries called `Cy`; give the position"),
        (ON_SHEET.1, "[crew.Di]\nhp = 0", "line 3: crew.Di.hp = 0: must be a number from 0.01"),
    ] {
        let error = refusal(&[("a.toml", &format!("base = 'b.toml'\n{patch}")), ("b.toml", base), SHEET]);
        assert!(error.starts_with(&format!("a.toml, {problem}")), "{error}");
    }
}

#[test]
fn a_difference_that_removes_a_key_of_its_base_cannot_be_written() {
    let mut load = |text: &str| from_files(&[("a.toml", text), ("b.toml", "boats = 1")]).ok();
    assert_eq!(to_toml_over(from_settings(&[]).voyage(), "b.toml", &mut load).unwrap(), None);
}

#[test]
fn a_point_alone_is_no_difference() {
    let [whole, decimal, other] = ["1", "1.0", "1.5"]
        .map(|rate| format!("foes = [{{ name = 'Rat', rate = {rate} }}]").parse::<toml::Table>().unwrap());
    assert!(!differs(&whole, &decimal) && changes(&decimal, &whole).unwrap().is_empty());
    assert!(differs(&whole, &other) && changes(&whole, &other).unwrap().len() == 1);
}
