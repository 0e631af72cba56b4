//! Results as a downstream program uses them: folded, hashed, printed and serialised.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::ControlFlow;

use fca::{
    Basis, Context, Encoding, Error, GradedContext, Implication, Induced, Miner, MinerOf,
    Neutrosophic, NeutrosophicContext, Result, Share, ThreeWayMiner,
};

const BIRDS: [&str; 2] = ["duck", "owl"];
const HABITS: [&str; 2] = ["swims", "flies"];

fn crisp() -> Context {
    Context::new(BIRDS, HABITS, [vec![0, 1], vec![1]]).unwrap()
}

fn graded() -> GradedContext {
    GradedContext::new(
        BIRDS,
        HABITS,
        ndarray::array![[1.0, 0.5], [0.0, 1.0]].view(),
    )
    .unwrap()
}

fn neutrosophic() -> NeutrosophicContext<Neutrosophic> {
    let cells = [["(1, 0, 0)", "(0.5, 0, 0)"], ["(0, 0, 1)", "(1, 0, 0)"]];
    NeutrosophicContext::from_cells(BIRDS, HABITS, cells).unwrap()
}

/// Checks that there are `all` concepts, and `large` ones with three quarters of the objects.
fn check_verbs<T, E>(miner: MinerOf<E>, context: &T, [all, large]: [usize; 2]) -> Result<()>
where
    E: Encoding<T, Concept: Eq + Hash>,
{
    assert_eq!(miner.lattice(context)?.concept_count(), all);
    for (miner, count) in [(miner, all), (miner.min_support(Share::new(3, 4)?), large)] {
        assert_eq!(miner.count(context)?, count as u64);
        assert_eq!(
            miner.fold(context, || 0, |sum, _| *sum += 1, |a, b| a + b)?,
            count
        );
        assert_eq!(miner.iceberg(context)?.concept_count(), count);
        let mut kept = HashSet::<_>::from_iter(miner.collect(context)?);
        assert_eq!(kept.len(), count);
        miner.stream(context, |concept| {
            assert!(kept.remove(&concept));
            ControlFlow::<()>::Continue(())
        })?;
        assert!(kept.is_empty());
    }
    Ok(())
}

#[test]
fn every_kind_has_every_verb() -> Result<()> {
    check_verbs(Miner::new(), &crisp(), [2, 1])?;
    check_verbs(ThreeWayMiner::new(Induced::Object), &crisp(), [4, 1])?;
    check_verbs(Miner::new(), &graded(), [4, 2])?;
    check_verbs(Miner::new(), &neutrosophic(), [4, 2])
}

#[test]
fn part_of_an_object_is_no_floor() {
    assert!(matches!(
        Miner::new().min_support(0.5).count(&crisp()),
        Err(Error::Value(_))
    ));
    assert_eq!(Miner::new().min_support(2.0).count(&crisp()), Ok(1));
}

#[test]
fn implications_print_their_names() -> Result<()> {
    let basis = Basis::new().canonical(&crisp())?;
    assert_eq!(basis.to_string(), "∅ → flies\n");
    assert_eq!(basis.minimised()?.to_string(), "∅ → flies\n");
    assert_eq!(
        Basis::new().luxenburger(&crisp())?[0].to_string(),
        "flies → swims"
    );
    assert_eq!(Implication::new([2, 0], [1]).to_string(), "#0, #2 → #1");
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn results_serialise_with_their_names() -> Result<()> {
    use serde_json::json;

    let top = json!({
        "support": 2, "intent": [1], "extent": [0, 1], "intent_names": ["flies"], "extent_names": BIRDS,
    });
    let duck = json!({
        "support": 1, "intent": [0, 1], "extent": [0], "intent_names": HABITS, "extent_names": ["duck"],
    });
    let lattice = json!({"concepts": [top, duck], "covers": [[1, 0]]});
    assert_eq!(json!(Miner::new().lattice(&crisp())?), lattice);

    let basis = json!([{
        "premise": [], "conclusion": [1], "support": 2, "confidence": 1.0,
        "premise_names": [], "conclusion_names": ["flies"],
    }]);
    assert_eq!(json!(Basis::new().canonical(&crisp())?), basis);

    let owl = json!(ThreeWayMiner::new(Induced::Object).collect(&crisp())?[2]);
    assert_eq!(owl["extent_names"], json!(["owl"]));
    assert_eq!(owl["negative_intent_names"], json!(["swims"]));

    let flying = json!(Miner::new().collect(&graded())?[1]);
    assert_eq!(flying["extent"][0], json!({"name": "duck", "value": 0.5}));
    let flying = json!(neutrosophic().concept([1])?);
    assert_eq!(flying["generator_names"], json!(["flies"]));
    assert_eq!(flying["extent"][1]["name"], "owl");
    Ok(())
}
