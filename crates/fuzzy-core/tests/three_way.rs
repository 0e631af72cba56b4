//! Shares, losses, thresholds and regions.

use fuzzy_core::{Degree, Error, Losses, Region, Share, Thresholds};
use proptest::prelude::*;
use rstest::rstest;

proptest! {
    /// Whole losses make the direct comparison exact. In tenths they must give the same regions.
    #[test]
    fn the_region_has_the_least_expected_loss(
        [pp, to_bp, to_np, nn, to_bn, to_pn] in prop::array::uniform6(0..5_u32),
        (members, others) in (0..8_u32, 0..8_u32).prop_filter("a class has objects", |(a, b)| a + b > 0),
    ) {
        let whole = [pp, pp + to_bp, pp + to_bp + to_np + 1, nn + to_bn + to_pn + 1, nn + to_bn, nn];
        let costs = [0, 1, 2].map(|action| whole[action] * members + whole[action + 3] * others);
        // Accepting wins every tie, and rejecting wins one with deferring.
        let cheapest = [0, 2, 1].into_iter().min_by_key(|&action| costs[action]).unwrap();

        let thresholds = Losses::new(whole.map(|loss| f64::from(loss) / 10.0)).unwrap().thresholds();
        let size = members + others;
        prop_assert_eq!(thresholds.region_of_share(members.into(), size.into()), Region::ALL[cheapest]);
        let rounded = Degree::saturating((0..members).map(|_| 1.0 / f64::from(size)).sum());
        prop_assert_eq!(thresholds.region(rounded), Region::ALL[cheapest]);
    }

    #[test]
    fn a_rounded_fraction_is_recovered(whole in 1..1_000_000_u64, part in 0..1_000_000_u64) {
        let share = Share::new(part % (whole + 1), whole).unwrap();
        prop_assert_eq!(Share::from(Degree::new(share.get()).unwrap()), share);
    }

    #[test]
    fn any_degree_has_a_share_near_it(value in prop_oneof![0.0..=1.0, 0.0..1e-15, Just(f64::MIN_POSITIVE)]) {
        let share = Share::from(Degree::new(value).unwrap());
        prop_assert!((share.get() - value).abs() <= 1e-13 * value + 2e-19);
    }
}

#[rstest]
fn a_share_reads_in_three_forms(
    #[values("0.75", ".75", "0,75", "3/4", " 6 / 8 ", "75%", "75.0 %", "7.5e-1")] text: &str,
) {
    assert_eq!(text.parse(), Share::new(3, 4));
}

#[rstest]
fn a_bad_share_is_refused(
    #[values("", "1.5", "-0.5", "4/3", "1/0", "0/0", "101%", "NaN", "half", "1.2.3")] text: &str,
) {
    assert!(text.parse::<Share>().is_err());
}

#[rstest]
#[case("3,2,6,8,2,0", "PP ≤ BP")]
#[case("0,6,6,8,2,0", "BP < NP")]
#[case("0,2,6,8,2,3", "NN ≤ BN")]
#[case("0,2,6,2,2,0", "BN < PN")]
#[case("0,2,6,NaN,2,0", "loss PN")]
#[case("0,2,6", "six losses")]
fn bad_losses_say_which_rule_they_break(#[case] text: &str, #[case] rule: &str) {
    assert!(
        text.parse::<Losses>()
            .unwrap_err()
            .to_string()
            .contains(rule)
    );
}

#[test]
fn dear_deferring_leaves_one_threshold() {
    let losses: Losses = "0,5,6,8,5,0".parse().unwrap();
    assert_eq!(
        losses.thresholds(),
        Thresholds::two_way(Share::new(4, 7).unwrap())
    );
    assert_eq!(losses.loss(Region::Positive, false), 8.0);
}

#[test]
fn pawlak_decides_only_what_is_certain() {
    let regions = [0, 1, u64::MAX - 1, u64::MAX]
        .map(|members| Thresholds::PAWLAK.region_of_share(members, u64::MAX));
    assert_eq!(
        regions,
        [
            Region::Negative,
            Region::Boundary,
            Region::Boundary,
            Region::Positive
        ]
    );
    assert_eq!(Thresholds::PAWLAK.region_of_share(0, 0), Region::Boundary);
    assert!(matches!(
        Thresholds::new(0.3, 0.7),
        Err(Error::ThresholdOrder { .. })
    ));
}
