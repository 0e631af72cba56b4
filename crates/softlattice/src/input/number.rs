//! Numbers as people write them: decimal commas, grouped digits and exponents.

/// The character before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// What a text says as a number, before the rest of its file is asked.
#[derive(Debug, PartialEq)]
pub(super) enum Reading {
    /// One number, and the decimal mark that the text shows its file to use, if it does.
    Clear(f64, Option<DecimalMark>),
    /// As in `1,234`: `decimal` if `mark` is the decimal mark, and otherwise `grouped`.
    Ambiguous {
        mark: DecimalMark,
        decimal: f64,
        grouped: f64,
    },
}

pub(super) fn is_number(text: &str) -> bool {
    read(text).is_some()
}

#[inline]
pub(super) fn read(text: &str) -> Option<Reading> {
    match text.parse() {
        Ok(number) if !matches!(text.as_bytes(), [.., b'.', _, _, _]) => Some(Reading::Clear(
            number,
            text.contains('.').then_some(DecimalMark::Point),
        )),
        _ if text.starts_with(|c: char| c.is_ascii_digit() || "+-−.,∞".contains(c)) => {
            read_local(text)
        }
        _ => None,
    }
}

fn read_local(text: &str) -> Option<Reading> {
    use DecimalMark::{Comma, Point};
    let text = text.replace('−', "-").replace('∞', "inf");
    // A spreadsheet shows 0.12 as 12%, and its workbook holds the former.
    let (text, exponent) = text
        .strip_suffix('%')
        .map_or((&*text, ""), |digits| (digits.trim_end(), "e-2"));
    let with_marks = |decimal, grouping| with_marks(text, decimal, grouping, exponent);
    let shown = |mark| text.contains(['.', ',']).then_some(mark);
    Some(match (with_marks('.', ','), with_marks(',', '.')) {
        (Some(a), Some(b)) if a == b => Reading::Clear(a, None),
        (Some(decimal), Some(grouped)) if text.contains('.') => Reading::Ambiguous {
            mark: Point,
            decimal,
            grouped,
        },
        (Some(grouped), Some(decimal)) => Reading::Ambiguous {
            mark: Comma,
            decimal,
            grouped,
        },
        (Some(number), None) => Reading::Clear(number, shown(Point)),
        (None, Some(number)) => Reading::Clear(number, shown(Comma)),
        (None, None) => return None,
    })
}

/// The number, if `decimal` is the decimal mark and any other mark groups the digits in threes.
fn with_marks(text: &str, decimal: char, grouping: char, exponent: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: Vec<&str> = whole
        .split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let first = first.trim_start_matches(['+', '-']);
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let is_triple =
            |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !leads || !rest.iter().all(is_triple) {
            return None;
        }
    }
    let point = if whole.len() < text.len() { "." } else { "" };
    format!("{}{point}{fraction}{exponent}", groups.concat())
        .parse()
        .ok()
}
