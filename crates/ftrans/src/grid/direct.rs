//! The direct transform of a grid. Basic functions are products, so a row of nodes first sums
//! down each column, and then each node sums across its columns.

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayView2, ArrayViewMut2};

use super::Float;
use super::plane::Scatter;
use super::ruler::{Ruler, Tie};
use crate::slopes::Trend;

/// Rows that are summed in one sweep, so that the column sums are stored less often.
const SWEEP: usize = 4;

/// For each column, over its known cells v: Σ w and Σ w·v, and at degree 1, with d the row's
/// offset, Σ w·d, Σ w·d² and Σ w·d·v.
pub(super) struct ColumnSums([Vec<f64>; 5]);

impl ColumnSums {
    pub(super) fn new(column_count: usize) -> Self {
        Self(std::array::from_fn(|_| vec![0.0; column_count]))
    }

    /// Fills one row of nodes, which has a row of values and, at degree 1, two of slopes. Fails
    /// with the first node whose sums are not finite.
    pub(super) fn transform<T: Float>(
        &mut self,
        level: Level,
        grid: ArrayView2<'_, T>,
        [rows, columns]: &[Ruler; 2],
        node_row: usize,
        mut components: ArrayViewMut2<'_, T>,
        trends: impl Fn() -> [Trend; 2],
    ) -> Result<(), usize> {
        let has_slopes = components.nrows() > 1;
        self.sum_down(level, grid, rows.support(node_row), has_slopes);
        for (node, mut component) in components.columns_mut().into_iter().enumerate() {
            let found = match has_slopes {
                true => self.scatter(columns.support(node)).map(|scatter| {
                    scatter.plane(
                        || [rows.ends(node_row), columns.ends(node)],
                        [rows.radius, columns.radius],
                        &trends,
                    )
                }),
                false => self
                    .mean(columns.support(node))
                    .map(|mean| [mean, 0.0, 0.0]),
            };
            for (slot, number) in component.iter_mut().zip(found.unwrap_or([f64::NAN; 3])) {
                *slot = T::from_f64(number);
                if found.is_some() && !(*slot).into().is_finite() {
                    return Err(node);
                }
            }
        }
        Ok(())
    }

    /// The least-squares plane of the whole grid, down and across.
    pub(super) fn trends<T: Float>(level: Level, grid: ArrayView2<'_, T>) -> [Trend; 2] {
        let tie = |cell: usize| {
            (
                cell,
                Tie {
                    weight: 1.0,
                    offset: cell as f64,
                },
            )
        };
        let mut sums = Self::new(grid.ncols());
        sums.sum_down(level, grid, (0..grid.nrows()).map(tie), true);
        sums.scatter((0..grid.ncols()).map(tie))
            .unwrap_or_default()
            .trends()
    }

    fn sum_down<T: Float>(
        &mut self,
        level: Level,
        grid: ArrayView2<'_, T>,
        support: impl Iterator<Item = (usize, Tie)>,
        has_slopes: bool,
    ) {
        let used = if has_slopes { 5 } else { 2 };
        self.0[..used].iter_mut().for_each(|sums| sums.fill(0.0));
        let row = |(row, tie)| {
            let cells = grid.index_axis_move(ndarray::Axis(0), row).to_slice();
            (cells.expect("rows are contiguous"), tie)
        };
        let support: Vec<_> = support.map(row).collect();
        for some in support.chunks(SWEEP) {
            let no_row = (some[0].0, Tie::default());
            let sweep = std::array::from_fn(|row| some.get(row).copied().unwrap_or(no_row));
            let [weights, values, offsets, squares, products] = &mut self.0;
            match has_slopes {
                true => {
                    dispatch!(level, _ => sweep_down::<T, true>(sweep, weights, values, offsets, squares, products));
                }
                false => {
                    dispatch!(level, _ => sweep_down::<T, false>(sweep, weights, values, offsets, squares, products));
                }
            }
        }
    }

    #[inline]
    fn mean(&self, support: impl Iterator<Item = (usize, Tie)>) -> Option<f64> {
        let [weights, values, ..] = &self.0;
        let (weight, sum) = support.fold((0.0, 0.0), |(weight, sum), (column, tie)| {
            (
                weight + tie.weight * weights[column],
                sum + tie.weight * values[column],
            )
        });
        (weight > 0.0).then(|| sum / weight)
    }

    #[inline(always)]
    fn scatter(&self, support: impl Iterator<Item = (usize, Tie)>) -> Option<Scatter> {
        // The sums of w times 1, v, d, d², dv, a, av, ad and a², with a the column's offset.
        let mut sums = [0.0; 9];
        support.for_each(|(column, Tie { weight, offset })| {
            let [w, v, d, dd, dv] = [0, 1, 2, 3, 4].map(|sum| weight * self.0[sum][column]);
            let terms = [
                w,
                v,
                d,
                dd,
                dv,
                offset * w,
                offset * v,
                offset * d,
                offset * offset * w,
            ];
            sums = std::array::from_fn(|sum| sums[sum] + terms[sum]);
        });
        let weight = Some(sums[0]).filter(|&weight| weight > 0.0)?;
        let [_, v, d, dd, dv, a, av, ad, aa] = sums.map(|sum| sum / weight);
        Some(Scatter {
            mean: v,
            centroid: [d, a],
            squares: [dd, aa],
            shared: ad - a * d,
            with_values: [dv - d * v, av - a * v],
        })
    }
}

/// The sums are separate arguments, so that the compiler knows them apart and vectorises the loop.
#[inline(always)]
fn sweep_down<T: Float, const SLOPES: bool>(
    rows: [(&[T], Tie); SWEEP],
    weights: &mut [f64],
    values: &mut [f64],
    offsets: &mut [f64],
    squares: &mut [f64],
    products: &mut [f64],
) {
    let count = weights.len();
    let rows = rows.map(|(cells, tie)| (&cells[..count], tie));
    let (values, offsets) = (&mut values[..count], &mut offsets[..count]);
    let (squares, products) = (&mut squares[..count], &mut products[..count]);
    for column in 0..count {
        let [mut w, mut v, mut d, mut dd, mut dv] = [-0.0; 5];
        for (cells, Tie { weight, offset }) in rows {
            let cell: f64 = cells[column].into();
            let (weight, value) = if cell.is_nan() {
                (0.0, 0.0)
            } else {
                (weight, weight * cell)
            };
            w += weight;
            v += value;
            d += weight * offset;
            dd += weight * offset * offset;
            dv += value * offset;
        }
        weights[column] += w;
        values[column] += v;
        if SLOPES {
            offsets[column] += d;
            squares[column] += dd;
            products[column] += dv;
        }
    }
}
