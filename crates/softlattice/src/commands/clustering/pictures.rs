//! The pictures of a dendrogram and of a ranking. Both have their objects down the side.

use anyhow::Result;
use indexmap::IndexSet;
use simclust::{Clustering, Place, Tree};

use crate::output::{Axis, Figure, Panel, Pen};

const MOST_ROWS: usize = 60;
const MOST_PLACES: usize = 30;
const ROW_HEIGHT: f64 = 16.0;
const WIDTH: f64 = 520.0;
/// A name is cut short after this many characters.
const LONGEST_NAME: usize = 40;

/// `threshold` is where to mark the cut, if that is not the clustering's own threshold.
pub(super) fn dendrogram(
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
        row_axis(labels),
        [WIDTH, height(dendrogram.tips.len())],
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
    for (tip, start) in dendrogram.tips.iter().zip(starts) {
        let colour = colours.get_index_of(&tip.cluster);
        panel.dots(colour.map_or(Pen::GREY, Pen::series).width(6.0), [start]);
    }
    Ok(Figure::default().row([panel]))
}

/// The scores of the first places, beside how often each object comes first.
pub(super) fn ranking(ranking: &[Place], names: &[String]) -> Figure {
    let shown = &ranking[..ranking.len().min(MOST_PLACES)];
    let bars = |title: &str, x: Axis, y: Axis, colour, width, value: fn(&Place) -> f64| {
        let mut panel = Panel::new(title, x, y, [width, height(shown.len())]);
        for (row, place) in (0..)
            .map(f64::from)
            .zip(shown)
            .filter(|(_, place)| value(place) > 0.0)
        {
            panel.line(Pen::series(colour), [(0.0, row), (value(place), row)]);
            panel.dots(Pen::series(colour).width(9.0), [(value(place), row)]);
        }
        panel
    };
    let title = match shown.len() < ranking.len() {
        true => format!("The first {} of {} objects", shown.len(), ranking.len()),
        false => "Ranking".to_owned(),
    };
    let labels = shown
        .iter()
        .map(|place| format!("{}. {}", place.rank, label(&names[place.object], 1)));
    let scores = Axis::new(
        "score: 0 is the worst object, and 1 the ideal one",
        0.0,
        1.0,
    );
    let shares = Axis::new("share of trials with other weights", 0.0, 1.0);
    let no_labels = row_axis(shown.iter().map(|_| String::new()));
    Figure::default().row([
        bars(&title, scores, row_axis(labels), 0, 0.7 * WIDTH, |place| {
            place.score
        }),
        bars(
            "How often each comes first",
            shares,
            no_labels,
            1,
            0.4 * WIDTH,
            |place| place.first,
        ),
    ])
}

/// An axis on which the rows 0, 1, … go downwards.
fn row_axis(labels: impl ExactSizeIterator<Item = String>) -> Axis {
    Axis::new("", labels.len() as f64, -1.0).ticks((0..).map(f64::from).zip(labels))
}

fn height(rows: usize) -> f64 {
    ((rows + 1) as f64 * ROW_HEIGHT).max(160.0)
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
