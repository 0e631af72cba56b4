//! What survives of the paper on linguistic probability, and Pawlak's flu table in place of the rest.

use anyhow::Result;
use roughdec::{DecisionTable, FixedBitSet, FuzzySet, Reducts, Scale, Schema, event_probability};

use super::{Computed, input_rows};

pub(super) fn compute(computed: &mut Computed) -> Result<()> {
    scale(computed)?;
    event(computed)?;
    flu(computed)
}

fn scale(computed: &mut Computed) -> Result<()> {
    let names = input_rows(include_str!("../../papers/rough/scale.csv"))?.concat();
    let scale = Scale::symmetric(&names)?;
    for name in &names {
        let term = scale.term(name)?;
        computed.insert("The symmetric scale", name, term);
        computed.insert("The map v", name, scale.degree(term)?);
    }
    Ok(())
}

fn event(computed: &mut Computed) -> Result<()> {
    let rows = input_rows(include_str!("../../papers/rough/event.csv"))?;
    let column = |index: usize| {
        rows.iter()
            .map(|row| row[index].parse())
            .collect::<Result<Vec<f64>, _>>()
    };
    let probability = event_probability(&FuzzySet::new(column(1)?)?, &column(2)?)?;
    computed.insert("A fuzzy event", "its probability", probability);
    Ok(())
}

fn flu(computed: &mut Computed) -> Result<()> {
    const EXAMPLE: &str = "Pawlak's flu table";
    let attributes = ["headache", "muscle pain", "temperature"];
    let rows = input_rows(include_str!("../../papers/rough/flu.csv"))?;
    let table = DecisionTable::from_rows(&Schema::new(attributes, "flu")?, &rows)?;

    let approximation = table.approximation("yes")?;
    let patients =
        |rows: FixedBitSet| Vec::from_iter(rows.ones().map(|row| (row + 1).to_string())).join(", ");
    computed.insert(
        EXAMPLE,
        "lower approximation",
        patients(approximation.lower),
    );
    computed.insert(
        EXAMPLE,
        "upper approximation",
        patients(approximation.upper),
    );
    computed.insert(EXAMPLE, "dependency", table.dependency());

    let names = |reduct: &Vec<usize>| {
        Vec::from_iter(reduct.iter().map(|&index| attributes[index])).join(", ")
    };
    let reducts = Reducts::default().all(&table)?;
    computed.insert(
        EXAMPLE,
        "reducts",
        Vec::from_iter(reducts.iter().map(names)).join("; "),
    );
    Ok(())
}
