//! Cuts text into sentences and words, and matches words against patterns.
//!
//! In a pattern, `a|b` is either word and `a?` may be missing. `*` is any words, as few as will do, and `$` the end.
//! `~` is the same as `*`, but takes only words that describe: no figure, condition or "if". `@` is the monster itself. These
//! take a word and keep it: `#` a number, `D` dice or a number, `T` a damage type, `A` an ability score and `C` a condition.

pub(super) const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
pub(super) const DAMAGE_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];
pub(super) const CONDITIONS: [&str; 10] = [
    "blinded",
    "charmed",
    "frightened",
    "incapacitated",
    "paralyzed",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];
const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// Besides figures and conditions, these show that a sentence holds a rule.
const RULE_WORDS: &str = "if unless when while until only must can can't saving save attack attacks damage advantage disadvantage grappled";
/// Patterns backtrack, so a longer sentence is not tried.
const MAX_WORDS: usize = 120;

/// A sentence as it was written, and as patterns see it.
#[derive(Clone, Debug)]
pub(super) struct Sentence {
    pub(super) written: String,
    pub(super) words: Vec<String>,
}

impl Sentence {
    /// What the pattern keeps, at the first place where it matches.
    pub(super) fn find(&self, pattern: &str) -> Option<Kept<'_>> {
        (0..self.words.len()).find_map(|start| matches(pattern, &self.words[start..])).map(|(_, kept)| kept)
    }

    pub(super) fn has(&self, pattern: &str) -> bool {
        self.find(pattern).is_some()
    }
}

/// `own` are the words by which the text may refer to the monster.
pub(super) fn sentences(text: &str, own: &[String]) -> Vec<Sentence> {
    let (mut all, mut written) = (Vec::new(), String::new());
    let mut pieces = text.split_whitespace().peekable();
    while let Some(piece) = pieces.next() {
        let is_feet = piece.ends_with("ft.") || (piece == "." && written.ends_with("ft "));
        written.extend([piece, " "]);
        if (piece.ends_with('.') && !is_feet) || pieces.peek().is_none() {
            let words = with_self(words(&written), own);
            let words = if words.len() > MAX_WORDS { vec!["…".into()] } else { words };
            all.push(Sentence { written: std::mem::take(&mut written).trim_end().into(), words });
        }
    }
    all
}

/// In lower case and without punctuation. `7 (2d6 + 3)` becomes the one word `2d6+3`.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('’', "'").replace(['−', '–', '—'], "-").replace("'s ", " ");
    let mut words = Vec::<String>::new();
    let mut rest = text.as_str();
    while let Some(start) = rest.find(|it: char| it.is_alphanumeric() || it == '(') {
        let is_negative = rest[..start].ends_with(" -");
        rest = &rest[start..];
        if let Some(inner) = rest.strip_prefix('(') {
            let end = inner.char_indices().take(24).find(|&(_, it)| it == ')').map(|(at, _)| at);
            rest = inner;
            if let Some((dice, end)) = end.and_then(|end| Some((dice(&inner[..end])?, end))) {
                words.pop_if(|average| average.parse::<u32>().is_ok());
                words.push(dice);
                rest = &inner[end..];
            }
            continue;
        }
        let (word, after) =
            rest.split_at(rest.find(|it: char| !it.is_alphanumeric() && it != '\'').unwrap_or(rest.len()));
        rest = after;
        match word.strip_suffix("ft") {
            Some(number) if number.bytes().all(|it| it.is_ascii_digit()) => {
                words.extend((!number.is_empty()).then(|| number.into()));
                words.push("feet".into());
            }
            _ if word == "foot" => words.push("feet".into()),
            _ if is_negative && word.parse::<u32>().is_ok() => words.push(format!("-{word}")),
            _ => {
                let word = mend_digits(word).unwrap_or_else(|| word.into());
                let (bonus, after) =
                    bonus(rest).filter(|_| dice(&word).is_some()).unwrap_or((String::new(), rest));
                words.push(word + &bonus);
                rest = after;
            }
        }
    }
    words
}

/// Splits such as ` + 3` off the start of a text.
fn bonus(text: &str) -> Option<(String, &str)> {
    let signed = text.trim_start();
    let digits = signed.strip_prefix(['+', '-'])?.trim_start();
    let (number, rest) =
        digits.split_at(digits.find(|it: char| !it.is_alphanumeric()).unwrap_or(digits.len()));
    Some((format!("{}{}", &signed[..1], number.parse::<u16>().ok()?), rest))
}

/// Scanned books have letters for some digits, as in `l3` and `3d1O`.
fn mend_digits(word: &str) -> Option<String> {
    let is_number = word.contains(|it: char| it.is_ascii_digit())
        && word.chars().all(|it| it.is_ascii_digit() || "dlos+-".contains(it));
    is_number.then(|| word.replace('l', "1").replace('o', "0").replace('s', "5"))
}

/// Such as `2d6+3`, if that is all that the text holds.
pub(super) fn dice(text: &str) -> Option<String> {
    let dice = mend_digits(&text.to_lowercase().split_whitespace().collect::<String>())?;
    (dice.contains('d') && average(&dice).is_some()).then_some(dice)
}

/// Of dice or a number.
pub(super) fn average(amount: &str) -> Option<f64> {
    let number = |text: &str| text.parse::<u16>().ok().filter(|&it| it <= 1_000).map(f64::from);
    let Some((count, rest)) = amount.split_once('d') else { return number(amount) };
    let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let bonus = if bonus.is_empty() { 0 } else { bonus.parse::<i16>().ok()? };
    let (count, sides) = (number(count).filter(|&it| it > 0.0)?, number(sides).filter(|&it| it > 0.0)?);
    Some(count * (sides + 1.0) / 2.0 + f64::from(bonus))
}

pub(super) fn number(word: &str) -> Option<i32> {
    let spelt = || NUMBERS.iter().position(|it| *it == word).map(|index| index as i32 + 1);
    word.parse::<i16>().ok().map(i32::from).or_else(spelt)
}

/// Puts `@` for such as "the red dragon". A word of `own` also stands for its ending, as androsphinx does for sphinx.
fn with_self(words: Vec<String>, own: &[String]) -> Vec<String> {
    let mut result = Vec::<String>::new();
    for word in words {
        let is_own = own.iter().any(|it| *it == word || (word.len() > 3 && it.ends_with(&word)));
        match result.last_mut() {
            Some(last) if is_own && matches!(last.as_str(), "the" | "this" | "@") => *last = "@".into(),
            _ => result.push(word),
        }
    }
    result
}

/// The words that a pattern keeps, in its order.
#[derive(Clone, Debug, Default)]
pub(super) struct Kept<'w>(Vec<&'w str>);

impl<'w> Kept<'w> {
    pub(super) fn word(&self, index: usize) -> &'w str {
        self.0.get(index).copied().unwrap_or_default()
    }

    pub(super) fn number(&self, index: usize) -> i32 {
        number(self.word(index)).unwrap_or(0)
    }

    /// The same text from one of the lists above.
    pub(super) fn among(&self, index: usize, list: &[&'static str]) -> &'static str {
        list.iter().copied().find(|it| *it == self.word(index)).unwrap_or_default()
    }
}

/// How many of the first words match the pattern, and what it keeps.
pub(super) fn matches<'w>(pattern: &str, words: &'w [String]) -> Option<(usize, Kept<'w>)> {
    let mut kept = Kept::default();
    rest_after(pattern, words, &mut kept).map(|left| (words.len() - left, kept))
}

fn rest_after<'w>(pattern: &str, words: &'w [String], kept: &mut Kept<'w>) -> Option<usize> {
    let (part, later) = pattern.split_once(' ').unwrap_or((pattern, ""));
    match part {
        "" => return Some(words.len()),
        "$" => return words.is_empty().then_some(0),
        "*" => return (0..=words.len()).find_map(|skipped| rest_after(later, &words[skipped..], kept)),
        "~" => {
            let most = words.iter().take_while(|word| describes(word)).count();
            return (0..=most).find_map(|skipped| rest_after(later, &words[skipped..], kept));
        }
        _ => {}
    }
    let (choices, is_optional) = part.strip_suffix('?').map_or((part, false), |choices| (choices, true));
    if let Some((word, after)) = words.split_first() {
        let (word, before) = (word.as_str(), kept.0.len());
        let is_kept = match choices {
            "#" => number(word).is_some(),
            "D" => average(word).is_some(),
            "T" => DAMAGE_TYPES.contains(&word),
            "A" => ABILITIES.contains(&word),
            "C" => CONDITIONS.contains(&word),
            _ => false,
        };
        if is_kept || choices.split('|').any(|choice| choice == word) {
            kept.0.extend(is_kept.then_some(word));
            if let found @ Some(_) = rest_after(later, after, kept) {
                return found;
            }
            kept.0.truncate(before);
        }
    }
    if is_optional { rest_after(later, words, kept) } else { None }
}

fn describes(word: &str) -> bool {
    !word.contains(|it: char| it.is_ascii_digit() || it == '…')
        && !CONDITIONS.contains(&word)
        && RULE_WORDS.split(' ').all(|rule| rule != word)
}

pub(super) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
