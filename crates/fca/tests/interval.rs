//! Interval concepts, against their definition.

use fca::{
    Context, Error, Interval, IntervalConcept, IntervalSearch, IntervalSpace, Progress, Share,
    Stopped,
};
use proptest::prelude::*;

const ATTRIBUTES: usize = 6;

fn members(set: u32) -> Vec<usize> {
    (0..32).filter(|at| set >> at & 1 == 1).collect()
}

fn context(rows: &[u32]) -> Context {
    Context::from_rows(ATTRIBUTES, rows.iter().map(|&row| members(row))).unwrap()
}

fn interval(alpha: &str, beta: &str) -> Interval {
    Interval::new(alpha.parse().unwrap(), beta.parse().unwrap()).unwrap()
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    max_intent: usize,
    min_support: usize,
    required: u32,
    decisions: u32,
}

impl Bounds {
    fn find(self, context: &Context, interval: Interval) -> IntervalSpace {
        let search = IntervalSearch::new(interval)
            .max_intent(self.max_intent)
            .min_support(self.min_support)
            .required(members(self.required))
            .decisions(members(self.decisions));
        search.find(context).unwrap()
    }
}

fn extents(rows: &[u32], interval: Interval, intent: u32) -> [Vec<usize>; 2] {
    [interval.alpha(), interval.beta()].map(|share| {
        let needed = share.ceil_of(intent.count_ones() as usize) as u32;
        let has_enough = |&object: &usize| (rows[object] & intent).count_ones() >= needed;
        (0..rows.len()).filter(has_enough).collect()
    })
}

/// An intent, with the sizes of its upper and lower extent.
type Plain = (Vec<usize>, usize, usize);

fn plain(space: &IntervalSpace) -> Vec<Plain> {
    let parts = |one: IntervalConcept| (one.intent, one.upper_support, one.lower_support);
    space.concepts().map(parts).collect()
}

fn by_definition(rows: &[u32], interval: Interval, bounds: Bounds) -> Vec<Plain> {
    let mut concepts = Vec::new();
    for intent in 0..1_u32 << ATTRIBUTES {
        let own = extents(rows, interval, intent);
        let is_redundant = (members(!(intent | bounds.decisions)).into_iter())
            .any(|at| at < ATTRIBUTES && extents(rows, interval, intent | 1 << at) == own);
        if !own[0].is_empty()
            && !is_redundant
            && own[1].len() >= bounds.min_support
            && intent.count_ones() as usize <= bounds.max_intent
            && intent & bounds.required == bounds.required
            && (bounds.decisions == 0 || (intent & bounds.decisions).count_ones() == 1)
        {
            let concept = (members(intent), own[0].len(), own[1].len());
            concepts.push((intent & bounds.decisions, concept));
        }
    }
    concepts.sort_by_key(|(decision, one)| (one.0.len(), *decision, one.0.clone()));
    concepts.into_iter().map(|(_, concept)| concept).collect()
}

fn any_rows() -> impl Strategy<Value = Vec<u32>> {
    let few = prop::collection::vec(0..1_u32 << ATTRIBUTES, 0..9);
    // The objects that tell intents apart may all come after the first word, or the first eight.
    (
        few,
        prop::sample::select(&[0, 0, 0, 0, 0, 63, 70, 510][..]),
        0..64_u32,
    )
        .prop_map(|(few, copies, row)| [vec![row; copies], few].concat())
}

fn any_interval() -> impl Strategy<Value = Interval> {
    (0..9_u64, 0..12_u64).prop_map(|(a, b)| {
        let [alpha, beta] = [a.min(b), a.max(b)].map(|sixths| Share::new(sixths.min(6), 6));
        Interval::new(alpha.unwrap(), beta.unwrap()).unwrap()
    })
}

fn any_bounds() -> impl Strategy<Value = Bounds> {
    let among = |sets: &'static [u32]| prop::sample::select(sets);
    (
        0..12_usize,
        0..6_usize,
        among(&[0, 0, 0, 4, 5]),
        among(&[0, 0, 2, 48]),
    )
        .prop_map(|(max_intent, support, required, decisions)| Bounds {
            max_intent,
            min_support: support.saturating_sub(2),
            required,
            decisions,
        })
}

proptest! {
    #[test]
    fn searches_and_moves_give_the_concepts_of_the_definition(
        rows in any_rows(),
        bounds in any_bounds(),
        intervals in prop::collection::vec(any_interval(), 3),
    ) {
        let context = context(&rows);
        let mut moved = bounds.find(&context, intervals[0]);
        for interval in intervals {
            moved.move_to(interval).unwrap();
            let expected = by_definition(&rows, interval, bounds);
            let rebuilt = plain(&bounds.find(&context, interval));
            prop_assert_eq!(&rebuilt, &expected);
            prop_assert_eq!(moved.concept_count(), expected.len());
            prop_assert_eq!(plain(&moved), expected);
        }
    }

    #[test]
    fn extents_and_covers_follow_the_definition(
        rows in any_rows(),
        bounds in any_bounds(),
        interval in any_interval(),
    ) {
        let context = context(&rows);
        let space = bounds.find(&context, interval);
        let poset = space.poset(64).unwrap();
        let as_set = |concept: &IntervalConcept| concept.intent.iter().map(|at| 1 << at).sum();
        let sets: Vec<u32> = poset.concepts().iter().map(as_set).collect();
        for (concept, &set) in poset.concepts().iter().zip(&sets) {
            let found = space.extents(concept).unwrap();
            prop_assert_eq!([found.upper, found.lower], extents(&rows, interval, set));
        }
        let all = || 0..sets.len();
        let below = |a: usize, b: usize| a != b && sets[a] & sets[b] == sets[b];
        let expected: Vec<_> = all()
            .flat_map(|a| all().map(move |b| (a, b)))
            .filter(|&(a, b)| below(a, b) && !all().any(|c| below(a, c) && below(c, b)))
            .collect();
        prop_assert_eq!(poset.covers().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_order_is_not_always_a_lattice() {
    let context = Context::from_rows(4, [vec![1, 2, 3], vec![0, 2], vec![3]]).unwrap();
    let space = IntervalSearch::new(interval("2/3", "1")).find(&context);
    let poset = space.unwrap().poset(16).unwrap();
    let has_both = |at: usize| poset.concepts()[at].intent.ends_with(&[2, 3]);
    let minimal = (0..poset.concept_count()).filter(|&at| {
        has_both(at) && !(poset.upper_neighbours(at).unwrap().iter()).any(|&above| has_both(above))
    });
    assert_eq!(minimal.count(), 2);
}

#[test]
fn a_sparse_context_gives_the_same_concepts() {
    let rows = (0..600).map(|at| [at % 3, 3 + at % 5 / 2, 3 + at / 590]);
    let [dense, sparse] = [6, 1000].map(|width| Context::from_rows(width, rows.clone()).unwrap());
    let [dense, sparse] = [dense, sparse].map(|context| {
        let search = IntervalSearch::new(interval("1", "1")).max_intent(3);
        let space = search.min_support(1).find(&context).unwrap();
        space.concepts().collect::<Vec<_>>()
    });
    assert!(dense.len() > 10);
    assert_eq!(dense, sparse);
}

#[test]
fn a_move_touches_only_the_sizes_whose_thresholds_change() {
    let context = context(&[0b101101, 0b011011, 0b110110]);
    let search = IntervalSearch::new(interval("0.4", "1")).max_intent(2);
    let mut space = search.find(&context).unwrap();
    assert_eq!(space.move_to(interval("0.5", "1")), Ok(0));
    // Of three attributes, 1/3 asks for one instead of two. That can make pairs redundant.
    assert_eq!(space.move_to(interval("1/3", "1")), Ok(15));
}

#[test]
fn a_hundred_attributes_need_a_bound() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || (0..100).filter(|_| random.bool()).collect::<Vec<_>>();
    let context = Context::from_rows(100, (0..200).map(|_| row())).unwrap();
    for alpha in ["1/2", "0.99"] {
        let search = IntervalSearch::new(interval(alpha, "1")).limit(6000);
        let refused = search.find(&context).unwrap_err();
        assert!(matches!(refused, Error::Limit { limit: 6000, .. }));
        let pairs = search.clone().max_intent(2).find(&context).unwrap();
        assert_eq!(pairs.concept_count(), 1 + 100 + 4950);
        assert!(matches!(pairs.poset(5000), Err(Error::Limit { .. })));
        let frequent = search.min_support(90).find(&context).unwrap();
        assert!((90..=101).contains(&frequent.concept_count()));
    }
}

#[test]
fn bad_parameters_are_refused() {
    let (context, half) = (context(&[3, 5]), Share::new(1, 2).unwrap());
    let (alpha, beta) = (Share::ONE, half);
    let out_of_order = Error::IntervalOrder { alpha, beta };
    assert_eq!(Interval::new(alpha, beta), Err(out_of_order));

    let search = IntervalSearch::new(interval("1/2", "1"));
    let error = |search: IntervalSearch<'_>| search.find(&context).unwrap_err().to_string();
    assert_eq!(
        error(search.clone().required([6])),
        "there is no attribute 6 among 6"
    );
    assert_eq!(
        error(search.clone().required([0, 4]).decisions([4])),
        "`5` is a decision attribute, so it cannot also be a condition"
    );
    let stop = Progress::new(&|_| std::ops::ControlFlow::Break(()));
    assert_eq!(error(search.progress(stop)), Stopped.to_string());
}
