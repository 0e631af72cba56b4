//! Numbers as people write them: decimal commas, grouped digits and exponents.

/// The character before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// What a text says as a number, before the rest of its column is asked.
#[derive(Debug, PartialEq)]
pub(super) enum Reading {
    /// One number, and the decimal mark that the text shows its column to use, if it does.
    Clear(f64, Option<DecimalMark>),
    /// As in `1,234`: `decimal` if `mark` is the decimal mark, and otherwise `grouped`.
    Ambiguous {
        mark: DecimalMark,
        decimal: f64,
        grouped: f64,
    },
}

const GROUP_MARKS: [char; 7] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

pub(super) fn is_number(text: &str) -> bool {
    read(text).is_some()
}

#[inline]
pub(super) fn read(text: &str) -> Option<Reading> {
    match text.parse() {
        Ok(number) => Some(reading(number, text, DecimalMark::Point, 1e3)),
        Err(_) if text.starts_with(|c: char| c.is_ascii_digit() || "+-−.,∞".contains(c)) => {
            read_local(text)
        }
        Err(_) => None,
    }
}

/// `text` is `number` if `mark` is its decimal mark. If that mark groups digits instead, the number
/// is a multiple of `1000 / scale`.
#[inline]
fn reading(number: f64, text: &str, mark: DecimalMark, scale: f64) -> Reading {
    let sign = match mark {
        DecimalMark::Point => b'.',
        DecimalMark::Comma => b',',
    };
    match text.as_bytes() {
        [whole @ .., last, b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
            if *last == sign && is_first_group(whole) =>
        {
            let digits = (number * scale + 0.5_f64.copysign(number)) as i64;
            Reading::Ambiguous {
                mark,
                decimal: number,
                grouped: digits as f64 / (scale / 1e3),
            }
        }
        bytes => Reading::Clear(number, bytes.contains(&sign).then_some(mark)),
    }
}

fn is_first_group(text: &[u8]) -> bool {
    let ([b'+' | b'-', digits @ ..] | digits) = text;
    matches!(digits, [b'1'..=b'9', rest @ ..] if rest.len() < 3 && rest.iter().all(u8::is_ascii_digit))
}

fn read_local(text: &str) -> Option<Reading> {
    if !text.is_ascii() && text.contains(['−', '∞']) {
        return read(&text.replace('−', "-").replace('∞', "inf"));
    }
    // A spreadsheet shows 0.12 as 12%, and its workbook holds the former.
    let (text, exponent, scale) = match text.strip_suffix('%') {
        Some(digits) => (digits.trim_end(), "e-2", 1e5),
        None => (text, "", 1e3),
    };
    // The last point or comma is the decimal mark, unless the same sign stands further left too.
    let last = text.rfind(['.', ',']).map(|at| text.split_at(at));
    let (whole, mark, fraction) = match last.map(|(whole, rest)| (whole, rest.split_at(1))) {
        None => (text, DecimalMark::Point, None),
        Some((whole, (".", _))) if whole.contains('.') => (text, DecimalMark::Comma, None),
        Some((whole, (",", _))) if whole.contains(',') => (text, DecimalMark::Point, None),
        Some((whole, (".", fraction))) => (whole, DecimalMark::Point, Some(fraction)),
        Some((whole, (_, fraction))) => (whole, DecimalMark::Comma, Some(fraction)),
    };
    let mut groups = whole.split(GROUP_MARKS);
    let first = groups.next()?;
    let mut plain = String::with_capacity(text.len() + exponent.len());
    plain += first;
    for group in groups {
        let is_triple = group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !(is_triple && is_first_group(first.as_bytes())) {
            return None;
        }
        plain += group;
    }
    plain.extend(fraction.iter().flat_map(|fraction| [".", fraction]));
    let number = (plain + exponent).parse().ok()?;
    Some(match fraction {
        Some(_) => reading(number, text, mark, scale),
        None => Reading::Clear(number, last.map(|_| mark)),
    })
}
