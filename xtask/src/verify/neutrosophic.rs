//! The graph of Tables 2 and 3, and the concepts of Table 8. Phases count multiples of π.

use anyhow::{Context, Result};
use fca::{
    Chain, ComplexNeutrosophic, Miner, NeutrosophicConcept, NeutrosophicContext, NeutrosophicValue,
};
use fuzzy_core::{EdgeRule, NeutrosophicGraph};

use super::{Computed, input_rows};

const TABLE_2: &str = include_str!("../../papers/neutrosophic/table-2.csv");
const TABLE_8: &str = include_str!("../../../docs/examples/air-quality.csv");
const EDGES: [(usize, usize); 4] = [(0, 1), (0, 2), (1, 3), (2, 3)];

pub(super) fn compute(computed: &mut Computed) -> Result<()> {
    graph(computed)?;
    let rows = input_rows(TABLE_8)?;
    let (objects, cells) = (
        rows.iter().map(|row| &row[0]),
        rows.iter().map(|row| &row[1..]),
    );
    let context = NeutrosophicContext::from_cells(objects, ["y1", "y2", "y3"], cells)?;
    for ((x, y), &value) in context.values().indexed_iter() {
        // Tables 5, 6 and 7 each hold one grade of Table 8.
        for table in 5..=7 {
            let cell = format!("{} {}", context.objects()[x], context.attributes()[y]);
            insert_numbers(computed, &format!("Table {table}"), &cell, value);
        }
    }
    for chain in [Chain::IndeterminacyPhase, Chain::FalsityPhase] {
        computed.insert(
            "The top value",
            chain,
            number(ComplexNeutrosophic::top(), chain),
        );
    }
    concepts(computed, &context)
}

fn graph(computed: &mut Computed) -> Result<()> {
    let vertices = input_rows(TABLE_2)?.into_iter().map(|row| row[1].parse());
    let mut graph = NeutrosophicGraph::new(vertices.collect::<Result<Vec<_>, _>>()?);
    for (a, b) in EDGES {
        let value = graph.connect(a, b, EdgeRule::Minimum)?;
        insert_numbers(
            computed,
            "Table 3",
            &format!("x{}-x{}", a + 1, b + 1),
            value,
        );
    }
    let violations = graph.violations();
    let obeys = |&&edge: &&_| violations.iter().all(|violation| violation.edge != edge);
    let lawful = EDGES.iter().filter(obeys).count();
    computed.insert("Definition 4", "edges of Table 3 that obey it", lawful);
    Ok(())
}

fn concepts(
    computed: &mut Computed,
    context: &NeutrosophicContext<ComplexNeutrosophic>,
) -> Result<()> {
    // The paper numbers its concepts by the size of their generators, and then in their order.
    let mut concepts = Miner::new().collect(context)?;
    concepts.sort_by_key(|concept| (concept.generator().len(), concept.generator().to_vec()));
    for (number, concept) in (1..).zip(&concepts) {
        let example = format!("Concept {number}");
        let names = context.objects().iter().chain(context.attributes());
        for (name, value) in names.zip([concept.extent(), concept.generating_intent()].concat()) {
            match value == ComplexNeutrosophic::top() {
                true => computed.insert(&example, name, "top"),
                false => insert_numbers(computed, &example, name, value),
            }
        }
    }

    let numbers = |is_meant: &dyn Fn(&NeutrosophicConcept<_>) -> bool| {
        let meant = (1..)
            .zip(&concepts)
            .filter(|(_, concept)| is_meant(concept));
        let numbers: Vec<_> = meant
            .map(|(number, _): (u32, _)| number.to_string())
            .collect();
        numbers.join(", ")
    };
    let closed = numbers(&|concept| concept.intent() == concept.generating_intent());
    computed.insert("Definition 6", "concepts whose intent is closed", closed);
    let below_top = concepts
        .first()
        .context("there is no top")?
        .lower_neighbours();
    let below_top = numbers(&|concept| below_top.contains(concept));
    computed.insert("Steps 2 and 3", "lower neighbours of concept 1", below_top);
    computed.insert("Steps 2 and 3", "concepts", concepts.len());
    Ok(())
}

fn insert_numbers(computed: &mut Computed, example: &str, place: &str, value: ComplexNeutrosophic) {
    for &chain in ComplexNeutrosophic::CHAINS {
        computed.insert(example, format!("{place} {chain}"), number(value, chain));
    }
}

fn number(value: ComplexNeutrosophic, chain: Chain) -> f64 {
    value.level(chain).get() * if chain.is_phase() { 2.0 } else { 1.0 }
}
