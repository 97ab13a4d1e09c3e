//! Lines that the player types.

use rpg_core::front::printable;
use std::io::{self, BufRead, Read};

const MAX_LINE: usize = 4096;
const ECHO_OF_A_LONG_LINE: usize = 40;

#[derive(Debug, PartialEq)]
pub(crate) struct Typed {
    /// Without its outer spaces. `None` if the line is too long or not UTF-8.
    pub(crate) answer: Option<String>,
    /// Safe to print.
    pub(crate) echo: String,
}

/// Reads one line in bounded memory, or gives `None` at the end of input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Typed>> {
    let mut bytes = Vec::new();
    if input.take((MAX_LINE + "\r\n".len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.len() > MAX_LINE {
        if !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let echo = printable(&String::from_utf8_lossy(&line[..ECHO_OF_A_LONG_LINE])) + "...";
        return Ok(Some(Typed { answer: None, echo }));
    }
    // Windows puts a byte-order mark before piped input.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let answer = std::str::from_utf8(line).ok().map(|text| text.trim().to_owned());
    Ok(Some(Typed { answer, echo: printable(&String::from_utf8_lossy(line)) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(mut bytes: &[u8]) -> Vec<Option<String>> {
        std::iter::from_fn(|| read_line(&mut bytes).expect("memory reads"))
            .map(|typed| typed.answer)
            .collect()
    }

    #[test]
    fn marks_line_ends_and_outer_spaces_are_dropped() {
        assert_eq!(
            answers(b"\xef\xbb\xbf a \r\n\nb"),
            [Some("a".into()), Some(String::new()), Some("b".into())]
        );
    }

    #[test]
    fn a_line_past_the_limit_is_one_bad_answer() {
        let longest = "x".repeat(MAX_LINE);
        for end in ["\n", "\r\n"] {
            for excess in [1, 2, 3, 10_000] {
                let input = format!("{longest}{end}{longest}{}{end}next{end}", "y".repeat(excess));
                assert_eq!(answers(input.as_bytes()), [Some(longest.clone()), None, Some("next".into())]);
            }
        }
    }

    #[test]
    fn other_bytes_are_a_bad_answer_with_a_safe_echo() {
        let typed = read_line(&mut &b"\xff\x1b[2J\n"[..]).unwrap();
        assert_eq!(typed, Some(Typed { answer: None, echo: "\u{fffd}\\u{1b}[2J".into() }));
    }
}
