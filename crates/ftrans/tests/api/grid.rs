//! Transforms of grids.

use std::ops::Range;

use approx::assert_abs_diff_eq;
use ftrans::{Error, FTransform, GridTransform, Partition, Points, Shape};
use ndarray::{Array1, Array2, ArrayViewMut2, ShapeBuilder};
use proptest::prelude::*;
use rstest::rstest;

use crate::on_threads;
use crate::plain::known;

fn plane(size: (usize, usize)) -> Array2<f64> {
    Array2::from_shape_fn(size, |(row, column)| {
        7.0 + 0.3 * row as f64 - 1.7 * column as f64
    })
}

fn hole<T>(grid: &mut Array2<T>, cells: [Range<usize>; 2]) -> ArrayViewMut2<'_, T> {
    grid.slice_each_axis_mut(|it| cells[it.axis.index()].clone().into())
}

#[track_caller]
fn assert_near(found: &Array2<f64>, expected: &Array2<f64>) {
    assert_eq!(found.dim(), expected.dim());
    for (&found, &expected) in found.iter().zip(expected) {
        assert_abs_diff_eq!(found, expected, epsilon = 1e-10);
    }
}

proptest! {
    /// The transform of points is tested against the definition, and shares no code with this one.
    #[test]
    fn a_grid_is_the_product_transform_of_its_known_cells(
        size in [1..12_usize, 1..12_usize],
        radii in [1..6_usize, 1..6_usize],
        degree in 0..2_usize,
        shape in prop_oneof![Just(Shape::Linear), Just(Shape::RaisedCosine)],
        gaps in 0.0..1.0,
        seed: u64,
    ) {
        // A line need not reach past the edge of a grid, but must reach all of a class of points.
        // So they flatten alike only if the grid ends on a node, or is too full to need it.
        let (size, radii, gaps) = match (degree, seed % 4) {
            (0, _) => (size, radii, gaps),
            (_, 0) => (size, radii.map(|radius| radius.min(4)), 0.0),
            _ => ([0, 1].map(|axis| (size[axis] - 1).next_multiple_of(radii[axis]) + 1), radii, gaps),
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let grid = Array2::from_shape_simple_fn(size, || if random.f64() < gaps { f64::NAN } else { random.f64() });
        let [rows, columns] = [0, 1].map(|axis| {
            let nodes = (0..=(size[axis] - 1).div_ceil(radii[axis])).map(|node| (node * radii[axis]) as f64);
            Partition::from_nodes(nodes).unwrap().shaped(shape)
        });
        let cells = || grid.indexed_iter().map(|((row, column), &y)| ([row as f64, column as f64], y));
        let (x, y): (Vec<_>, Vec<_>) = cells().filter(|cell| !cell.1.is_nan()).unzip();
        let expected = FTransform::new(rows).by(columns).degree(degree).fit(Points::new(&Array2::from(x), &y)?)?;

        let found = GridTransform::with_radii(radii[0], radii[1]).degree(degree).shape(shape).fit(&grid)?;
        prop_assert!(found.values().iter().map(|value| !value.is_nan()).eq(expected.iter().map(|it| it.is_some())));
        for ((x, _), &value) in cells().zip(&found.inverse()?) {
            let expected = expected.inverse_at(&x)?;
            prop_assert_eq!(known(value).is_some(), expected.is_some());
            prop_assert!(expected.is_none_or(|expected| (value - expected).abs() < 1e-9), "{} and {:?}", value, expected);
        }
    }

    #[test]
    fn degree_1_reproduces_planes(size in (1..30_usize, 1..30_usize), radius in 1..40_usize) {
        assert_near(&GridTransform::new(radius).degree(1).smooth(&plane(size))?, &plane(size));
    }
}

#[rstest]
fn a_constant_image_keeps_its_borders_and_no_gap_spreads(
    #[values(0, 1)] degree: usize,
    #[values(2, 8, usize::MAX)] radius: usize,
) {
    let constant = Array2::from_elem((37, 50), 100.0_f32);
    let mut image = constant.clone();
    let transform = GridTransform::new(radius).degree(degree);
    assert_eq!(transform.smooth(&image).as_ref(), Ok(&constant));
    image[[16, 16]] = f32::NAN;
    assert_eq!(transform.smooth(&image).as_ref(), Ok(&constant));
    hole(&mut image, [5..30, 20..50]).fill(f32::NAN);
    assert_eq!(transform.fill(&image), Ok(constant));
}

#[test]
fn components_give_the_slopes_and_none_inside_a_hole() {
    let mut grid = plane((20, 20));
    hole(&mut grid, [9..16, 9..16]).fill(f64::NAN);
    let components = GridTransform::new(4).degree(1).fit(&grid).unwrap();
    let beyond_the_edge = components.component(5, 1).unwrap();
    assert_abs_diff_eq!(beyond_the_edge.value, grid[[19, 4]], epsilon = 1e-12);
    assert_abs_diff_eq!(beyond_the_edge.slopes[..], [0.3, -1.7], epsilon = 1e-12);
    assert_eq!(
        components.slopes().unwrap().map(|slopes| slopes[[5, 1]]),
        beyond_the_edge.slopes
    );
    assert_eq!(
        [components.component(3, 3), components.component(6, 0)],
        [None; 2]
    );

    let inverse = components.inverse().unwrap();
    let gaps: Vec<_> = inverse
        .indexed_iter()
        .filter(|cell| cell.1.is_nan())
        .map(|cell| cell.0)
        .collect();
    assert_eq!(gaps, [(12, 12)]);
}

#[test]
fn filling_keeps_known_cells_and_reaches_every_gap() {
    let mut grid = Array2::from_elem((9, 40), f64::NAN);
    assert!(
        GridTransform::new(1)
            .fill(&grid)
            .unwrap()
            .iter()
            .all(|cell| cell.is_nan())
    );
    grid.column_mut(0)
        .assign(&Array1::range(0.0, 9.0, 1.0).pow2());
    let filled = GridTransform::new(2).fill(&grid).unwrap();
    assert_eq!(filled.column(0), grid.column(0));
    assert!(filled.iter().all(|cell| (0.0..=64.0).contains(cell)));
}

#[test]
fn layouts_and_threads_change_no_bit() {
    let grid = plane((60, 45)).sin();
    let transform = GridTransform::with_radii(3, 7).degree(1);
    let expected = on_threads(1, || transform.smooth(&grid).unwrap());
    assert_eq!(on_threads(3, || transform.smooth(&grid).unwrap()), expected);

    let mut by_columns = Array2::zeros(grid.dim().f());
    by_columns.assign(&grid);
    transform
        .fit(&by_columns)
        .unwrap()
        .inverse_into(&mut by_columns)
        .unwrap();
    assert_eq!(by_columns, expected);
}

#[test]
fn an_empty_grid_stays_empty() {
    for size in [(0, 0), (0, 5), (1 << 40, 0)] {
        assert_eq!(
            GridTransform::new(2)
                .smooth(&Array2::<f64>::zeros(size))
                .unwrap()
                .dim(),
            size
        );
    }
}

#[test]
fn bad_grids_are_refused() {
    let mut grid = plane((6, 6));
    let why = |transform: GridTransform| transform.fit(&grid).unwrap_err().to_string();
    assert_eq!(why(GridTransform::new(0)), "the radius 0 is not at least 1");
    assert_eq!(
        why(GridTransform::new(2).degree(2)),
        "the degree 2 is not 0 or 1"
    );

    let components = GridTransform::new(2).fit(&grid).unwrap();
    assert_eq!(
        components.inverse_into(&mut plane((6, 5))),
        Err(Error::Length {
            name: "columns",
            expected: 6,
            found: 5
        })
    );

    grid[[4, 3]] = f64::MAX;
    assert!(matches!(
        GridTransform::new(2).fit(&grid),
        Err(Error::Overflow { .. })
    ));
    grid[[4, 3]] = f64::INFINITY;
    assert_eq!(
        GridTransform::new(2).fit(&grid).err(),
        Some(Error::Cell {
            row: 4,
            column: 3,
            value: f64::INFINITY
        })
    );
}
