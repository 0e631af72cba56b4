//! The fast paths against their definitions.

use approx::assert_relative_eq;
use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::histogram::{Arrival, Histogram, NOISE, RIDGE, pack};
use super::minimise::minimise;
use super::sample::{Sample, Spacing, Weighted};
use super::stage::{LevelColumn, Question, Stage};

fn column(random: &mut Rng, rows: usize, levels: u16) -> LevelColumn {
    (0..rows).map(|_| random.u16(..levels)).collect()
}

/// The rows that say yes to a question, as a stage finds them.
fn answers(question: Question, columns: &[LevelColumn]) -> Vec<bool> {
    let stage = Stage {
        questions: vec![question],
        amounts: vec![0.0, 1.0],
    };
    let mut sums = vec![0.0; columns[0].levels.len()];
    dispatch!(Level::new(), simd => stage.add(simd, columns, 0, &mut sums));
    sums.into_iter().map(|sum| sum == 1.0).collect()
}

#[test]
fn a_stage_adds_the_amount_of_each_rows_answers() {
    let mut random = Rng::with_seed(1);
    for (rows, asked) in [(0, 2), (1, 0), (64, 1), (70, 3), (333, 6)] {
        let columns = [2, 128, 300].map(|levels| column(&mut random, rows, levels));
        let sets: Vec<_> = (0..asked)
            .map(|place| (place % 3, random.u128(..)))
            .collect();
        let stage = Stage {
            questions: sets
                .iter()
                .map(|&(attribute, set)| Question::new(attribute, set))
                .collect(),
            amounts: (0..1 << asked).map(|_| random.f32() - 0.5).collect(),
        };
        let expected = |row: usize| {
            let answer = |&(attribute, set): &(usize, u128)| {
                set >> columns[attribute].levels[row].min(127) & 1
            };
            1.0 + stage.amounts[sets
                .iter()
                .rev()
                .fold(0, |class, set| 2 * class + answer(set) as usize)]
        };
        for level in [Level::baseline(), Level::new()] {
            let mut sums = vec![1.0; rows];
            dispatch!(level, simd => stage.add(simd, &columns, 0, &mut sums));
            assert_eq!(sums, Vec::from_iter((0..rows).map(expected)));
        }
    }
}

#[test]
fn a_histogram_finds_the_question_that_gains_most() {
    const UNIT: f32 = 1e-3;
    let mut random = Rng::with_seed(2);
    let spacings = [Spacing::Numbers(vec![0.0; 12])];
    let columns: [LevelColumn; 1] = [(0..300).map(|_| random.u16(1..12)).collect()];
    let rows: Vec<_> = (0..300).map(|row| Weighted { row, count: 1 }).collect();
    let sample = Sample::deal(
        &spacings,
        &columns,
        [&rows[..150], &rows[150..]],
        150,
        false,
    );
    let slopes: Vec<_> = (0..300)
        .map(|_| (random.i32(-50..50) as f32, random.i32(1..25) as f32))
        .collect();
    let score = |classes: &[u8], answers: &[bool]| {
        let mut sums = [(0.0, RIDGE * UNIT); 64];
        for ((&class, &answer), slopes) in classes.iter().zip(answers).zip(&slopes) {
            let sums = &mut sums[usize::from(2 * class + u8::from(answer))];
            *sums = (sums.0 + slopes.0, sums.1 + slopes.1);
        }
        sums.iter().map(|(g, h)| g * g / h).sum::<f32>()
    };

    let (mut histogram, mut classes) = (Histogram::new(), vec![0_u8; 300]);
    histogram.assign(0, UNIT, random.fork());
    for asked in 0..6 {
        let mut arrivals = Vec::new();
        for (row, (class, slopes)) in (0..).zip(classes.iter_mut().zip(&slopes)) {
            if asked == 0 || random.bool() {
                *class |= (1 << asked) >> 1;
                arrivals.push(Arrival {
                    row,
                    class: *class,
                    sums: pack(slopes.0, slopes.1),
                });
            }
        }
        histogram.update(&sample, arrivals.chunks(100), asked);
        let (gain, question) = histogram.best(asked).unwrap();

        let up_to =
            |top: u16| Vec::from_iter(sample.columns[0].levels.iter().map(|&level| level <= top));
        let best = (1..11)
            .map(|top| score(&classes, &up_to(top)))
            .fold(0.0, f32::max);
        let close =
            |a: f32, b: f32| assert_relative_eq!(a, b, epsilon = NOISE * UNIT, max_relative = 1e-4);
        close(score(&classes, &answers(question, &sample.columns)), best);
        close(gain + score(&classes, &up_to(11)), best);
    }
}

#[test]
fn equal_objects_are_dealt_evenly_into_the_folds() {
    let (spacings, columns) = ([Spacing::Categories(3)], [(0..3).collect()]);
    let rows = [(0, 1002), (1, 3), (2, 20)].map(|(row, count)| Weighted { row, count });
    let sample = Sample::deal(&spacings, &columns, [&rows[..2], &rows[2..]], 40, false);
    assert_eq!(sample.held_out.len(), 5);
    for fold in &sample.held_out {
        let objects = |sign: f32| {
            fold.clone()
                .filter(|&row| sample.signs[row] == sign)
                .map(|row| sample.weights[row])
                .sum::<f32>()
        };
        assert_eq!([objects(1.0), objects(-1.0)], [201.0, 8.0]);
    }
}

#[test]
fn the_bottom_of_a_narrow_valley_is_found() {
    let mut point = [5.0, 0.0];
    minimise(&mut point, &[1.0, 1.0], 1e-14, |at, gradient| {
        let (across, along) = (at[0] - at[1], at[0] + at[1] - 2.0);
        gradient.copy_from_slice(&[1e3 * across + along, -1e3 * across + along]);
        (1e3 * across * across + along * along) / 2.0
    });
    assert_relative_eq!(&point[..], &[1.0, 1.0][..], epsilon = 1e-5);
}
