//! Ranking by TOPSIS: the best object is near an ideal one, and far from the worst that could be.

use fuzzy_core::TSpherical;
use ndarray::Array2;

use crate::firmness::{Draws, TIE, closeness};
use crate::{Measure, Result, Similarity, Table};

/// The best and the worst object that a ranking measures from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Ideal {
    /// (1, 0, 0) and (0, 0, 1) on every attribute. An object's score then depends on no other.
    #[default]
    Fixed,
    /// The union and the intersection of each attribute's ratings. Adding an object can then change
    /// the order of others.
    Data,
}

/// An object's place in a ranking.
///
/// To show how firm it is, the ranking is repeated for 1,000 seeded draws of the weights, in which
/// each is multiplied by a factor between ½ and 1½.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Place {
    /// The row of the object.
    pub object: usize,
    /// From 1. Objects whose scores agree to 12 decimal places share a rank, as in 1, 2, 2, 4.
    pub rank: usize,
    /// D(worst) / (D(worst) + D(best)), where D is 1 − S. It lies in [0, 1].
    pub score: f64,
    /// The share of the draws in which the object comes first. Objects that tie split that draw.
    pub first: f64,
    /// The share of the draws in which it beats the object of the next place. The last has none.
    pub ahead_of_next: Option<f64>,
}

impl Similarity<'_> {
    /// Ranks the objects by TOPSIS: the best first, and those that tie in the table's order.
    ///
    /// More is better on every attribute, so apply [`Table::with_costs`] first. Under TS1 with fixed
    /// ideals, a score never falls as a truth rises or a falsity falls. The draws of the weights take
    /// a custom measure to be a weighted mean over the attributes.
    ///
    /// ```
    /// use ndarray::array;
    /// use simclust::{Ideal, Ratings, Similarity};
    ///
    /// // Made-up flats: their rent, which is a cost, and their area.
    /// let flats = array![[900.0, 50.0], [600.0, 70.0], [1200.0, 80.0]];
    /// let table = Ratings::from_numbers(flats.view())?.table.with_costs(&[0])?;
    /// let ranking = Similarity::default().rank(&table, Ideal::Fixed)?;
    /// assert_eq!(ranking[0].object, 1);
    /// assert!(ranking[0].first > 0.9);
    /// # Ok::<(), simclust::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only the [common errors](Self#errors).
    pub fn rank(&self, table: &Table, ideal: Ideal) -> Result<Vec<Place>> {
        let (count, weights) = (table.object_count(), self.relative_weights(table)?);
        let ideals = ideals(table, ideal)?;
        let distances = self.distances_to(table, &ideals)?;
        let scores: Vec<f64> = distances.into_iter().map(closeness).collect();

        let mut order: Vec<usize> = (0..count).collect();
        order.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let mut ranks = Vec::with_capacity(count);
        for tied in order.chunk_by_mut(|&a, &b| scores[a] - scores[b] <= TIE) {
            tied.sort_unstable();
            ranks.resize(ranks.len() + tied.len(), ranks.len() + 1);
        }

        let has_root = self.built_in() == Some(Measure::Euclidean);
        let (unweighted, mut terms) = (
            self.clone().weights([1.0]),
            Array2::default((count, weights.len())),
        );
        for (attribute, mut terms) in terms.columns_mut().into_iter().enumerate() {
            let distances =
                unweighted.distances_to(&table.column(attribute), &ideals.column(attribute))?;
            for (term, distances) in terms.iter_mut().zip(distances) {
                *term = distances.map(|d| if has_root { d * d } else { d });
            }
        }
        let draws = Draws::new(&weights, terms, &order, has_root, self.level);
        let shares = draws.shares(&order, self.progress)?;

        let places = order.iter().zip(ranks).zip(shares).enumerate();
        let places = places.map(|(index, ((&object, rank), shares))| Place {
            object,
            rank,
            score: scores[object],
            first: shares.first,
            ahead_of_next: (index + 1 < count).then_some(shares.ahead_of_next),
        });
        Ok(places.collect())
    }

    /// Each object's distances to the two `ideals`.
    fn distances_to(&self, table: &Table, ideals: &Table) -> Result<Vec<[f64; 2]>> {
        let (count, both) = (table.object_count(), table.followed_by(ideals));
        let pairs = self.pairs(&both)?;
        let (mut best, mut worst) = (vec![0.0; count], vec![0.0; count]);
        pairs.fill(count, 0, &mut best)?;
        pairs.fill(count + 1, 0, &mut worst)?;
        let similarities = best.into_iter().zip(worst);
        Ok(similarities
            .map(|(best, worst)| [1.0 - best, 1.0 - worst])
            .collect())
    }
}

/// A table of the best object and the worst.
fn ideals(table: &Table, ideal: Ideal) -> Result<Table> {
    let best = TSpherical::new(1.0, 0.0, 0.0, table.power())?;
    let shape = (2, table.attribute_count());
    Table::build(shape, Some(table.power()), |row, attribute| {
        let fixed = [best, best.complement()][row];
        let cells = table.objects().map(|object| object[attribute]);
        let cell = match ideal {
            Ideal::Fixed => None,
            Ideal::Data => cells.reduce([TSpherical::union, TSpherical::intersection][row]),
        };
        Ok(cell.unwrap_or(fixed).grades())
    })
}
