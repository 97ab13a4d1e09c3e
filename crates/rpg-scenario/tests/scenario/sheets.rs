//! CSV as spreadsheets save it.

use super::*;

const CLEAN: &str = "name,hp,attack\nZoë,1200.5,7\nBo,30,2.25\n";

fn hp(text: &str) -> Vec<String> {
    from_csv(text).voyage().crew.iter().map(|sailor| sailor.hp.to_string()).collect()
}

#[test]
fn a_clean_file_fills_every_kind_of_cell() {
    let loaded = from_csv("name,hp,attack,magic,post,skills\n007,1.5,2,3,HELM,row; swim|dive\nBo,4,5,,,\n");
    let expected = from_toml(
        "crew = [{name = '007', hp = 1.5, attack = 2, magic = 3, post = 'helm', skills = ['row', 'swim', 'dive']},
                 {name = 'Bo', hp = 4, attack = 5}]",
    );
    assert_eq!(loaded.voyage(), expected.voyage());
    assert_eq!(loaded.notes, [""; 0]);
}

#[test]
fn every_usual_form_gives_the_clean_result_in_silence() {
    let clean = from_csv(CLEAN);
    for text in [
        "name;hp;attack\r\nZoë;1.200,50;7\r\nBo;30;2,25\r\n",
        "name\thp\tattack\rZoë\t1\u{a0}200,5\t7\rBo\t30\t2,25",
        "\u{feff}sep=;\nname;hp;attack\nZoë;1'200.5;7\nBo;30;2.25\n",
        "\"name\",\"hp\",\"attack\"\n\"Zoë\",\"1,200.50\",\"7\"\n\"Bo\",\"3E+01\",\"2.25\"\n",
        "name,hp,attack\nZoë,\"1200,5\",7\nBo,30,\"2,25\"\n",
        " ATK , Hit-Points, \"Name\"\n7, 1200.5, \"Zoë\"\n2.25, 30 , Bo\n",
        "name,HP (max),attack\nZoë,1200.5,7\nBo,30,2.25,\n",
        "Our crew; by name, hp\n\n,,,,\n,name,hp,attack,\n,Zoë,1200.5,7,\n  \n,Bo,30,2.25,\n,,,,\n",
        "name,hp,attack,magic\nZoë,1200.5,7,\nBo,30,2.25\n",
        "name,hp,attack,magic\nZoë,1200.5,7,0,\nBo,30,2.25,,\n",
    ] {
        let loaded = from_csv(text);
        assert_eq!(loaded.voyage(), clean.voyage(), "{text}");
        assert_eq!(loaded.notes, [""; 0], "{text}");
    }
    assert_eq!(from_csv(utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes)).voyage(), clean.voyage());
}

#[test]
fn what_is_guessed_or_left_out_gets_a_note() {
    let clean = from_csv(CLEAN);
    for (bytes, note) in [
        (
            "name,hp,attack,magik,Notes\nZoë,1200.5,7,1,\"two\nlines\"\nBo,30,2.25,,\n".as_bytes(),
            "a.csv: ignored `magik` (did you mean `magic`?), `Notes`",
        ),
        (",name,hp,attack\n1,Zoë,1200.5,7\n2,Bo,30,2.25\n".as_bytes(), "a.csv: ignored column 1 (no header)"),
        ("name,hp,hp %,attack\nZoë,1200.5,1,7\nBo,30,1,2.25\n".as_bytes(), "a.csv: ignored `hp %`"),
        (format!("{CLEAN}Total:,1230.5,\n").as_bytes(), "a.csv, line 4: skipped a row of totals"),
        (
            b"name,hp,attack\nZo\xeb,1200.5,7\nBo,30,2.25\n",
            "a.csv: not UTF-8, so it is read as Windows-1252; if names look wrong, name its encoding with --encoding",
        ),
    ] {
        let loaded = from_csv(bytes);
        assert_eq!(loaded.voyage(), clean.voyage(), "{note}");
        assert_eq!(loaded.notes, [note]);
    }
    let numbered = from_csv("id,name,hp,attack\n1,Zoë,1200.5,7\n2,,,\n3,Bo,30,2.25\n");
    assert_eq!(numbered.voyage(), clean.voyage());
    assert_eq!(numbered.notes[1], "a.csv: skipped line 3, with nothing in the columns that are read");
    assert_eq!(from_csv("name,hp,attack").notes, ["a.csv: there are no entries below the header"]);
    let unlabelled = from_csv(format!("{CLEAN}Kraken,1230.5,9.25\n"));
    assert_eq!(unlabelled.voyage().crew.len(), 3);
    assert!(unlabelled.notes[0].starts_with("a.csv, line 4: this row is the sum of those above"));
}

#[test]
fn any_cell_of_the_file_settles_the_decimal_mark() {
    assert_eq!(hp("name;hp;attack\nA;1.500;1\nB;1;2,5\n"), ["1500", "1"]);
    assert_eq!(hp("name;hp;attack\nA;1.500;1\nB;1;2.5\n"), ["1.5", "1"]);
    assert_eq!(hp("name;hp;attack\nA;1,500;1\nB;1.000.000;2\n"), ["1.5", "1000000"]);
    assert_eq!(hp("name;hp;attack\nA;1,5;1\nB;2.5;2\n"), ["1.5", "2.5"]);

    let unsettled = "name;hp;attack\nA;12.345;1\nB;1.000;1\n";
    assert_eq!(hp(unsettled), ["12345", "1000"]);
    let notes = from_csv(unsettled).notes;
    assert!(
        notes.len() == 1 && notes[0].starts_with("a.csv, line 2: hp \"12.345\" is read as 12345"),
        "{notes:?}"
    );
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_its_cause() {
    for (text, start) in [
        ("", "a.csv: the file is empty"),
        ("Zoë,1,2\n", "a.csv, line 1: found no header row"),
        ("name,hp,attack\n", "a.csv: crew (0 entries): must have a member"),
        (
            "Crew\nname;vigor;attack\nA;1;1",
            "a.csv, line 2: there is no column for hp; the header has name, vigor,",
        ),
        (
            "name,hp,attack,Health\nA,1,1,1\nB,1,1,2\n",
            "a.csv, line 3: columns 2 (`hp`) and 4 (`Health`) both give hp",
        ),
        (
            "name,hp,attack\nA,12,5,3\n",
            "a.csv, line 2: the row has 4 cells, but the header has 3; a decimal comma",
        ),
        ("name,hp,attack,magic\nA,1,1,\nB,12,5,3,\n", "a.csv, line 3: the row has 5 cells"),
        (
            "name,hp,attack,notes\nA,1,1,\"open\nB,1,1,\n",
            "a.csv, line 2: a quote opens in this row and is never closed",
        ),
        ("name,hp,attack\r\n\r\n\r\nA,,1\r\n", "a.csv, line 4: the hp cell is empty in the row `A, 1`"),
        (
            "name,hp,attack,x\nA,1,1,\"\n\"\nB,-3,1\n",
            "a.csv, line 4: crew.B.hp = -3: must be a number from 0.01 to",
        ),
        (
            "name,hp,attack\nA,#REF!,1\n",
            "a.csv, line 2: hp \"#REF!\" in cell B2 is an error of the spreadsheet",
        ),
        (
            "name,hp,attack\nA,2000000,1\n",
            "a.csv, line 2: crew.A.hp = 2000000: must be a number from 0.01 to",
        ),
        (
            "name,hp,attack\nA,12.345,2.5\n",
            "a.csv, line 2: crew.A.hp = 12.345: must be a number from 0.01 to",
        ),
        (
            "name;hp;attack\nA;1,5;1\nB;1.500;2.5\n",
            "a.csv, line 3: hp \"1.500\" in cell B3 is ambiguous, because line 3 has a decimal point",
        ),
        (
            "name,hp,attack\nA,a lot,1\n",
            "a.csv, line 2: crew.A.hp = \"a lot\": must be a number from 0.01 to",
        ),
        ("name,hp,attack\nA,1,1\nTotal,5,5\n", "a.csv, line 3: `Total` looks like a row of totals"),
    ] {
        let loaded = from_csv(text);
        assert!(loaded.error.starts_with(start) && !loaded.is_usage(), "{text:?} gave {:?}", loaded.error);
    }
}

#[test]
fn a_preview_shows_a_sheet_whose_columns_are_still_to_be_matched() {
    let file = SheetFile::new(CREW, File::new("crew.csv", "My crew\nname;STR;Health\nAnn;7;30\n"));
    let look = |request: &Request| {
        rpg_scenario::preview::<Voyage>(request, &file, &mut |_, _| unreachable!("no file is named")).unwrap()
    };
    let columns =
        |request: &Request| Vec::from_iter(look(request).fields[..3].iter().map(|field| field.column));
    let mut request = Request::default();
    assert_eq!(look(&request).header, ["name", "STR", "Health"]);
    assert_eq!(look(&request).rows, [["Ann", "7", "30"]]);
    assert_eq!(columns(&request), [Some(0), Some(2), None]);
    request.sheet_options.columns.push("attack=#2".into());
    assert_eq!(columns(&request), [Some(0), Some(2), Some(1)]);
}
