//! A label, broken into lines that can be measured.

use std::borrow::Cow;

use super::label::{Label, Labels};

pub(super) const FONT_SIZE: f64 = 12.0;
pub(super) const LINE_HEIGHT: f64 = 14.0;

/// A list longer than this ends in a count of what is left out.
const MOST_LINES: usize = 40;

/// The lines of text at one node.
#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub(super) attributes: Paragraph,
    pub(super) objects: Paragraph,
}

impl Caption {
    pub(super) fn new(label: &Label<'_>, labels: Labels) -> Self {
        let width = match labels {
            Labels::Reduced => 110.0,
            Labels::Full => 170.0,
        };
        Self {
            attributes: Paragraph::new(&label.attributes, width),
            objects: Paragraph::new(&label.objects, width),
        }
    }

    pub(super) fn width(&self) -> f64 {
        self.attributes.width().max(self.objects.width())
    }
}

/// Lines of text, centred on one another.
#[derive(Clone, Debug)]
pub(super) struct Paragraph {
    pub(super) lines: Vec<String>,
}

impl Paragraph {
    /// Fills lines up to `width`. An entry is never split, so a long one has a wider line to itself.
    fn new(entries: &[(usize, Cow<'_, str>)], width: f64) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for (index, (_, entry)) in entries.iter().enumerate() {
            // XML and TeX cannot hold control characters.
            let mut entry = entry.replace(
                |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
                " ",
            );
            if index + 1 < entries.len() {
                entry.push(',');
            }
            let is_full = lines.len() == MOST_LINES;
            match lines.last_mut() {
                Some(line) if text_width(line) + text_width(&entry) < width => {
                    *line += &format!(" {entry}");
                }
                _ if is_full => {
                    lines.push(format!("and {} more", entries.len() - index));
                    break;
                }
                _ => lines.push(entry),
            }
        }
        Self { lines }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn width(&self) -> f64 {
        self.lines
            .iter()
            .map(|line| text_width(line))
            .fold(0.0, f64::max)
    }

    pub(super) fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT
    }
}

/// At least the width in Helvetica or Arial. The viewer chooses the font, so it cannot be exact.
fn text_width(text: &str) -> f64 {
    let ems = |character| match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '/' | '\'' | '!'
        | '|' => 0.3,
        'r' | '(' | ')' | '[' | ']' | '-' => 0.35,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' | '\u{1100}'.. => 1.0,
        'a'..='z' | '0'..='9' => 0.57,
        _ => 0.78,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}
