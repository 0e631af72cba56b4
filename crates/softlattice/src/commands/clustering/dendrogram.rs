//! The picture of a dendrogram, with its objects down the side and its root on the right.

use anyhow::Result;
use indexmap::IndexSet;
use simclust::{Clustering, Tree};

use crate::output::{Axis, Figure, Panel, Pen};

const MOST_ROWS: usize = 60;
const ROW_HEIGHT: f64 = 16.0;
const WIDTH: f64 = 520.0;
/// A name is cut short after this many characters.
const LONGEST_NAME: usize = 40;

/// `threshold` is where to mark the cut, if that is not the clustering's own threshold.
pub(super) fn draw(
    tree: &Tree,
    names: &[String],
    cut: Option<&Clustering>,
    threshold: Option<f64>,
) -> Result<Figure> {
    let dendrogram = tree.dendrogram(MOST_ROWS, cut)?;
    let mark = threshold.or(cut.and_then(Clustering::threshold));
    let levels = dendrogram.forks.iter().map(|fork| fork.similarity);
    let lowest = levels.chain(mark).fold(1.0, f64::min);
    let end = if lowest < 1.0 {
        lowest - 0.03 * (1.0 - lowest)
    } else {
        0.0
    };
    let rows = dendrogram.tips.len() as f64;
    let labels = (dendrogram.tips.iter()).map(|tip| label(&names[tip.object], tip.size));
    let mut panel = Panel::new(
        title(names.len(), cut, dendrogram.strays),
        Axis::new("similarity", 1.0, end),
        Axis::new("", rows, -1.0).ticks((0..).map(f64::from).zip(labels)),
        [WIDTH, (rows + 1.0) * ROW_HEIGHT.max(160.0 / (rows + 1.0))],
    );
    if let Some(mark) = mark {
        panel.line(Pen::GREY.dashed(), [(mark, -1.0), (mark, rows)]);
    }

    // Colours go down the page, so that neighbouring clusters never share one.
    let colours: IndexSet<usize> = dendrogram.tips.iter().map(|tip| tip.cluster).collect();
    // Where the line of each tip, and then of each fork, starts.
    let mut starts: Vec<_> = (0..dendrogram.tips.len())
        .map(|row| (1.0, row as f64))
        .collect();
    for fork in &dendrogram.forks {
        let colour = fork.cluster.and_then(|c| colours.get_index_of(&c));
        let [upper, lower] = fork.sides.map(|side| starts[side]);
        let corners = [upper, lower].map(|(_, row)| (fork.similarity, row));
        let pen = colour.map_or(Pen::GREY, Pen::series).width(1.5);
        panel.line(pen, [upper, corners[0], corners[1], lower]);
        starts.push((fork.similarity, upper.1.midpoint(lower.1)));
    }
    Ok(Figure::default().row([panel]))
}

fn title(objects: usize, cut: Option<&Clustering>, strays: usize) -> String {
    let counted = |count, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let mut title = counted(objects, "object");
    if let Some(cut) = cut {
        title += &format!(" in {}", counted(cut.cluster_count(), "cluster"));
    }
    if strays > 0 {
        title += &format!(
            "; not drawn: {} between the main branches",
            counted(strays, "stray")
        );
    }
    title
}

fn label(name: &str, size: usize) -> String {
    let name = match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    };
    match size {
        1 => name,
        _ => format!("{name} and {} more", size - 1),
    }
}
