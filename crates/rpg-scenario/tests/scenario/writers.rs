//! Writes a table in each format, as one sheet called `S`, with no more than a reader needs.

use quick_xml::escape::escape;
use std::io::{Cursor, Write};

#[derive(Clone, Debug)]
pub(crate) enum Typed {
    Text(String),
    Number(f64),
    /// A cell that shows a percentage with one decimal.
    PerMille(u32),
    /// The 4th of January 2026.
    Date,
}

/// How Excel stores a cell that is no text: its number, and its index among [`FORMATS`].
fn stored(cell: &Typed) -> Result<(f64, u16), &str> {
    match cell {
        Typed::Text(text) => Err(text),
        Typed::Number(number) => Ok((*number, 0)),
        Typed::PerMille(count) => Ok((f64::from(*count) / 1000.0, 1)),
        Typed::Date => Ok((46_026.0, 2)),
    }
}

/// General, a custom `0.0%`, and a date.
const FORMATS: [u16; 3] = [0, 164, 14];

pub(crate) fn csv(rows: &[Vec<Typed>]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let shown = |cell: &Typed| match cell {
        Typed::Text(text) => text.clone(),
        Typed::Number(number) => number.to_string(),
        Typed::PerMille(count) => format!("{}%", f64::from(*count) / 10.0),
        Typed::Date => "1/4/2026".into(),
    };
    rows.iter().for_each(|row| writer.write_record(row.iter().map(shown)).expect("room in memory"));
    writer.into_inner().expect("room in memory")
}

pub(crate) fn zipped(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in members {
        archive.start_file(*name, options).expect("room in memory");
        archive.write_all(content.as_ref()).expect("room in memory");
    }
    archive.finish().expect("room in memory").into_inner()
}

fn xml_rows(rows: &[Vec<Typed>], tag: &str, cell: fn(&Typed) -> String) -> String {
    rows.iter().map(|row| format!("<{tag}>{}</{tag}>", String::from_iter(row.iter().map(cell)))).collect()
}

pub(crate) fn xlsx(rows: &[Vec<Typed>]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let rows = xml_rows(rows, "row", |cell| match stored(cell) {
        Ok((number, style)) => format!(r#"<c s="{style}"><v>{number}</v></c>"#),
        Err(text) => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, escape(text)),
    });
    let styles = FORMATS.map(|id| format!(r#"<xf numFmtId="{id}"/>"#)).concat();
    let custom = r#"<numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>"#;
    let sheets = r#"<sheets><sheet name="S" sheetId="1" r:id="a"/></sheets>"#;
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{KINDS}">{sheets}</workbook>"#)),
        ("xl/styles.xml", &format!("<styleSheet>{custom}<cellXfs>{styles}</cellXfs></styleSheet>")),
        ("xl/worksheets/sheet1.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

pub(crate) fn ods(rows: &[Vec<Typed>]) -> Vec<u8> {
    ods_of_rows(&xml_rows(rows, "table:table-row", |cell| {
        let typed = |kind, value| format!(r#"<table:table-cell office:value-type="{kind}" {value}/>"#);
        match (cell, stored(cell)) {
            (Typed::Date, _) => typed("date", r#"office:date-value="2026-01-04""#.into()),
            (Typed::PerMille(_), Ok((number, _))) => {
                typed("percentage", format!(r#"office:value="{number}""#))
            }
            (_, Ok((number, _))) => typed("float", format!(r#"office:value="{number}""#)),
            (_, Err(text)) => {
                format!("<table:table-cell><text:p>{}</text:p></table:table-cell>", escape(text))
            }
        }
    }))
}

pub(crate) fn ods_of_rows(rows: &str) -> Vec<u8> {
    let content = format!(r#"<office:body><table:table table:name="S">{rows}</table:table></office:body>"#);
    zipped(&[("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", &content)])
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn record(kind: u16, data: &[u8]) -> Vec<u8> {
    [&words(&[kind, data.len() as u16]), data].concat()
}

/// A length, a flag for two bytes a character, and the characters.
fn string(text: &str) -> Vec<u8> {
    let units: Vec<_> = text.encode_utf16().collect();
    [words(&[units.len() as u16]), vec![1], words(&units)].concat()
}

pub(crate) fn xls(rows: &[Vec<Typed>]) -> Vec<u8> {
    let begin = |kind| record(0x0809, &words(&[0x0600, kind, 0, 0, 0, 0, 0, 0]));
    let (mut sheet, mut strings) = (begin(0x10), Vec::new());
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            sheet.extend(match stored(cell) {
                Ok((number, style)) => {
                    record(0x0203, &[&words(&[row, column, style])[..], &number.to_le_bytes()].concat())
                }
                Err(text) => {
                    let index = strings.iter().position(|known| *known == text).unwrap_or(strings.len());
                    strings.extend((index == strings.len()).then_some(text));
                    record(0x00fd, &words(&[row, column, 0, index as u16, 0]))
                }
            });
        }
    }
    let count = strings.len() as u16;
    let globals = [
        begin(0x05),
        record(0x041e, &[words(&[164]), string("0.0%")].concat()),
        FORMATS.map(|id| record(0x00e0, &words(&[0, id, 0, 0, 0, 0, 0, 0, 0, 0]))).concat(),
        record(
            0x00fc,
            &Vec::from_iter(
                words(&[count, 0, count, 0]).into_iter().chain(strings.into_iter().flat_map(string)),
            ),
        ),
    ]
    .concat();
    let end = record(0x000a, &[]);
    let bound_sheet =
        |offset: usize| record(0x0085, &[&(offset as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat());
    let offset = globals.len() + bound_sheet(0).len() + end.len();
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new()))
        .expect("room in memory");
    let records = [globals, bound_sheet(offset), end.clone(), sheet, end].concat();
    file.create_stream("Workbook").expect("room in memory").write_all(&records).expect("room in memory");
    file.into_inner().into_inner()
}

pub(crate) fn xlsb(rows: &[Vec<Typed>]) -> Vec<u8> {
    let varint = |number: usize| {
        if number < 128 { vec![number as u8] } else { vec![number as u8 | 128, (number >> 7) as u8] }
    };
    let record = |kind, data: &[u8]| [&varint(kind), &varint(data.len()), data].concat();
    let string = |text: &str| {
        let units: Vec<_> = text.encode_utf16().collect();
        [words(&[units.len() as u16, 0]), words(&units)].concat()
    };
    let mut sheet = [record(129, &[]), record(148, &[0; 16]), record(145, &[])].concat();
    for (row, cells) in (0..).zip(rows) {
        sheet.extend(record(0, &words(&[row, 0])));
        for (column, cell) in (0..).zip(cells) {
            sheet.extend(match stored(cell) {
                Ok((number, style)) => {
                    record(5, &[&words(&[column, 0, style, 0])[..], &number.to_le_bytes()].concat())
                }
                Err(text) => record(6, &[words(&[column, 0, 0, 0]), string(text)].concat()),
            });
        }
    }
    sheet.extend([record(146, &[]), record(130, &[])].concat());
    let styles = [
        record(615, &words(&[1, 0])),
        record(44, &[words(&[164]), string("0.0%")].concat()),
        record(617, &words(&[3, 0])),
        FORMATS.map(|id| record(47, &words(&[0, id]))).concat(),
    ];
    let workbook = [
        record(156, &[vec![0; 8], string("a"), string("S")].concat()),
        record(144, &[]),
        record(157, &[]),
        record(132, &[]),
    ];
    let links = r#"<Relationships><Relationship Id="a" Target="worksheets/sheet1.bin"/></Relationships>"#;
    zipped(&[
        ("xl/_rels/workbook.bin.rels", links.into()),
        ("xl/workbook.bin", workbook.concat()),
        ("xl/styles.bin", styles.concat()),
        ("xl/worksheets/sheet1.bin", sheet),
    ])
}
