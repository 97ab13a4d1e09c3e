//! One table gives one result in every format.

use crate::no_files;
use crate::writers::{self, Typed};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rpg_scenario::{File, Preview, Request, SheetFile, Source, load, preview, to_toml};

const TITLES: [&str; 6] = ["Monster", "HP", "Attack", "Eva", "Variance", "Damage"];

fn request(scenario: &str, name: &str, bytes: Vec<u8>) -> Request {
    let mut request = Request::default();
    (request.scenario, request.lists) = (Source::BuiltIn(scenario.into()), encounter::SHEETS);
    request.sheets.push(SheetFile::new(encounter::SHEETS[1], File::new(name, bytes)));
    request
}

/// The enemies as TOML, or each problem without the name of the file and the line.
fn enemies(bytes: Vec<u8>) -> Result<toml::Value, String> {
    match load::<encounter::Scenario>(&request("jrpg", "a", bytes), &mut no_files, &mut drop) {
        Ok(scenario) => {
            Ok(to_toml(&scenario).expect("plain data").parse::<toml::Table>().expect("plain data")["enemies"]
                .clone())
        }
        Err(error) => Err(error.problem().replace(", sheet S, row", ", line")),
    }
}

fn text(text: &str) -> Typed {
    Typed::Text(text.into())
}

fn with_titles(rows: Vec<Vec<Typed>>) -> Vec<Vec<Typed>> {
    let named = rows
        .into_iter()
        .enumerate()
        .map(|(index, row)| [vec![text(&format!("Rät <{index}>"))], row].concat());
    [TITLES.map(text).to_vec()].into_iter().chain(named).collect()
}

fn in_every_format(rows: &[Vec<Typed>]) -> [Vec<u8>; 5] {
    [writers::csv, writers::xlsx, writers::xlsb, writers::xls, writers::ods].map(|write| write(rows))
}

/// Cells that are right in some columns and wrong in others.
fn any_cell() -> impl Strategy<Value = Typed> {
    let texts =
        vec!["", "-", "2d6+1", "11 (hide)", "1/4", "59/59", "a.def * 2", "7", "5%", "0,5", "lots of it"];
    prop_oneof![
        4 => (1..2_000u32).prop_map(|whole| Typed::Number(whole.into())),
        1 => (-100..200i32).prop_map(|hundredths| Typed::Number(f64::from(hundredths) / 100.0)),
        1 => (0..1_500u32).prop_map(Typed::PerMille),
        1 => select(texts).prop_map(text),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_gives_the_numbers_that_were_written(rows in vec((1..100_000u32, -50..50i32, 0..1_000u32, 0..100u32), 1..5)) {
        let cells = rows.iter().map(|&(hp, atk, eva, variance)| {
            vec![Typed::Number(hp.into()), Typed::Number(atk.into()), Typed::PerMille(eva), Typed::PerMille(variance * 10)]
        });
        for bytes in in_every_format(&with_titles(cells.collect())) {
            let read = enemies(bytes).unwrap();
            for (index, &(hp, atk, eva, variance)) in rows.iter().enumerate() {
                let number = |key| read[index][key].as_float().or(read[index][key].as_integer().map(|it| it as f64));
                let expected = [hp.into(), atk.into(), f64::from(eva) / 1000.0, variance.into()];
                prop_assert_eq!(["hp", "atk", "eva", "variance"].map(number), expected.map(Some));
            }
        }
    }

    #[test]
    fn every_format_gives_the_same_entries_or_the_same_refusal(rows in vec(vec(any_cell(), 5), 1..3)) {
        let [csv, workbooks @ ..] = in_every_format(&with_titles(rows)).map(enemies);
        for workbook in workbooks {
            prop_assert_eq!(&workbook, &csv);
        }
    }

    #[test]
    fn a_damaged_workbook_is_read_or_refused_by_name(format in 1..5usize, changes in vec((any::<Index>(), any::<u8>()), 1..6)) {
        let rows = with_titles(vec![vec![Typed::Number(5.0), text("2d6"), Typed::PerMille(50)]]);
        let mut bytes = in_every_format(&rows)[format].clone();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        if let Err(error) = load::<encounter::Scenario>(&request("jrpg", "book", bytes), &mut no_files, &mut drop) {
            prop_assert!(error.to_string().starts_with("book"), "{}", error);
        }
    }
}

#[test]
fn a_date_is_called_a_date_in_every_format() {
    for bytes in in_every_format(&with_titles(vec![vec![Typed::Number(5.0), Typed::Date]])) {
        let problem = enemies(bytes).unwrap_err();
        assert!(problem.starts_with("atk") && problem.contains("in cell C2 is a date"), "{problem}");
    }
}

#[test]
fn text_past_the_limit_is_refused_however_little_room_it_takes_in_the_file() {
    let repeated = r#"<table:table-row table:number-rows-repeated="100000">
        <table:table-cell table:number-columns-repeated="16384"><text:p>a long remark</text:p></table:table-cell>
        </table:table-row>"#;
    let shared = vec![vec![text(&"x".repeat(4_000)); 100]; 50];
    for bytes in [writers::ods_of_rows(repeated), writers::xls(&shared)] {
        assert!(bytes.len() < 100_000);
        assert!(enemies(bytes).unwrap_err().contains("limit of 16 MiB of text"));
    }
}

#[test]
fn an_xls_with_a_far_cell_is_refused_with_the_way_on() {
    let mut rows = with_titles(vec![vec![Typed::Number(5.0)]]);
    rows.resize(60_000, Vec::new());
    rows.push(vec![text("x"); 256]);
    assert!(enemies(writers::xls(&rows)).unwrap_err().ends_with("save it as xlsx"));
}

#[test]
fn a_formula_without_a_result_is_an_error_in_ods_and_one_that_gave_nothing_is_empty() {
    let with_attack = |cell: &str| {
        let [titles, rat] = [["name", "hp", "atk"].as_slice(), &["Rat", "5"]].map(|texts| {
            String::from_iter(
                texts
                    .iter()
                    .map(|text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>")),
            )
        });
        let rows = format!(
            "<table:table-row>{titles}</table:table-row><table:table-row>{rat}{cell}</table:table-row>"
        );
        enemies(writers::ods_of_rows(&rows))
    };
    assert!(
        with_attack(r#"<table:table-cell table:formula="of:=[.B2]"/>"#)
            .unwrap_err()
            .contains("C2 is a formula")
    );
    let nothing = with_attack(r#"<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>"#);
    assert_eq!(nothing, with_attack(""));
}

fn preview_of(file: &str, columns: &[&str]) -> Preview {
    let bytes =
        std::fs::read(format!("{}/../../fixtures/{file}", env!("CARGO_MANIFEST_DIR"))).expect("a fixture");
    let mut request = request("d20", file, bytes);
    request.sheet_options.columns.extend(columns.iter().map(ToString::to_string));
    preview::<encounter::Scenario>(&request, &request.sheets[0], &mut no_files).expect("a preview")
}

#[test]
fn a_preview_finds_the_sheet_with_the_table_and_the_row_with_the_headers() {
    let second = preview_of("sheets/empty-first-sheet.xlsx", &[]);
    assert_eq!((second.worksheet.as_deref(), second.worksheets.len()), (Some("Monsters"), 2));
    assert_eq!((&*second.header[0], &*second.rows[0][0]), ("Creature", "Owlbear"));

    let titled = preview_of("sheets/title.xlsx", &[]);
    assert_eq!(titled.header, ["Beast", "Vigour", "Guard", "Bite"]);
    assert_eq!(titled.rows, [["Owlbear", "30", "13", "1d10"], ["Rat", "7", "12", "1d4"]]);
    assert_eq!(preview_of("sheets/title.xlsx", &["name=#1"]).header, titled.header);

    let untitled = preview_of("tables/no-header.csv", &[]);
    assert_eq!((untitled.header.concat(), untitled.rows.len()), (String::new(), 2));
}

#[test]
fn a_preview_shows_a_column_that_was_unmatched() {
    let abilities = |columns| {
        let fields = preview_of("sheets/own-abilities.xlsx", columns).fields;
        fields.into_iter().find(|field| field.key == "abilities").unwrap().column
    };
    assert_eq!([abilities(&[]), abilities(&["enemies.abilities="])], [Some(3), None]);
}
