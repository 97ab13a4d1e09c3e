//! Reads a file of bounded size as text, in the encodings that editors and spreadsheets save.

use super::error::{LoadError, Place};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{fs::File, io::Read, path::Path};

const MOST_MIB: u64 = 16;
const MOST_BYTES: u64 = MOST_MIB << 20;

/// The text of a file, with every line ending in `\n`.
pub(super) fn read(path: &Path, note: &mut dyn FnMut(String)) -> Result<String, LoadError> {
    let place = Place::file(path);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| place.error(format!("cannot read the file: {cause}")))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(place.error(format!("the file is larger than the limit of {MOST_MIB} MiB")));
    }
    let text = decode(&bytes, &place, note)?;
    // Some Windows tools end a file with Ctrl-Z, and a second save can add a second byte-order mark.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8], place: &Place, note: &mut dyn FnMut(String)) -> Result<String, LoadError> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (_, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..]) => {
            return Err(place.error("this is a workbook or an archive, not text; save a sheet as CSV"));
        }
        (_, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) => {
            return Err(place.error("the file is in the encoding UTF-32; save it as UTF-8"));
        }
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            note(
                place.say("not UTF-8, so it is read as Windows-1252; if names look wrong, save it as UTF-8"),
            );
            WINDOWS_1252
        }
    };
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    if is_damaged {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().map_or(1, |sound| sound.split('\n').count());
        let problem = format!("the text is not valid {}; save the file again as UTF-8", encoding.name());
        return Err(place.at(line).error(problem));
    }
    Ok(text.into_owned())
}
