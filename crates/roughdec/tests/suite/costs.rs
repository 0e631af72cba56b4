//! Choosing among actions by a table of costs.

use proptest::prelude::*;
use roughdec::{Costs, Degree, Error, Region, ThreeWay};

use crate::samples::{losses, rows, table};

#[test]
fn outcomes_are_matched_by_name_and_the_earlier_action_wins_a_tie() {
    let table = table(&["a,d", "u,1", "u,2", "u,many"]).unwrap();
    let actions = [("wait", [0.1, 0.2, 0.3, 9.0]), ("go", [0.3, 0.2, 0.1, 0.0])];
    let chooser = Costs::new(["MANY", "2.0", "1", "never"], actions).unwrap();
    let chooser = chooser.for_decision(table.decision()).unwrap();
    let action = |p: [f64; 3]| chooser.choose(&p.map(Degree::saturating)).unwrap().action;
    assert_eq!(
        [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0 / 3.0; 3]].map(action),
        [1, 0, 0]
    );
}

#[test]
fn bad_costs_are_refused() {
    let costs = |outcomes: &[&str], actions: &[(&str, &[f64])]| {
        let costs = Costs::new(
            outcomes,
            actions.iter().map(|&(name, costs)| (name, costs.to_vec())),
        )?;
        costs.own_rows(&table(&["a,d", "u,x", "u,y"])?).map(drop)
    };
    assert!(matches!(costs(&["x", "y"], &[]), Err(Error::Empty { .. })));
    assert!(matches!(
        costs(&["x", "y"], &[("go", &[1.0])]),
        Err(Error::Row { .. })
    ));
    assert!(matches!(
        costs(&["x"], &[("go", &[f64::NAN])]),
        Err(Error::Row { .. })
    ));
    assert!(matches!(
        costs(&["x"], &[("go", &[1.0]), ("go", &[2.0])]),
        Err(Error::Ambiguous { .. })
    ));
    assert!(matches!(
        costs(&["x", "X"], &[("go", &[1.0, 2.0])]),
        Err(Error::Ambiguous { .. })
    ));
    assert!(matches!(
        costs(&["x", "z"], &[("go", &[1.0, 2.0])]),
        Err(Error::Unknown { .. })
    ));
}

proptest! {
    #[test]
    fn six_losses_are_a_table_of_costs(mut sample in rows(1), losses in losses()) {
        sample.rows.iter_mut().for_each(|row| row[sample.attributes] %= 2);
        let (table, target) = (sample.table(), sample.rows[0][sample.attributes]);
        let action = |region: Region| (region.action(), [Degree::ONE, Degree::ZERO].map(|p| losses.expected_in(region, p)));
        let costs = Costs::new([target, 1 - target], Region::ALL.map(action)).unwrap();
        let choices = costs.own_rows(&table).unwrap();
        let regions = ThreeWay::from_losses(losses).target(target).regions(&table).unwrap();
        for ((choice, _, support), verdict) in choices.rows().zip(regions.verdicts()) {
            let least = losses.expected_in(verdict.region, verdict.probability);
            prop_assert!((choice.expected_costs[choice.action] - least).abs() < 1e-9);
            prop_assert_eq!(support, verdict.support);
        }
        prop_assert!((choices.bill().mean_cost() - regions.outcomes().mean_loss(losses)).abs() < 1e-9);
    }
}
