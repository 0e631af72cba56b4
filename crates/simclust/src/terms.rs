use fuzzy_core::Neutrosophic;
use rustc_hash::FxHashMap;

use crate::{Error, Result, Table};

/// The words of a rating scale, each with its grades. Letter case and spacing play no part.
///
/// ```
/// use simclust::{Neutrosophic, Terms};
///
/// let terms = Terms::even(["low", "high"])?;
/// assert_eq!(terms.grades("High"), Some(Neutrosophic::new(0.75, 0.0, 0.25)?));
/// assert_eq!(terms.grades("superb"), None);
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    names: Vec<String>,
    by_key: FxHashMap<String, Neutrosophic>,
}

impl Terms {
    /// A scale of evenly spaced words, from the lowest to the highest. Term k of K, counted from 0,
    /// is (t, 0, 1 − t) with t = (k + ½)/K.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn even(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let middle = |k: usize| (k as f64 + 0.5) / names.len() as f64;
        let grades = (0..names.len()).zip((0..names.len()).rev());
        let grades =
            grades.map(|(k, opposite)| Neutrosophic::new(middle(k), 0.0, middle(opposite)));
        let grades: Vec<_> = grades.collect::<Result<_, _>>()?;
        Self::new(names.into_iter().zip(grades))
    }

    /// A scale whose words have given grades, such as a published one.
    ///
    /// # Errors
    ///
    /// [`Error::Term`] for a word that is blank or repeated, and [`Error::FewTerms`] for fewer than
    /// two.
    pub fn new(terms: impl IntoIterator<Item = (impl Into<String>, Neutrosophic)>) -> Result<Self> {
        let (mut names, mut by_key) = (Vec::new(), FxHashMap::default());
        for (index, (name, grades)) in terms.into_iter().enumerate() {
            let name = name.into().trim().to_owned();
            if name.is_empty() || by_key.insert(key(&name), grades).is_some() {
                return Err(Error::Term { index, name });
            }
            names.push(name);
        }
        if names.len() < 2 {
            return Err(Error::FewTerms);
        }
        Ok(Self { names, by_key })
    }

    /// The power at which to convert these words, so that it does not depend on which of them a table
    /// happens to use. That is the `given` one, or 2 if the scale needs it. None leaves it to the table.
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] or [`Error::PowerNeeded`], whose row is the term that does not fit.
    pub fn power(&self, given: Option<u32>) -> Result<Option<u32>> {
        let grades = |term: usize, _| Ok(self.by_key[&key(&self.names[term])]);
        let needed = Table::build((self.names.len(), 1), given, grades)?.power();
        Ok(given.or((needed > 1).then_some(needed)))
    }

    /// The words, in the order in which they were given.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The grades of a word, if it is on the scale.
    pub fn grades(&self, word: &str) -> Option<Neutrosophic> {
        let grades = self.by_key.get(word);
        grades.or_else(|| self.by_key.get(&key(word))).copied()
    }
}

fn key(word: &str) -> String {
    let parts: Vec<&str> = word.split_whitespace().collect();
    parts.join(" ").to_lowercase()
}
