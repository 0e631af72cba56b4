//! The FIMI format of itemset mining, with the additions of SPMF.

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

use super::{Context, lines, unexpected};
use crate::Result;

impl Context {
    /// Reads the FIMI format: a line for each object, with the ids of its attributes.
    ///
    /// The attributes are the ids that occur, in increasing order and named by their ids. Ids may
    /// start anywhere, leave gaps and repeat. A blank line is an object without attributes, but
    /// blank lines at the end are none, unless they hold a tab. Objects are numbered from 1.
    ///
    /// As in SPMF, lines that start with `@`, `#` or `%` are no objects, and neither is any blank
    /// line of a text that has them. A line such as `@ITEM=7=tea` names an attribute.
    ///
    /// ```
    /// let context = fca::Context::from_fimi("7 1\n4000000000 7\n")?;
    /// assert_eq!(context.attributes(), ["1", "7", "4000000000"]);
    /// let context = fca::Context::from_fimi("@ITEM=7=tea\n7 1\n")?;
    /// assert_eq!(context.attributes(), ["1", "tea"]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Line`](crate::Error::Line) for a word that is no whole number.
    pub fn from_fimi(text: &str) -> Result<Self> {
        // Ids are numbered as they first occur, so that a large id costs nothing.
        let mut numbers = FxHashMap::<u64, u32>::default();
        let (mut items, mut starts) = (Vec::new(), vec![0]);
        let (mut names, mut is_spmf) = (FxHashMap::default(), false);
        for (line, row) in lines(text.trim_end_matches([' ', '\n', '\r'])) {
            let id = |word: &str| {
                word.parse::<u64>()
                    .map_err(|_| unexpected(line, "an id such as 0 or 12", word))
            };
            if row.starts_with(['@', '#', '%']) {
                is_spmf = true;
                if let Some((word, name)) = row
                    .strip_prefix("@ITEM=")
                    .and_then(|item| item.split_once('='))
                {
                    names.insert(id(word)?, name.trim());
                }
                continue;
            }
            for word in row.split_ascii_whitespace() {
                let next = numbers.len() as u32;
                items.push(*numbers.entry(id(word)?).or_insert(next));
            }
            starts.push(items.len());
        }
        if is_spmf {
            starts.dedup();
        }
        let mut ids: Vec<(u64, u32)> = numbers.into_iter().collect();
        ids.sort_unstable();
        let mut attributes = vec![0; ids.len()];
        for (attribute, &(_, number)) in ids.iter().enumerate() {
            attributes[number as usize] = attribute;
        }
        let rows = starts.windows(2).map(|row| {
            items[row[0]..row[1]]
                .iter()
                .map(|&number| attributes[number as usize])
        });
        let name = |(id, _): &(u64, u32)| {
            names
                .get(id)
                .map_or_else(|| id.to_string(), |&name| name.to_owned())
        };
        Self::from_rows(ids.len(), rows)?.with_attributes(ids.iter().map(name))
    }

    /// Writes the FIMI format, which has no names and drops attributes that no object has.
    ///
    /// If the attributes' names are increasing ids, as after [`from_fimi`](Self::from_fimi), those
    /// are written. Otherwise the attributes are numbered from 1.
    pub fn to_fimi(&self) -> String {
        self.fimi().to_string()
    }

    /// The text of [`to_fimi`](Self::to_fimi), made line by line as it is written.
    pub fn fimi(&self) -> impl Display {
        Fimi(self)
    }
}

struct Fimi<'a>(&'a Context);

impl Display for Fimi<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let context = self.0;
        let given: Option<Vec<u64>> = context
            .attributes()
            .iter()
            .map(|name| name.parse().ok())
            .collect();
        let ids = given
            .filter(|ids| ids.is_sorted_by(|a, b| a < b))
            .unwrap_or_else(|| (1..=context.attribute_count() as u64).collect());
        let words: Vec<String> = ids.iter().map(|id| format!(" {id}")).collect();
        let mut line = String::new();
        for (object, row) in context.rows().enumerate() {
            line.clear();
            row.for_each(|attribute| line += &words[attribute]);
            // Without a tab, a blank last line would be no object.
            let blank = if object + 1 == context.object_count() {
                "\t"
            } else {
                ""
            };
            writeln!(f, "{}", line.get(1..).unwrap_or(blank))?;
        }
        Ok(())
    }
}
