//! Text, broken into lines that can be measured.

pub(super) const FONT_SIZE: f64 = 12.0;
pub(super) const LINE_HEIGHT: f64 = 14.0;
/// A name stays on one line up to this width, which is about 80 letters.
const WIDEST_NAME: f64 = 500.0;

/// Lines of text.
#[derive(Clone, Debug, Default)]
pub(super) struct Paragraph {
    pub(super) lines: Vec<String>,
}

impl Paragraph {
    /// Names with commas between them, in lines of `width`. A long name has a wider line to itself.
    /// After `most_lines`, a last line counts the names that are left out.
    pub(super) fn list(names: &[&str], width: f64, most_lines: usize) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let left = names.len() - index;
            let name = format!("{name}{}", if left > 1 { "," } else { "" });
            let is_full = lines.len() >= most_lines;
            match lines.last_mut() {
                Some(line) if text_width(line) + text_width(&name) < width => {
                    *line += &format!(" {name}");
                }
                _ if is_full && left > 1 => {
                    lines.push(format!("and {left} more"));
                    break;
                }
                _ => {
                    let mut own = Self::prose(&name, WIDEST_NAME).lines;
                    if own.len() > most_lines {
                        own.truncate(most_lines);
                        own[most_lines - 1].push('…');
                    }
                    lines.append(&mut own);
                }
            }
        }
        Self { lines }
    }

    /// Breaks `text` at spaces into lines of `width`, and inside a word that is wider.
    pub(super) fn prose(text: &str, width: f64) -> Self {
        let (mut lines, mut rest) = (Vec::new(), text);
        loop {
            let mut filled = 0.0;
            let overflow = rest.char_indices().find(|&(_, character)| {
                filled += character_width(character);
                filled > width
            });
            let Some((end, _)) = overflow else {
                lines.push(rest.to_owned());
                return Self { lines };
            };
            let (line, after) = rest.split_at(rest[..end].rfind(' ').map_or(end, |at| at + 1));
            lines.push(line.trim_end().to_owned());
            rest = after;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn width(&self) -> f64 {
        let widths = self.lines.iter().map(|line| text_width(line));
        widths.fold(0.0, f64::max)
    }

    pub(super) fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT
    }

    /// Each line with the height of its baseline, for a paragraph that starts at `top`.
    pub(super) fn baselines(&self, top: f64) -> impl Iterator<Item = (f64, &str)> {
        let baseline = move |index| top + index as f64 * LINE_HEIGHT + FONT_SIZE - 1.0;
        (0..)
            .map(baseline)
            .zip(self.lines.iter().map(String::as_str))
    }
}

/// With a space for each character that XML or TeX cannot hold.
pub(super) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

fn text_width(text: &str) -> f64 {
    text.chars().map(character_width).sum()
}

/// At least the width in Helvetica or Arial. The viewer chooses the font, so it cannot be exact.
fn character_width(character: char) -> f64 {
    let ems = match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '/' | '\'' | '!'
        | '|' => 0.3,
        'r' | '(' | ')' | '[' | ']' | '-' => 0.35,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' | '\u{1100}'.. => 1.0,
        'a'..='z' | '0'..='9' => 0.57,
        _ => 0.78,
    };
    ems * FONT_SIZE
}
