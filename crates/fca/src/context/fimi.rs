//! The FIMI format of itemset mining.

use rustc_hash::FxHashMap;

use super::{Context, lines, unexpected};
use crate::Result;

impl Context {
    /// Reads the FIMI format: a line for each object, with the ids of its attributes.
    ///
    /// The attributes are the ids that occur, in increasing order and named by their ids. Ids may
    /// start anywhere, leave gaps and repeat. An empty line is an object without attributes, so
    /// objects are named by their line numbers.
    ///
    /// ```
    /// let context = fca::Context::from_fimi("7 1\n4000000000 7\n")?;
    /// assert_eq!(context.attributes(), ["1", "7", "4000000000"]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Line`](crate::Error::Line) for a word that is no whole number.
    pub fn from_fimi(text: &str) -> Result<Self> {
        // Ids are numbered as they first occur, so that a large id costs nothing.
        let mut numbers = FxHashMap::<u64, u32>::default();
        let (mut items, mut starts) = (Vec::new(), vec![0]);
        for (line, row) in lines(text) {
            for word in row.split_ascii_whitespace() {
                let id = word
                    .parse()
                    .map_err(|_| unexpected(line, "an id such as 0 or 12", word))?;
                let next = numbers.len() as u32;
                items.push(*numbers.entry(id).or_insert(next));
            }
            starts.push(items.len());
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
        Self::from_rows(ids.len(), rows)?.with_attributes(ids.iter().map(|(id, _)| id.to_string()))
    }

    /// Writes the FIMI format, which has no names and drops attributes that no object has.
    ///
    /// If the attributes' names are increasing ids, as after [`from_fimi`](Self::from_fimi), those
    /// are written. Otherwise the attributes are numbered from 1.
    pub fn to_fimi(&self) -> String {
        let given: Option<Vec<u64>> = self
            .attributes()
            .iter()
            .map(|name| name.parse().ok())
            .collect();
        let ids = given
            .filter(|ids| ids.is_sorted_by(|a, b| a < b))
            .unwrap_or_else(|| (1..=self.attribute_count() as u64).collect());
        let ids: Vec<String> = ids.iter().map(u64::to_string).collect();
        let line = |row: super::Indices| {
            row.map(|attribute| ids[attribute].as_str())
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        self.rows().map(line).collect()
    }
}
