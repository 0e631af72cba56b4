//! Burmeister's `.cxt` format.

use std::fmt::{self, Display};

use super::sets::Sets;
use super::{Context, check_side, lines, unexpected};
use crate::{Error, Result};

type Line<'a> = (usize, &'a str);

impl Context {
    /// Reads Burmeister's format: `B`, the context's name, the two counts, a blank line, the names
    /// of the objects and of the attributes, and a row of `X` and `.` for each object.
    ///
    /// The name line and the blank line may be missing, crosses may be `x`, and names are trimmed.
    ///
    /// ```
    /// let context = fca::Context::from_cxt("B\n\n2\n2\n\nduck\nowl\nswims\nflies\nXX\n.X\n")?;
    /// assert_eq!(context.attributes(), ["swims", "flies"]);
    /// assert!(!context.has(1, 0));
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Line`], [`Error::Cross`], [`Error::Width`] or [`Error::Truncated`], each with the
    /// line at which the text leaves the format.
    pub fn from_cxt(text: &str) -> Result<Self> {
        let lines: Vec<Line> = lines(text)
            .map(|(number, line)| (number, line.trim()))
            .collect();
        let end = lines.len();
        let lines = &lines[lines.iter().take_while(|line| line.1.is_empty()).count()..];
        match lines.first().copied().unwrap_or((1, "")) {
            (_, "B" | "b") => {}
            (line, found) => return Err(unexpected(line, "`B`, which starts a .cxt file", found)),
        }
        // A name may be a number, so the name line is known to be missing only if that reads well.
        let is_count = |index: usize| {
            lines
                .get(index)
                .is_some_and(|line| line.1.parse::<usize>().is_ok())
        };
        let named = || read(lines.get(2..).unwrap_or_default(), end);
        match (is_count(1), is_count(3)) {
            (false, _) => named(),
            (true, false) => read(&lines[1..], end),
            (true, true) => named().or_else(|error| read(&lines[1..], end).map_err(|_| error)),
        }
    }

    /// Writes Burmeister's format.
    ///
    /// # Errors
    /// [`Error::LineBreak`] if a name holds a line break.
    pub fn to_cxt(&self) -> Result<String> {
        Ok(self.cxt()?.to_string())
    }

    /// The text of [`to_cxt`](Self::to_cxt), made line by line as it is written.
    ///
    /// # Errors
    /// [`Error::LineBreak`] if a name holds a line break.
    pub fn cxt(&self) -> Result<impl Display> {
        let mut names = self.objects().iter().chain(self.attributes());
        match names.find(|name| name.contains(['\n', '\r'])) {
            Some(name) => Err(Error::LineBreak { name: name.clone() }),
            None => Ok(Cxt(self)),
        }
    }
}

struct Cxt<'a>(&'a Context);

impl Display for Cxt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (objects, attributes) = (self.0.objects(), self.0.attributes());
        write!(f, "B\n\n{}\n{}\n\n", objects.len(), attributes.len())?;
        for name in objects.iter().chain(attributes) {
            writeln!(f, "{name}")?;
        }
        let mut cells = vec![0; attributes.len()];
        for row in self.0.rows() {
            cells.fill(b'.');
            row.for_each(|attribute| cells[attribute] = b'X');
            writeln!(f, "{}", str::from_utf8(&cells).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

/// Reads from the counts onwards. `end` is the number of the text's last line.
fn read(lines: &[Line], end: usize) -> Result<Context> {
    let mut lines = lines.iter();
    let mut count = |expected| {
        let (line, text) = lines
            .find(|line| !line.1.is_empty())
            .copied()
            .unwrap_or((end, ""));
        text.parse::<usize>()
            .map_err(|_| unexpected(line, expected, text))
    };
    let object_count = count("the number of objects")?;
    let attribute_count = count("the number of attributes")?;
    let body = lines.as_slice();

    // A blank line is a name only if the lines would not add up without it.
    let row_count = if attribute_count == 0 {
        0
    } else {
        object_count
    };
    let needed = object_count
        .saturating_add(attribute_count)
        .saturating_add(row_count);
    let filled: Vec<Line> = body
        .iter()
        .copied()
        .filter(|line| !line.1.is_empty())
        .collect();
    let last = body
        .iter()
        .rposition(|line| !line.1.is_empty())
        .map_or(0, |last| last + 1);
    let after_blank = usize::from(body.first().is_some_and(|line| line.1.is_empty()));
    let body = match filled.len() {
        found if found >= needed => &filled[..],
        _ if row_count > 0 && last == needed && after_blank == 0 => &body[..last],
        _ => {
            &body[after_blank..if row_count > 0 {
                last.max(after_blank)
            } else {
                body.len()
            }]
        }
    };

    let (objects, body) = take(body, object_count, "object names", end)?;
    let (attributes, body) = take(body, attribute_count, "attribute names", end)?;
    check_side("objects", object_count)?;
    check_side("attributes", attribute_count)?;
    let mut sets = Sets::new(attribute_count);
    for &line in body.iter().take(row_count) {
        check_row(line, attribute_count)?;
        let cells = line.1.bytes().enumerate();
        sets.push(cells.filter_map(|(index, cell)| (cell != b'.').then_some(index)));
    }
    let (_, rest) = take(body, row_count, "rows", end)?;
    (row_count..object_count).for_each(|_| sets.push([]));
    if let Some(&(line, found)) = rest.iter().find(|line| !line.1.is_empty()) {
        return Err(unexpected(line, "nothing after the last row", found));
    }
    Context::from_sets(sets)
        .with_objects(objects.iter().map(|line| line.1))?
        .with_attributes(attributes.iter().map(|line| line.1))
}

/// Splits off the next `expected` lines.
fn take<'a>(
    lines: &'a [Line<'a>],
    expected: usize,
    name: &'static str,
    end: usize,
) -> Result<(&'a [Line<'a>], &'a [Line<'a>])> {
    lines.split_at_checked(expected).ok_or(Error::Truncated {
        line: end,
        name,
        expected,
        found: lines.len(),
    })
}

fn check_row((line, row): Line, expected: usize) -> Result<()> {
    let is_stray = |cell: char| !matches!(cell, 'X' | 'x' | '.');
    // The first test has no early exit, so it runs on vectors.
    if row
        .bytes()
        .fold(false, |any, cell| any | is_stray(cell.into()))
        && let Some((character, found)) = (1..).zip(row.chars()).find(|cell| is_stray(cell.1))
    {
        return Err(Error::Cross {
            line,
            character,
            found,
        });
    }
    match row.len() {
        found if found == expected => Ok(()),
        found => Err(Error::Width {
            line,
            expected,
            found,
        }),
    }
}
