//! Thresholds from a bound on the error. The example `error_bound` simulates it at length.

use roughdec::{DecisionTable, Error, Method, Schema, ThreeWay, Thresholds};
use rstest::rstest;

/// Objects with an even spread of x in [0, 1), each a member with this chance.
fn sample(size: usize, seed: u64, chance: fn(f64) -> f64) -> DecisionTable {
    let mut random = fastrand::Rng::with_seed(seed);
    let rows = (0..size).map(|_| {
        let x = (random.f64() * 200.0).floor() / 200.0;
        [x, f64::from(random.f64() < chance(x))]
    });
    DecisionTable::from_rows(&Schema::new(["x"], "d").unwrap(), rows).unwrap()
}

fn within(max_error: &str, method: Method) -> ThreeWay {
    ThreeWay::within_error(max_error.parse().unwrap())
        .target(1)
        .method(method)
}

#[test]
fn the_bound_holds_as_often_as_it_promises() {
    const TRIALS: u64 = 200;
    let chance: fn(f64) -> f64 = |x| 1.0 / (1.0 + (5.0 - 10.0 * x).exp());
    let (mut breaches, mut coverage) = ([0, 0], 0.0);
    for seed in 0..TRIALS {
        let classifier = within("5%", Method::Scores)
            .fit(&sample(1_200, seed, chance))
            .unwrap();
        // The true errors and the size of the negative region, the boundary and the positive region.
        let mut regions = [(0.0, 0.0); 3];
        for x in (0..200).map(|step| f64::from(step) / 200.0) {
            let (errors, size) = &mut regions[classifier.predict(&[x]).unwrap().region as usize];
            *errors += chance(x).min(1.0 - chance(x));
            *size += 1.0;
        }
        for (breaches, (errors, size)) in breaches.iter_mut().zip([regions[0], regions[2]]) {
            *breaches += u64::from(errors > 0.05 * size);
            coverage += size / 200.0 / TRIALS as f64;
        }
    }
    assert!(
        breaches.iter().all(|&count| count <= TRIALS / 20),
        "{breaches:?}"
    );
    // Knowing the chances, one could decide two thirds.
    assert!(coverage > 0.35, "{coverage}");
}

#[rstest]
fn noise_stays_undecided_and_a_clear_rule_does_not(
    #[values(Method::Ensemble, Method::Rules, Method::Scores)] method: Method,
) {
    let on_noise = within("5%", method).fit(&sample(400, 1, |_| 0.5)).unwrap();
    assert_eq!(on_noise.three_way().thresholds(), Thresholds::PAWLAK);
    let evaluation = on_noise.evaluate(&sample(400, 2, |_| 0.5)).unwrap();
    assert_eq!(evaluation.outcomes().coverage(), 0.0);

    let clear = within("5%", method)
        .fit(&sample(600, 1, |x| x.round()))
        .unwrap();
    assert!(clear.error_bound().unwrap().held_out.coverage() > 0.9);
    #[cfg(feature = "serde")]
    assert_eq!(
        [&on_noise, &clear].map(crate::stored::again),
        [on_noise, clear]
    );
}

#[test]
fn the_bound_goes_with_its_thresholds() {
    let table = sample(200, 1, |x| x.round());
    let classifier = within("10%", Method::Scores).fit(&table).unwrap();
    let again = classifier
        .clone()
        .with_three_way(&within("5%", Method::Scores));
    assert_eq!(again, Err(Error::NeedsFit));
    let bolder = ThreeWay::new("0.5,0.5".parse().unwrap()).target(1);
    assert_eq!(
        classifier.with_three_way(&bolder).unwrap().error_bound(),
        None
    );
    for impossible in ["0", "1/2"] {
        assert!(within(impossible, Method::Scores).fit(&table).is_err());
    }
}
