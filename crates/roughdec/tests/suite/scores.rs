//! Calibrating the scores of another model.

use roughdec::{Classifier, DecisionTable, Error, Method, Region, Schema, ThreeWay};
use rstest::rstest;

use crate::samples::{table, usual_losses};

fn by_scores() -> ThreeWay {
    ThreeWay::from_losses(usual_losses()).method(Method::Scores)
}

fn calibrate(rows: impl IntoIterator<Item = [f64; 2]>) -> Classifier {
    let table = DecisionTable::from_rows(&Schema::new(["score"], "d").unwrap(), rows).unwrap();
    by_scores().target(1).fit(&table).unwrap()
}

fn probability(classifier: &Classifier, score: f64) -> f64 {
    classifier.predict(&[score]).unwrap().probability.get()
}

#[rstest]
#[case::probabilities(|p| p)]
#[case::overconfident(|p: f64| p.powi(3) / (p.powi(3) + (1.0 - p).powi(3)))]
#[case::margins(|p: f64| 1e6 * (p / (1.0 - p)).ln() + 3e7)]
#[case::falling(|p: f64| ((1.0 - p) / p).ln())]
fn scores_become_their_probabilities(
    #[case] score: fn(f64) -> f64,
    #[values(900, 8_000)] size: u32,
) {
    let mut random = fastrand::Rng::with_seed(5);
    let classifier = calibrate((0..size).map(|_| {
        let p = 0.01 + 0.98 * random.f64();
        [score(p), f64::from(random.f64() < p)]
    }));
    let truths = || (1..50).map(|step| f64::from(step) / 50.0);
    let found: Vec<f64> = truths()
        .map(|p| probability(&classifier, score(p)))
        .collect();
    let gap: f64 = truths()
        .zip(&found)
        .map(|(p, found)| (p - found).abs())
        .sum();
    assert!(gap / 49.0 < 0.03, "{found:?}");
    assert!(found.is_sorted_by(|a, b| a < b));
    #[cfg(feature = "serde")]
    assert_eq!(crate::stored::again(&classifier), classifier);
}

#[rstest]
fn no_score_is_certain(#[values(2, 40, 2_000)] size: u32) {
    let classifier = calibrate((0..size).map(|n| [f64::from(n), f64::from(2 * n >= size)]));
    let [low, high] = [f64::MIN, f64::MAX].map(|score| probability(&classifier, score));
    assert!(0.0 < low && low < 0.5 && 0.5 < high && high < 1.0);
    assert_eq!(
        classifier.predict(&[f64::NAN]).unwrap().region,
        Region::Boundary
    );
}

#[rstest]
fn equal_scores_give_the_base_rate(#[values(400, 4_000)] size: u32) {
    let classifier = calibrate((0..size).map(|n| [0.5, f64::from(n % 4 == 0)]));
    assert!((probability(&classifier, 0.9) - 0.25).abs() < 0.005);
}

#[test]
fn what_holds_no_scores_is_refused() {
    let fit = |lines: &[&str]| by_scores().fit(&table(lines).unwrap()).unwrap_err();
    assert!(matches!(fit(&["s,d", "high,x", "2,y"]), Error::Column(_)));
    assert!(matches!(
        fit(&["s,t,d", "1,2,x"]),
        Error::Length { found: 2, .. }
    ));
    assert!(matches!(fit(&["s,d", ",x", ",y"]), Error::Empty { .. }));
    assert!(matches!(
        fit(&["s,d", "1,x", "2,y", "3,z"]),
        Error::Empty { .. }
    ));
}
