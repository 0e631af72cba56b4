//! The green products, on a context and losses that were fitted to the paper's prose.

use anyhow::{Context as _, Result};
use fca::{
    Context, DecisionRule, Interval, IntervalSearch, Losses, Recommendation, Recommender, Region,
    Share,
};

use super::{Computed, input_rows};

const PRODUCTS: &str = include_str!("../../../docs/examples/green-products.csv");
const LOSSES: [f64; 6] = [0.0, 9.0, 15.0, 17.0, 2.0, 0.0];
const ATTRIBUTES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const CONSUMERS: [usize; 2] = [4, 5];
const QUERIES: [(&str, &[usize]); 3] = [("a", &[0]), ("ac", &[0, 2]), ("ad", &[0, 3])];

pub(super) fn compute(computed: &mut Computed) -> Result<()> {
    let rows = input_rows(PRODUCTS)?;
    let (objects, cells) = (
        rows.iter().map(|row| &row[0]),
        rows.iter().map(|row| &row[1..]),
    );
    let context = Context::from_cells(objects, ATTRIBUTES, cells)?;
    let losses = Losses::new(LOSSES)?;
    let recommender = Recommender::new(CONSUMERS, losses).rule(DecisionRule::Regional);
    let first_clear = recommender.recommend(&context, &[0])?.alpha;
    computed.insert("Section 4.1", "first clear α for a", first_clear);

    // As in the paper, one decision space is built and then moved from each α to the next.
    let search = IntervalSearch::new(Interval::new(Share::ZERO, Share::ONE)?);
    let mut space = search.required([0]).decisions(CONSUMERS).find(&context)?;
    for sixths in 1..=6 {
        let mut insert = |place: &str, value: &dyn std::fmt::Display| {
            for example in ["Section 4.1", "Figure 5"] {
                computed.insert(example, format!("α = {sixths}/6: {place}"), value);
            }
        };
        let (alpha, before) = (Share::new(sixths, 6)?, space.concept_count());
        space.move_to(Interval::new(alpha, Share::ONE)?)?;
        insert("concepts with a", &space.concept_count());
        insert(
            "more concepts with a than before",
            &(space.concept_count() > before),
        );
        let has_abdf = space
            .concepts()
            .any(|concept| concept.intent == [0, 1, 3, 5]);
        insert("abdf is a concept", &has_abdf);
        for concept in space.concepts() {
            let name: String = concept.intent.iter().map(|&at| ATTRIBUTES[at]).collect();
            let decision = space.decision(&concept, losses)?.context("no decision")?;
            let cost = decision.losses.context("no losses")?;
            insert(&format!("{name}, accept"), &cost.accept);
            insert(&format!("{name}, defer"), &cost.defer);
            insert(&format!("{name}, reject"), &cost.reject);
            insert(&format!("{name}, action"), &decision.action.action());
        }
        for (name, conditions) in QUERIES {
            let at_alpha = recommender.clone().alpha(alpha);
            let Recommendation { decisions, .. } = at_alpha.recommend(&context, conditions)?;
            let best = decisions[0];
            insert(&format!("first decision for {name}"), &best.action.action());
            if best.action == Region::Positive {
                insert(
                    &format!("{name} is recommended to"),
                    &ATTRIBUTES[best.attribute],
                );
            }
        }
    }
    Ok(())
}
