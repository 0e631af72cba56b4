//! Example 3 of the T-spherical paper: six cars, their four matrices, and Tables 6 to 9.

use anyhow::Result;
use ndarray::Array2;
use simclust::{Clustering, Measure, Refusal, Similarity, TSpherical, Table};

use super::{Computed, input_rows};

/// The paper's Table 5.
const CARS: &str = include_str!("../../../docs/examples/cars.csv");
/// The thresholds of Tables 6 to 9. Each is a rounded similarity, and names the pair that has it.
const THRESHOLDS: &str = include_str!("../../papers/spherical/thresholds.csv");
/// The power that the text gives.
const STATED_POWER: u32 = 6;

/// One row of Tables 6 to 9.
struct Class {
    number: String,
    printed: f64,
    pair: Option<[usize; 2]>,
    /// False where no edge is meant, or the printed threshold is a misprinted entry of the matrix.
    cuts_at_pair: bool,
}

pub(super) fn compute(computed: &mut Computed) -> Result<()> {
    let power = power_of_table_6()?;
    computed.insert("Example 3, TS1 matrix", "power", power);
    computed.insert(
        "Example 3, TS1 graph",
        "edges in descending order",
        edge_order(&matrix(Measure::Ts1, power)?),
    );
    for (name, measure, power, table) in [
        ("TS1", Measure::Ts1, power, "Table 6"),
        ("TS2", Measure::Ts2, STATED_POWER, "Table 7"),
        ("TS3", Measure::Ts3, STATED_POWER, "Table 8"),
        ("TS4", Measure::Ts4, STATED_POWER, "Table 9"),
    ] {
        let matrix = matrix(measure, power)?;
        for ((a, b), value) in matrix.indexed_iter() {
            let place = format!("(P{}, P{})", a + 1, b + 1);
            computed.insert(format!("Example 3, {name} matrix"), place, value);
        }
        let tree = similarity(measure).spanning_tree(&cars(power)?)?;
        for class in classes(table)? {
            let place = |part| format!("class {}, {part}", class.number);
            let meant = class.pair.map_or(class.printed, |pair| matrix[pair]);
            let threshold = if class.cuts_at_pair {
                meant
            } else {
                class.printed
            };
            computed.insert(table, place("threshold"), meant);
            computed.insert(table, place("clusters"), braces(&tree.cut_at(threshold)?));
        }
    }
    Ok(())
}

/// The first power at which TS1 gives every threshold of Table 6, to its four places.
fn power_of_table_6() -> Result<u32> {
    let classes = classes("Table 6")?;
    for power in 1..=2 * STATED_POWER {
        let matrix = matrix(Measure::Ts1, power)?;
        let fits = |class: &Class| {
            (class.pair).is_none_or(|pair| (matrix[pair] - class.printed).abs() <= 0.00005)
        };
        if classes.iter().all(fits) {
            return Ok(power);
        }
    }
    anyhow::bail!("no power gives the thresholds of Table 6")
}

fn cars(power: u32) -> Result<Table> {
    let rows = input_rows(CARS)?;
    let cells = rows.iter().flat_map(|row| &row[1..]);
    let cells = cells.map(|cell| TSpherical::parse_grades(cell));
    let grades = Array2::from_shape_vec((rows.len(), 3), cells.collect::<Result<_, _>>()?)?;
    Ok(Table::from_grades(grades.view(), Some(power))?)
}

fn similarity(measure: Measure) -> Similarity<'static> {
    Similarity::new(measure).refusal(Refusal::Norm)
}

fn matrix(measure: Measure, power: u32) -> Result<Array2<f64>> {
    Ok(similarity(measure).matrix(&cars(power)?)?.into_array())
}

fn classes(table: &str) -> Result<Vec<Class>> {
    let rows = input_rows(THRESHOLDS)?.into_iter();
    let class = |row: Vec<String>| {
        let car = |column: usize| Some(row[column].parse::<usize>().ok()? - 1);
        Ok(Class {
            number: row[1].clone(),
            printed: row[2].parse()?,
            pair: car(3).zip(car(4)).map(Into::into),
            cuts_at_pair: row[5] == "similarity",
        })
    };
    rows.filter(|row| row[0] == table).map(class).collect()
}

/// As in `e63 > e62`.
fn edge_order(matrix: &Array2<f64>) -> String {
    let mut edges: Vec<_> = matrix.indexed_iter().filter(|((a, b), _)| a > b).collect();
    edges.sort_by(|x, y| y.1.total_cmp(x.1));
    let names = edges
        .iter()
        .map(|((a, b), _)| format!("e{}{}", a + 1, b + 1));
    names.collect::<Vec<_>>().join(" > ")
}

/// As in `{P1} {P2, P3}`.
fn braces(clustering: &Clustering) -> String {
    let cluster = |cars: Vec<usize>| {
        let names: Vec<_> = cars.iter().map(|car| format!("P{}", car + 1)).collect();
        format!("{{{}}}", names.join(", "))
    };
    let clusters: Vec<_> = clustering.clusters().into_iter().map(cluster).collect();
    clusters.join(" ")
}
