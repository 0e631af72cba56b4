//! Runs the Rust code of the README and the manual as doctests, here where every crate is at hand.
#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    fuzzy_core: "docs/fuzzy-core.md",
    fca: "docs/fca.md",
    scaling: "docs/scaling.md",
    stability: "docs/stability.md",
    diagrams: "docs/diagrams.md",
    rules: "docs/rules.md",
    factors: "docs/factors.md",
    graded: "docs/graded.md",
    mining: "docs/mining.md",
    neutrosophic: "docs/neutrosophic.md",
    interval: "docs/interval.md",
    ratings: "docs/ratings.md",
    simclust: "docs/simclust.md",
    roughdec: "docs/roughdec.md",
    classifier: "docs/classifier.md",
    columns: "docs/columns.md",
    decision_rules: "docs/decision-rules.md",
    scores_and_costs: "docs/scores-and-costs.md",
    ftrans: "docs/ftrans.md",
}
