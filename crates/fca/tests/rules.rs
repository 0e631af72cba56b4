//! Association rules, factors and exploration, against their definitions.

use fca::{
    Answer, Basis, Context, Error, Exploration, FactorSearch, Implication, RuleOrder, RuleSearch,
    Share,
};
use proptest::prelude::*;

const ATTRIBUTES: usize = 6;

fn members(set: u32) -> Vec<usize> {
    (0..32).filter(|at| set >> at & 1 == 1).collect()
}

fn set(attributes: &[usize]) -> u32 {
    attributes.iter().map(|at| 1 << at).sum()
}

/// Many further attributes that no object has make the context hold lists, and not bits.
fn context(rows: &[u32], is_sparse: bool) -> Context {
    let count = if is_sparse { 2000 } else { ATTRIBUTES };
    Context::from_rows(count, rows.iter().map(|&row| members(row))).unwrap()
}

fn support(rows: &[u32], set: u32) -> usize {
    rows.iter().filter(|&&row| row & set == set).count()
}

/// Rows come in runs of copies, so that some columns pass one word.
fn any_rows(most: usize) -> impl Strategy<Value = Vec<u32>> {
    let copies = prop::sample::select(&[1, 1, 1, 2, 40][..]);
    let run = (0..64_u32, 0..64_u32, copies).prop_map(|(a, b, copies)| vec![a | b & 21; copies]);
    prop::collection::vec(run, 0..most).prop_map(|runs| runs.concat())
}

/// The fewest concepts that cover `needed` crosses, by trying ever larger selections.
fn fewest_concepts(rows: &[u32], needed: usize) -> usize {
    let cells = |intent: u32| {
        let having = (0..rows.len()).filter(|&at| rows[at] & intent == intent);
        having.fold(0_u64, |cells, at| {
            cells | u64::from(intent) << (ATTRIBUTES * at)
        })
    };
    let (mut reached, mut count) = (std::collections::BTreeSet::from([0_u64]), 0);
    let closure = |set: u32| {
        rows.iter()
            .filter(|&&row| row & set == set)
            .fold(63, |all, row| all & row)
    };
    let concepts = Vec::from_iter((0..64).filter(|&set| closure(set) == set).map(cells));
    while reached
        .iter()
        .all(|cells| (cells.count_ones() as usize) < needed)
    {
        reached = reached
            .iter()
            .flat_map(|old| concepts.iter().map(move |new| old | new))
            .collect();
        count += 1;
    }
    count
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn rules_are_those_of_the_definition(
        rows in any_rows(14),
        is_sparse: bool,
        (floor, quarters, longest) in (0..4_usize, 0..5_u64, 0..7_u32),
        conclusions in prop::sample::select(&[63_u32, 63, 1, 8, 34][..]),
    ) {
        let mut expected = Vec::new();
        for premise in (1..64_u32).filter(|set| set.count_ones() <= longest) {
            let covered = support(&rows, premise);
            let is_needed = |at: usize| support(&rows, premise ^ 1 << at) > covered;
            for conclusion in members(conclusions & !premise) {
                let both = support(&rows, premise | 1 << conclusion);
                if both >= floor.max(1) && 4 * both >= quarters as usize * covered && members(premise).into_iter().all(is_needed) {
                    let lift = (both * rows.len()) as f64 / (covered * support(&rows, 1 << conclusion)) as f64;
                    expected.push((premise, conclusion, both, both as f64 / covered as f64, lift));
                }
            }
        }
        let search = RuleSearch::new()
            .min_support(floor)
            .min_confidence(Share::new(quarters, 4).unwrap())
            .max_premise(longest as usize)
            .conclusions(members(conclusions));
        let context = context(&rows, is_sparse);
        let rules = search.find(&context).unwrap();
        prop_assert!(rules.is_sorted_by(|a, b| a.lift >= b.lift));
        let mut found = Vec::from_iter(rules.iter().map(|rule| {
            (set(&rule.premise), rule.conclusion[0], rule.support, rule.confidence, rule.lift)
        }));
        found.sort_by_key(|rule| (rule.0, rule.1));
        prop_assert_eq!(found, expected);

        let search = search.order(RuleOrder::Confidence);
        let all = search.find(&context).unwrap();
        prop_assert!(all.is_sorted_by(|a, b| a.confidence >= b.confidence));
        prop_assert_eq!(&search.top(3).find(&context).unwrap(), &all[..all.len().min(3)]);
    }

    #[test]
    fn factors_cover_the_crosses_and_the_bound_holds(
        rows in prop::collection::vec((0..64_u32, 0..64_u32).prop_map(|(a, b)| a | b & 27), 0..9),
        is_sparse: bool,
        quarters in 0..8_u64,
    ) {
        let (context, share) = (context(&rows, is_sparse), Share::new(quarters.min(4), 4).unwrap());
        let cover = FactorSearch::new().coverage(share).find(&context).unwrap();
        let mut left = rows.clone();
        for factor in &cover.factors {
            prop_assert_eq!(context.intent_of(factor.extent()).unwrap(), factor.intent());
            let (intent, mut covered) = (set(&factor.intent()), 0);
            for object in factor.extent() {
                covered += (left[object] & intent).count_ones() as usize;
                left[object] &= !intent;
            }
            prop_assert_eq!(factor.covered, covered);
        }
        let needed = share.ceil_of(context.cross_count());
        prop_assert!(cover.factors.iter().map(|one| one.covered).sum::<usize>() >= needed);
        prop_assert!(cover.factors.is_sorted_by(|a, b| a.covered >= b.covered));
        prop_assert!(cover.factors.len() <= rows.len().min(ATTRIBUTES));
        prop_assert!(cover.lower_bound <= fewest_concepts(&rows, needed));
    }

    #[test]
    fn exploring_a_hidden_context_ends_with_its_basis(rows in any_rows(9), known in 0..3_usize) {
        let hidden = context(&rows, false);
        let mut exploration = Exploration::new(&context(&rows[..known.min(rows.len())], false)).unwrap();
        let mut confirmed = Vec::new();
        exploration.run(|question| {
            Some(match question.counterexamples(&hidden).unwrap().last() {
                Some(&at) => Answer::Refute { name: at.to_string(), attributes: members(rows[at]) },
                None => {
                    confirmed.push(question.to_string());
                    Answer::Confirm
                }
            })
        }).unwrap();
        let words = |list: &[Implication]| Vec::from_iter(list.iter().map(Implication::to_string));
        prop_assert_eq!(&words(exploration.confirmed()), &confirmed);
        let mut basis = Basis::new().canonical(&hidden).unwrap().into_vec();
        basis.sort_by_key(|one| set(&one.premise).reverse_bits());
        prop_assert_eq!(words(&basis), confirmed);
    }
}

#[test]
fn only_a_planted_rule_is_significant() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..600).map(|_| random.u32(..64)));
    let significant = |rows: &[u32]| {
        let rules = RuleSearch::new().find(&context(rows, false)).unwrap();
        assert!(rules[0].lift > 1.1);
        Vec::from_iter(rules.into_iter().filter(|rule| rule.significant))
    };
    assert_eq!(significant(&noise), []);
    let planted = Vec::from_iter(noise.iter().map(|row| row | (row & 1) << 1));
    assert!(
        significant(&planted)
            .iter()
            .any(|rule| rule.to_string() == "1 → 2")
    );
}

#[test]
fn rules_leave_out_missing_values_and_what_scaling_implies() {
    let names = ["age>20", "age>40", "deck=?", "tag=a", "tag=b"];
    let rows = [vec![0, 1, 2, 3, 4], vec![0], vec![]];
    let context = Context::new(["x", "y", "z"], names, rows).unwrap();
    let search = RuleSearch::new().min_support(1);
    let words = |search: RuleSearch<'_>| {
        Vec::from_iter(
            search
                .find(&context)
                .unwrap()
                .iter()
                .map(ToString::to_string),
        )
        .join("; ")
    };
    let plain = words(search.clone());
    assert!(plain.contains("tag=a → tag=b") && plain.contains("age>40 → tag=a"));
    assert!(
        !plain.contains("deck") && !plain.contains("0 → age"),
        "{plain}"
    );
    assert!(words(search.clone().with_missing(true)).contains("deck=? → tag=a"));
    assert!(words(search.conclusions([2])).contains("tag=a → deck=?"));
}

#[test]
fn what_is_too_large_is_refused() {
    let all_but_one = (0..200).map(|object| (0..200).filter(move |&at| at != object));
    let context = Context::from_rows(200, all_but_one).unwrap();
    let rules = RuleSearch::new().top(5).find(&context);
    assert!(matches!(
        rules,
        Err(Error::Limit {
            name: "premises",
            ..
        })
    ));
    let rules = RuleSearch::new().max_premise(1).limit(100).find(&context);
    assert!(matches!(rules, Err(Error::Limit { name: "rules", .. })));
    let factors = FactorSearch::new().limit(1000).find(&context);
    assert!(matches!(
        factors,
        Err(Error::Limit {
            name: "crosses",
            ..
        })
    ));
}

#[test]
fn a_wrong_counterexample_changes_nothing() {
    let mut exploration = Exploration::new(&context(&[0b11_1111, 0b00_0001], false)).unwrap();
    let refute = |row| Answer::Refute {
        name: "new".into(),
        attributes: members(row),
    };
    assert_eq!(exploration.questions()[0].to_string(), "∅ → 1");
    assert!(matches!(
        exploration.answer(refute(1)),
        Err(Error::NoCounterexample { .. })
    ));
    exploration.answer(Answer::Confirm).unwrap();
    assert_eq!(exploration.questions()[0].premise, [0, 5]);
    exploration.run(|_| Some(Answer::Confirm)).unwrap();
    assert_eq!(exploration.answer(Answer::Confirm), Err(Error::NoQuestion));
    assert_eq!(exploration.context().object_count(), 2);

    // The first two questions are whether 6 implies 5, and 5 implies 6.
    let mut exploration = Exploration::new(&context(&[0b11_0000, 0b00_1111], false)).unwrap();
    exploration.answer(Answer::Confirm).unwrap();
    exploration.answer(Answer::Confirm).unwrap();
    let answer = exploration.answer(refute(0b10_1000));
    assert!(matches!(answer, Err(Error::Contradiction { .. })));
}

#[test]
fn pairs_and_baskets_may_repeat() {
    let pairs = Context::from_pairs([("1", "b"), ("2", "a"), ("1", "a"), ("1", "b")]);
    assert_eq!(
        pairs,
        Context::new(["1", "2"], ["b", "a"], [vec![0, 1], vec![1]])
    );
    assert_eq!(
        Context::from_baskets([vec!["b", "a", "b"], vec!["a"]]),
        pairs
    );
}
