//! The two decision rules, against versions that look at one object at a time.

use fca::{
    Context, Decision, DecisionRule, Error, Evidence, Losses, Reason, Recommender, Region, Share,
};
use proptest::prelude::*;

/// Attributes 0 to 4 are conditions.
const DECISIONS: [usize; 2] = [5, 6];

fn members(set: u32) -> Vec<usize> {
    (0..32).filter(|at| set >> at & 1 == 1).collect()
}

fn context(rows: &[u32]) -> Context {
    Context::from_rows(7, rows.iter().map(|&row| members(row))).unwrap()
}

fn losses() -> Losses {
    "0,2,6,8,2,0".parse().unwrap()
}

fn evidence(rows: &[u32], decision: usize, belongs: impl Fn(u32) -> bool) -> Evidence {
    let chosen = rows.iter().filter(|&&row| belongs(row));
    Evidence {
        support: chosen.clone().count(),
        members: chosen.filter(|&&row| row >> decision & 1 == 1).count(),
    }
}

fn has(share: Share, set: u32) -> impl Fn(u32) -> bool {
    move |row| (row & set).count_ones() as usize >= share.ceil_of(set.count_ones() as usize)
}

fn cheapest(objects: Evidence) -> Region {
    (losses().thresholds()).region_of_share(objects.members as u64, objects.support as u64)
}

fn plain_bayes(rows: &[u32], set: u32, decision: usize) -> (Region, Evidence) {
    let exact = evidence(rows, decision, has(Share::ONE, set));
    if exact.support >= 5 {
        return (cheapest(exact), exact);
    } else if set == 0 {
        return (Region::Boundary, exact);
    }
    if set.count_ones() >= 5 {
        return plain_two_views(rows, set, decision);
    }
    let union = evidence(rows, decision, |row| (set & !row).count_ones() <= 1);
    let without = |at: usize| evidence(rows, decision, has(Share::ONE, set ^ 1 << at));
    let mut sets: Vec<_> = members(set).into_iter().map(without).collect();
    sets.extend((exact.support > 0).then_some(exact));
    let agree = (sets.iter()).all(|&one| one.support > 0 && cheapest(one) == cheapest(union));
    match agree && union.support >= 5 {
        true => (cheapest(union), union),
        false => (Region::Boundary, union),
    }
}

fn plain_two_views(rows: &[u32], set: u32, decision: usize) -> (Region, Evidence) {
    let size = set.count_ones();
    let at_least = |count| evidence(rows, decision, |row| (row & set).count_ones() >= count);
    let Some(count) = (size.div_ceil(2)..size).rfind(|&count| at_least(count).support >= 5) else {
        return (Region::Boundary, at_least(size.div_ceil(2)));
    };
    let likelihood = |part: Evidence| {
        let share = part.members as f64 / part.support as f64;
        (share.powi(part.members as i32) * (1.0 - share).powi((part.support - part.members) as i32))
            .ln()
    };
    let (mut telling, having) = (0, |set| evidence(rows, decision, has(Share::ONE, set)));
    loop {
        let gain = |at: usize| {
            let without = evidence(rows, decision, |row| row & (telling | 1 << at) == telling);
            likelihood(having(telling | 1 << at)) + likelihood(without)
                - likelihood(having(telling))
        };
        let mut usable = members(set & !telling);
        usable.retain(|&at| having(telling | 1 << at).support >= 5 && gain(at) >= 3.0);
        match usable.into_iter().reduce(|best, at| {
            if gain(at) > gain(best) + 1e-9 {
                at
            } else {
                best
            }
        }) {
            Some(at) => telling |= 1 << at,
            None => break,
        }
    }
    let (near, mut sets) = (
        at_least(count),
        (count..=size).map(at_least).chain([having(telling)]),
    );
    match sets.all(|one| one.support == 0 || cheapest(one) == cheapest(near)) {
        true => (cheapest(near), near),
        false => (Region::Boundary, near),
    }
}

fn plain_regional(rows: &[u32], set: u32, decision: usize, [alpha, beta]: [Share; 2]) -> [f64; 3] {
    let [upper, lower] = [alpha, beta].map(|share| has(share, set | 1 << decision));
    let region_of = |row| Region::ALL[usize::from(!lower(row)) + usize::from(!upper(row))];
    Region::ALL.map(|region| {
        let inside = rows.iter().filter(|&&row| region_of(row) == region);
        let cost = |&row: &u32| losses().loss(region, row >> decision & 1 == 1);
        inside.clone().map(cost).sum::<f64>() / inside.count().max(1) as f64
    })
}

/// Objects come in runs of copies, and the decisions lean one way, so that every branch is met.
fn any_rows() -> impl Strategy<Value = Vec<u32>> {
    let run = (0..128_u32, 0..128_u32, 1..5_usize)
        .prop_map(|(a, b, copies)| vec![a & (b | 63) | b & 32; copies]);
    prop::collection::vec(run, 0..30).prop_map(|runs| runs.concat())
}

fn any_shares() -> impl Strategy<Value = [Share; 2]> {
    (0..8_u64, 0..12_u64)
        .prop_map(|(a, b)| [a.min(b), a.max(b)].map(|part| Share::new(part.min(7), 7).unwrap()))
}

/// The loss that is left once it is known whether an object of `set` has `attribute`.
fn loss_after(rows: &[u32], set: impl Fn(u32) -> bool, decision: usize, attribute: usize) -> f64 {
    let of_side = |side| {
        let part = evidence(rows, decision, |row| {
            set(row) && row >> attribute & 1 == side
        });
        let action = if part.support < 5 {
            Region::Boundary
        } else {
            cheapest(part)
        };
        let others = part.support - part.members;
        part.members as f64 * losses().loss(action, true)
            + others as f64 * losses().loss(action, false)
    };
    of_side(0) + of_side(1)
}

proptest! {
    #[test]
    fn the_bayes_rule_follows_its_definition(rows in any_rows(), set in 0..64_u32) {
        // Half of the queries have all five conditions.
        let set = set.min(31);
        let recommender = Recommender::new(DECISIONS, losses());
        let answer = recommender.recommend(&context(&rows), &members(set)).unwrap();
        prop_assert!(answer.decisions.is_sorted_by(|a, b| (a.action, a.estimate) >= (b.action, b.estimate)));
        for one in answer.decisions {
            let at_least = |count| evidence(&rows, one.attribute, |row| (row & set).count_ones() >= count);
            let mut share = at_least(0).members as f64 / rows.len().max(1) as f64;
            for objects in (1..=set.count_ones()).map(at_least) {
                share = (objects.members as f64 + 100.0 * share) / (objects.support as f64 + 100.0);
            }
            prop_assert!((one.estimate - share).abs() < 1e-12);
            prop_assert_eq!((one.action, one.evidence), plain_bayes(&rows, set, one.attribute));
            prop_assert_eq!(one.exact, evidence(&rows, one.attribute, has(Share::ONE, set)));
            if one.action != Region::Boundary {
                prop_assert_eq!(one.suggestion, None);
                continue;
            }
            let inside = has(answer.alpha, set);
            let with = |at| evidence(&rows, one.attribute, |row| inside(row) && row >> at & 1 == 1);
            let tells = |&at: &usize| {
                with(at).members * one.evidence.support != one.evidence.members * with(at).support
            };
            let after = |at| loss_after(&rows, &inside, one.attribute, at);
            let least = members(31 & !set).into_iter().filter(tells).map(after).reduce(f64::min);
            prop_assert_eq!(one.suggestion.map(|further| after(further.attribute)), least);
            if let Some(further) = one.suggestion {
                prop_assert_eq!(further.evidence, with(further.attribute));
                let (then, _) = plain_bayes(&rows, set | 1 << further.attribute, one.attribute);
                prop_assert!(further.action.is_none_or(|action| action == then));
            }
        }
    }

    #[test]
    fn the_regional_rule_follows_its_definition(
        rows in any_rows(),
        set in 0..32_u32,
        shares in any_shares(),
    ) {
        let recommender = Recommender::new(DECISIONS, losses()).rule(DecisionRule::Regional);
        let recommender = recommender.alpha(shares[0]).beta(shares[1]);
        for one in recommender.recommend(&context(&rows), &members(set)).unwrap().decisions {
            let (found, plain) = (one.losses.unwrap(), plain_regional(&rows, set, one.attribute, shares));
            for (found, plain) in [found.accept, found.defer, found.reject].into_iter().zip(plain) {
                prop_assert!((found - plain).abs() < 1e-9);
            }
            let margin = |set| {
                let [accept, _, reject] = plain_regional(&rows, set, one.attribute, shares);
                (reject - accept).abs()
            };
            prop_assert_eq!(one.action == Region::Boundary, margin(set) < 1e-9);
            if one.action == Region::Boundary {
                let widest = members(31 & !set).into_iter().map(|at| margin(set | 1 << at));
                let found = one.suggestion.map_or(0.0, |further| margin(set | 1 << further.attribute));
                prop_assert!((found - widest.fold(0.0, f64::max)).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn a_sweep_is_one_query_for_each_alpha(rows in any_rows(), set in 0..32_u32) {
        let (context, conditions) = (context(&rows), members(set));
        for (rule, steps) in [(DecisionRule::Bayes, conditions.len()), (DecisionRule::Regional, 7)] {
            let recommender = Recommender::new(DECISIONS, losses()).rule(rule);
            let sweep = recommender.sweep(&context, &conditions).unwrap();
            prop_assert_eq!(sweep.len(), steps.max(1) + 1);
            for stage in sweep {
                let alone = recommender.clone().alpha(stage.alpha).recommend(&context, &conditions);
                if rule == DecisionRule::Bayes {
                    let expected = evidence(&rows, DECISIONS[0], has(stage.alpha, set));
                    prop_assert_eq!(stage.decisions[0].evidence, expected);
                }
                prop_assert_eq!(alone.unwrap().trace, [stage]);
            }
        }
    }
}

fn decide(recommender: &Recommender<'_>, rows: &[(u32, usize)], conditions: &[usize]) -> Decision {
    let rows: Vec<_> = rows
        .iter()
        .flat_map(|&(row, copies)| vec![row; copies])
        .collect();
    recommender
        .recommend(&context(&rows), conditions)
        .unwrap()
        .decisions[0]
}

#[test]
fn many_near_matches_do_not_outvote_a_few_exact_ones() {
    let rows = [(0b00_0011, 4), (0b10_0001, 90), (0b10_0010, 90)];
    let bayes = Recommender::new([5], losses());
    let careful = decide(&bayes, &rows, &[0, 1]);
    assert_eq!(
        (careful.action, careful.reason),
        (Region::Boundary, Reason::NearMatchesDiffer)
    );
    let lowered = bayes.clone().alpha(Share::new(1, 2).unwrap());
    assert_eq!(decide(&lowered, &rows, &[0, 1]).action, Region::Positive);
    assert_eq!(
        decide(&bayes.min_support(4), &rows, &[0, 1]).action,
        Region::Negative
    );
}

/// The nearest matches share four idle conditions, and all objects with the fifth are no members.
#[test]
fn idle_conditions_do_not_outvote_a_decisive_one() {
    let bayes = Recommender::new([5], losses());
    let found = decide(
        &bayes,
        &[(0b10_1111, 6), (0b10_0000, 60), (0b01_0000, 40)],
        &[0, 1, 2, 3, 4],
    );
    assert_eq!(
        (found.action, found.reason),
        (Region::Boundary, Reason::ViewsDiffer)
    );
    let found = decide(
        &bayes,
        &[(0b10_1111, 6), (0b11_0000, 60), (0, 40)],
        &[0, 1, 2, 3, 4],
    );
    assert_eq!(
        (found.action, found.reason),
        (Region::Positive, Reason::ViewsAgree)
    );
}

#[test]
fn without_decisions_all_open_attributes_are_ranked() {
    let names = [
        "size=big",
        "size=small",
        "deck=?",
        "rare",
        "common",
        "never",
    ];
    let rows = [vec![0, 2, 3, 4], vec![0, 4], vec![1]]
        .into_iter()
        .cycle()
        .take(30);
    let context = Context::from_rows(6, rows)
        .unwrap()
        .with_attributes(names)
        .unwrap();
    let ranked = |recommender: Recommender<'_>| {
        let answer = recommender.recommend(&context, &[0]).unwrap();
        assert_eq!(answer.trace[0].decisions.len(), answer.decisions.len());
        Vec::from_iter(answer.decisions.iter().map(|one| names[one.attribute]))
    };
    let recommender = Recommender::for_other_attributes(losses());
    assert_eq!(ranked(recommender.clone()), ["common", "rare", "never"]);
    assert_eq!(ranked(recommender.top(1)), ["common"]);
    assert_eq!(
        Recommender::new([1, 3], losses()).conditions_among(&context, &[0, 3, 4]),
        [4]
    );
}

#[test]
fn only_the_regional_rule_accepts_what_no_match_has() {
    let (rows, bayes) = (
        [(0b00_0011, 50), (0b10_0100, 50)],
        Recommender::new([5], losses()),
    );
    assert_eq!(decide(&bayes, &rows, &[0, 1]).action, Region::Negative);
    let regional = bayes.rule(DecisionRule::Regional);
    assert_eq!(decide(&regional, &rows, &[0, 1]).action, Region::Positive);
}

#[test]
fn an_attribute_can_be_kept_out_of_the_suggestions() {
    let rows = [(0b10_0011, 8), (0b10_0001, 2), (0b00_0101, 10)];
    let suggested = |recommender| {
        decide(&recommender, &rows, &[0])
            .suggestion
            .unwrap()
            .attribute
    };
    assert_eq!(suggested(Recommender::new([5], losses())), 2);
    assert_eq!(
        suggested(Recommender::new([5], losses()).never_suggest([2])),
        1
    );
}

/// No attribute settles anything here, so all leave the same loss but for rounding.
#[test]
fn among_equally_cheap_suggestions_the_purest_split_wins() {
    let mut random = fastrand::Rng::with_seed(7);
    let recommender = Recommender::new([5], "0,1.1,15,17,0.7,0".parse().unwrap());
    for _ in 0..50 {
        let rows = Vec::from_iter((0..300).map(|_| random.u32(..64)));
        let impurity = |attribute: usize| {
            let sides = [0, 1].map(|side| evidence(&rows, 5, |row| row >> attribute & 1 == side));
            let mixed = |side: Evidence| side.members * (side.support - side.members);
            sides
                .map(|side| mixed(side) as f64 / side.support as f64)
                .iter()
                .sum::<f64>()
        };
        let purest = (0..5).min_by(|&a, &b| impurity(a).total_cmp(&impurity(b)));
        let answer = recommender.recommend(&context(&rows), &[]).unwrap();
        assert_eq!(
            answer.decisions[0]
                .suggestion
                .map(|further| further.attribute),
            purest
        );
    }
}

#[test]
fn a_condition_from_the_column_of_a_decision_is_refused() {
    let incomes = [10.0, 40.0, 70.0].map(Some);
    let column = fca::Column::cut("income", incomes, &"30,60".parse().unwrap()).unwrap();
    let scaled = Context::from_columns(&[column.scaling(fca::Scaling::Ordinal)]).unwrap();
    let saved = Context::from_cxt(&scaled.to_cxt().unwrap()).unwrap();
    for context in [scaled.complement().unwrap(), scaled, saved] {
        let answer = Recommender::new([0], losses()).recommend(&context, &[1]);
        assert!(matches!(
            answer,
            Err(Error::DecisionColumn { index: 1, .. })
        ));
    }
}

#[test]
fn a_batch_answers_in_order_and_names_its_first_error() {
    let context = context(&(0..128).collect::<Vec<_>>());
    let recommender = Recommender::new(DECISIONS, losses());
    let queries: Vec<_> = (0..32).map(members).collect();
    let alone = queries
        .iter()
        .map(|query| recommender.recommend(&context, query));
    assert_eq!(
        recommender.recommend_all(&context, &queries),
        alone.collect()
    );

    let (index, name) = (6, "7".to_owned());
    assert_eq!(
        recommender.recommend_all(&context, &[[0], [6], [9]]),
        Err(Error::DecisionAsCondition { index, name })
    );
    assert!(matches!(
        recommender.sweep(&context, &[9]),
        Err(Error::Index { index: 9, .. })
    ));
    let stopped = recommender.progress(fca::Progress::new(&|_| std::ops::ControlFlow::Break(())));
    assert_eq!(
        stopped.recommend_all(&context, &queries),
        Err(fca::Stopped.into())
    );
    let nothing = Recommender::new([], losses()).recommend(&context, &[0]);
    assert_eq!(nothing, Err(Error::NoDecisions));
}

#[test]
fn a_query_that_leaves_nothing_open_has_no_decisions_and_fails_no_batch() {
    let context = Context::from_rows(6, [vec![0, 1], vec![0], vec![1, 2, 3, 4]]).unwrap();
    for rule in [DecisionRule::Bayes, DecisionRule::Regional] {
        let recommender =
            Recommender::for_other_attributes("0,2,6,8,2,0".parse().unwrap()).rule(rule);
        let answers = recommender
            .recommend_all(&context, &[vec![0], (0..6).collect()])
            .unwrap();
        assert_eq!([0, 1].map(|at| answers[at].decisions.len()), [5, 0]);
    }
}
