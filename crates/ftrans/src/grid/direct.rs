//! The direct transform of a grid. Basic functions are products, so a row of nodes first sums
//! down each column, and then each node sums across its columns.

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayView2, ArrayViewMut2};

use super::Float;
use super::ruler::{Ruler, Tie};

/// Rows that are summed in one sweep, so that the column sums are stored less often.
const SWEEP: usize = 4;

/// A variance that is a smaller part of its sum of squares is only rounding: that of
/// up to a million cells, at 10⁻¹⁶ each.
const LEAST_VARIANCE: f64 = 1e-10;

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
    ) -> Result<(), usize> {
        let has_slopes = components.nrows() > 1;
        let used = if has_slopes { 5 } else { 2 };
        self.0[..used].iter_mut().for_each(|sums| sums.fill(0.0));
        let row = |(row, tie)| {
            (
                grid.index_axis_move(ndarray::Axis(0), row)
                    .to_slice()
                    .expect("rows are contiguous"),
                tie,
            )
        };
        let support: Vec<_> = rows.support(node_row).map(row).collect();
        for some in support.chunks(SWEEP) {
            let sweep = std::array::from_fn(|row| {
                some.get(row)
                    .copied()
                    .unwrap_or((some[0].0, Tie::default()))
            });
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

        for (node, mut component) in components.columns_mut().into_iter().enumerate() {
            let found = match has_slopes {
                true => self.plane(columns.support(node)),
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

    /// The least-squares plane: its value at the node, and its slopes down and across.
    #[inline]
    fn plane(&self, support: impl Iterator<Item = (usize, Tie)>) -> Option<[f64; 3]> {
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

        // Regress on the row, then on what the row leaves of the column. A direction in which the
        // known cells do not vary has the slope 0.
        let reciprocal = |variance: f64, square: f64| match variance > LEAST_VARIANCE * square {
            true => variance.recip(),
            false => 0.0,
        };
        let (per_row, shared) = (reciprocal(dd - d * d, dd), ad - a * d);
        let (down_alone, skew) = ((dv - d * v) * per_row, shared * per_row);
        let across =
            (av - a * v - shared * down_alone) * reciprocal(aa - a * a - shared * skew, aa);
        let down = down_alone - skew * across;
        Some([v - down * d - across * a, down, across])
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
