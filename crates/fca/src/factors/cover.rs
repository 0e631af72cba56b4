//! A small cover of a clarified context, and a bound on the smallest.
//!
//! **Essential crosses.** If one object's row lies within another's, a concept that covers a cross
//! of the smaller row covers the same cross of the larger; likewise for columns. So only the
//! crosses that no smaller row or column has need covering (Belohlavek and Trnecka, 2015).
//!
//! **Forced concepts.** Any concept with the cross (g, m) lies within m′ × g′. If the uncovered
//! crosses there fit into one concept, no other concept with (g, m) covers more, so some least cover
//! of what is left has it. Such concepts are taken for as long as there are any, and only then one
//! is chosen greedily.
//!
//! **The bound.** Crosses of which no two lie in one concept need a concept each. Each concept that
//! is forced before the first greedy choice gives one such cross, its (g, m), and more can be picked
//! from those that are then uncovered. A cover that needed no greedy choice therefore meets the bound.

use super::uncovered::{Tile, Uncovered};
use crate::bits::{contains, insert, intersect, is_subset};
use crate::{Context, Indices, Progress, Result};

/// A search for forced concepts reads all uncovered crosses. While there are more than this, it
/// waits until an eighth of them are gone, so that all searches together cost eight times the first.
const FEW_CROSSES: usize = 2_000;

/// The concepts of a cover, and how many any cover needs at least.
pub(super) fn cover(context: &Context, progress: Progress<'_>) -> Result<(Vec<Tile>, usize)> {
    let essential = essential_crosses(context)?;
    let (mut uncovered, mut chosen) = (essential.clone(), Vec::new());
    take_forced(&mut uncovered, &mut chosen);
    let lower_bound = chosen.len() + crosses_apart(uncovered.clone());

    // The columns are a cover too, and on a table without structure a smaller one.
    let mut columns = Vec::from_iter(essential.crosses().into_iter().map(|cross| cross.1));
    columns.sort_unstable();
    columns.dedup();
    let mut last_search = uncovered.len();
    while let Some(concept) = uncovered.greedy_choice() {
        progress.report("factors", chosen.len() as u64, None)?;
        uncovered.cover(&concept);
        chosen.push(concept);
        if uncovered.len() <= FEW_CROSSES.max(last_search - last_search / 8) {
            take_forced(&mut uncovered, &mut chosen);
            last_search = uncovered.len();
        }
        if chosen.len() > columns.len() {
            chosen = columns.iter().map(|&at| essential.having(&[at])).collect();
            break;
        }
    }
    Ok((chosen, lower_bound))
}

fn essential_crosses(context: &Context) -> Result<Uncovered<'_>> {
    let mut crosses = Uncovered::new(context)?;
    for (object, row) in context.rows().enumerate() {
        let larger = context.extent_of(row)?.into_iter();
        crosses.strike(
            larger.filter(|&at| at != object),
            &context.row_sets().bits(object),
        );
    }
    for (attribute, column) in context.columns().enumerate() {
        let mut larger = vec![0; context.row_sets().stride()];
        let others = context.intent_of(column.clone())?.into_iter();
        others
            .filter(|&at| at != attribute)
            .for_each(|at| insert(&mut larger, at));
        crosses.strike(column, &larger);
    }
    Ok(crosses)
}

fn take_forced(uncovered: &mut Uncovered<'_>, chosen: &mut Vec<Tile>) {
    loop {
        let before = chosen.len();
        for (object, attribute) in uncovered.crosses() {
            if contains(uncovered.open(object), attribute)
                && let Some(concept) = forced_by(uncovered, object, attribute)
            {
                uncovered.cover(&concept);
                chosen.push(concept);
            }
        }
        if chosen.len() == before {
            return;
        }
    }
}

/// The concept that has all uncovered crosses of `attribute′ × object′`, if there is one.
fn forced_by(uncovered: &Uncovered<'_>, object: usize, attribute: usize) -> Option<Tile> {
    let row = uncovered.row(object);
    // Of the objects with such crosses: the attributes of the crosses, and those that all have.
    let (mut wanted, mut shared) = (uncovered.open(object).to_vec(), row.to_vec());
    for other in uncovered.column(attribute) {
        let open = uncovered.open(other).iter().zip(row).map(|(a, b)| a & b);
        if open.clone().any(|word| word != 0) {
            wanted.iter_mut().zip(open).for_each(|(a, b)| *a |= b);
            intersect(&mut shared, uncovered.row(other));
            if !is_subset(&wanted, &shared) {
                return None;
            }
        }
    }
    Some(uncovered.having(&Vec::from_iter(Indices::of_bits(&wanted))))
}

/// How many uncovered crosses can be picked so that no two lie in one concept. Those in short rows
/// and columns rule out the fewest others, and come first.
fn crosses_apart(mut uncovered: Uncovered<'_>) -> usize {
    let (context, mut crosses, mut picked) = (uncovered.context, uncovered.crosses(), 0);
    let rows = Vec::from_iter(context.rows().map(|row| row.len()));
    let columns = Vec::from_iter(context.columns().map(|column| column.len()));
    crosses.sort_by_key(|&(object, attribute)| rows[object] * columns[attribute]);
    for (object, attribute) in crosses {
        if contains(uncovered.open(object), attribute) {
            picked += 1;
            uncovered.strike(
                uncovered.column(attribute),
                &context.row_sets().bits(object),
            );
        }
    }
    picked
}
