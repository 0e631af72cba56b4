use fuzzy_core::Progress;
use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use crate::pairs::{Pairs, ROUNDING, Reordered, checked, fill_triangle};
use crate::{Clustering, Error, Linkage, Result, Tree, silhouette};

/// How many rows are mirrored at a time, so that reading down a column stays in the cache.
const BAND: usize = 32;

/// The similarity of each pair of objects: symmetric, in [0, 1], and 1 on the diagonal.
///
/// It comes from [`Similarity::matrix`](crate::Similarity::matrix), or from elsewhere:
///
/// ```
/// use ndarray::array;
/// use simclust::{Linkage, SimilarityMatrix};
///
/// let ready = array![[1.0, 0.2, 0.9], [0.2, 1.0, 0.4], [0.9, 0.4, 1.0]];
/// let tree = SimilarityMatrix::new(ready.view())?.tree(Linkage::Single)?;
/// assert_eq!(tree.cut_into(2)?.clusters(), [vec![0, 2], vec![1]]);
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SimilarityMatrix(Array2<f64>);

impl SimilarityMatrix {
    /// Checks a matrix, allowing 1e-9 for rounding. Within that, the upper triangle holds.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if it is not square, [`Error::Cell`] for a value outside [0, 1] or a diagonal
    /// that is not 1, and [`Error::Asymmetric`].
    pub fn new(values: ArrayView2<f64>) -> Result<Self> {
        Error::check_length("columns", values.nrows(), values.ncols())?;
        let mut matrix = Array2::eye(values.nrows());
        for ((row, column), &value) in values.indexed_iter() {
            let value = checked(value, row, column)?;
            let mirrored = matrix[[column, row]];
            if row < column {
                matrix[[row, column]] = value;
            } else if (value - mirrored).abs() <= ROUNDING {
                matrix[[row, column]] = mirrored;
            } else if row == column {
                let cause = fuzzy_core::Error::OutOfRange {
                    name: "similarity",
                    value,
                    expected: "1, as that of an object to itself is",
                };
                return Err(Error::Cell { row, column, cause });
            } else {
                return Err(Error::Asymmetric {
                    row,
                    column,
                    value,
                    mirrored,
                });
            }
        }
        Ok(Self(matrix))
    }

    pub(crate) fn of(pairs: &dyn Pairs, progress: Progress) -> Result<Self> {
        let count = pairs.object_count();
        let mut matrix = Array2::eye(count);
        if let Some(values @ [_, ..]) = matrix.as_slice_mut() {
            let (mut lower, mut upper): (Vec<_>, Vec<_>) = (values.chunks_mut(count).enumerate())
                .map(|(row, values)| values.split_at_mut(row))
                .map(|(lower, rest)| (lower, &mut rest[1..]))
                .unzip();
            fill_triangle(pairs, &mut upper, progress)?;
            (lower.par_chunks_mut(BAND).enumerate()).for_each(|(band, rows)| {
                for (column, above) in upper.iter().enumerate().take((band + 1) * BAND) {
                    for row in rows.iter_mut().filter(|row| column < row.len()) {
                        row[column] = above[row.len() - column - 1];
                    }
                }
            });
        }
        Ok(Self(matrix))
    }

    /// The number of rows, and of columns.
    pub fn object_count(&self) -> usize {
        self.0.nrows()
    }

    /// The similarities.
    pub fn view(&self) -> ArrayView2<'_, f64> {
        self.0.view()
    }

    /// The similarities, as an array of their own.
    pub fn into_array(self) -> Array2<f64> {
        self.0
    }

    /// Clusters the objects. See [`Similarity::tree`](crate::Similarity::tree).
    ///
    /// # Errors
    ///
    /// [`Error::CountNeeded`] for Genie.
    pub fn tree(&self, linkage: Linkage) -> Result<Tree> {
        linkage.tree(&self, Progress::default())
    }

    /// Scores a clustering. See [`Similarity::silhouette`](crate::Similarity::silhouette).
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if the clustering has another number of objects.
    pub fn silhouette(&self, clustering: &Clustering) -> Result<Option<f64>> {
        let sorted = |order| Ok(Box::new(Reordered(self, order)) as _);
        silhouette::mean(self.object_count(), sorted, clustering, Progress::default())
    }
}

impl Pairs for &SimilarityMatrix {
    fn object_count(&self) -> usize {
        self.0.nrows()
    }

    fn fill(&self, object: usize, first: usize, similarities: &mut [f64]) -> Result<()> {
        for (other, similarity) in (first..).zip(similarities) {
            *similarity = self.0[[object, other]];
        }
        Ok(())
    }
}
