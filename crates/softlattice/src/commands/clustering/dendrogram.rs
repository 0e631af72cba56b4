//! The dendrogram, with its objects down the side and its root on the right.
//!
//! A large tree is drawn as its main branches: the merges whose smaller side is largest. Its last
//! merges would show little but outliers, joining one by one.

use std::cmp::Reverse;

use simclust::{Clustering, Merge, Tree};

use crate::output::{Axis, Figure, Panel, Pen};

const MOST_ROWS: usize = 60;
const ROW_HEIGHT: f64 = 16.0;
const WIDTH: f64 = 520.0;
/// A name is cut short after this many characters.
const LONGEST_NAME: usize = 40;

/// A cluster of the tree, as it is drawn.
#[derive(Clone, Copy)]
struct Branch {
    size: usize,
    /// An object from its largest part, which names and colours it.
    object: usize,
    /// The last drawn merge within it.
    fork: Option<usize>,
}

struct Drawing<'a> {
    names: &'a [String],
    cut: Option<&'a Clustering>,
    merges: Vec<Merge>,
    /// The objects, and then the result of each merge.
    branches: Vec<Branch>,
    labels: Vec<String>,
    /// The clusters of the cut, in the order in which they got their colours.
    coloured: Vec<usize>,
    lines: Vec<(Pen, [(f64, f64); 3])>,
}

/// `threshold` is where to mark the cut, if that is not the clustering's own threshold.
pub(super) fn draw(
    tree: &Tree,
    names: &[String],
    cut: Option<&Clustering>,
    threshold: Option<f64>,
) -> Figure {
    let merges = tree.merges();
    let root_similarity = merges.last().map_or(0.0, |merge| merge.similarity);
    let mut drawing = Drawing {
        names,
        cut,
        branches: branches(names.len(), &merges, cut),
        merges,
        labels: Vec::new(),
        coloured: Vec::new(),
        lines: Vec::new(),
    };
    drawing.place(drawing.branches.len() - 1);

    let mark = threshold.or(cut.and_then(Clustering::threshold));
    let lowest = root_similarity.min(mark.unwrap_or(1.0));
    let end = if lowest < 1.0 {
        lowest - 0.03 * (1.0 - lowest)
    } else {
        0.0
    };
    let rows = drawing.labels.len() as f64;
    let ticks = (0..).map(f64::from).zip(drawing.labels);
    let mut panel = Panel::new(
        title(names.len(), cut),
        Axis::new("similarity", 1.0, end),
        Axis::new("", rows, -1.0).ticks(ticks),
        [WIDTH, (rows + 1.0) * ROW_HEIGHT.max(160.0 / (rows + 1.0))],
    );
    if let Some(mark) = mark {
        panel.line(Pen::GREY.dashed(), [(mark, -1.0), (mark, rows)]);
    }
    for (pen, points) in drawing.lines {
        panel.line(pen.width(1.5), points);
    }
    Figure::default().row([panel])
}

fn title(objects: usize, cut: Option<&Clustering>) -> String {
    let counted = |count, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let mut title = counted(objects, "object");
    if let Some(cut) = cut {
        title += &format!(" in {}", counted(cut.cluster_count(), "cluster"));
    }
    if objects > MOST_ROWS {
        title += &format!(": the {MOST_ROWS} main branches, without their strays");
    }
    title
}

fn branches(objects: usize, merges: &[Merge], cut: Option<&Clustering>) -> Vec<Branch> {
    // A few clusters all get a branch, however small they are.
    let clusters = cut.map(Clustering::cluster_count);
    let is_cut = |merge| clusters.is_some_and(|k| k <= MOST_ROWS / 2 && merge >= objects - k);
    let size = |cluster: usize| cluster.checked_sub(objects).map_or(1, |m| merges[m].size);
    let smaller_side = |merge: usize| merges[merge].clusters.map(size).into_iter().min();
    let mut drawn: Vec<usize> = (0..merges.len()).collect();
    drawn.sort_by_cached_key(|&merge| Reverse((is_cut(merge), smaller_side(merge), merge)));
    drawn.truncate(MOST_ROWS - 1);
    drawn.sort_unstable();

    let leaf = |object| Branch {
        size: 1,
        object,
        fork: None,
    };
    let mut branches: Vec<Branch> = (0..objects).map(leaf).collect();
    for (index, merge) in merges.iter().enumerate() {
        let [a, b] = merge.clusters.map(|cluster| branches[cluster]);
        // If both sides had a fork, this merge would have outranked one of them.
        let fork = drawn.binary_search(&index).ok().map(|_| index);
        branches.push(Branch {
            size: merge.size,
            object: if a.size >= b.size { a.object } else { b.object },
            fork: fork.or(a.fork).or(b.fork),
        });
    }
    branches
}

impl Drawing<'_> {
    /// Draws a cluster below those that are drawn, and gives the point where its stem starts.
    fn place(&mut self, cluster: usize) -> (f64, f64) {
        let Branch { size, object, fork } = self.branches[cluster];
        let Some(fork) = fork else {
            self.labels.push(label(&self.names[object], size));
            return (1.0, self.labels.len() as f64 - 1.0);
        };
        let Merge {
            clusters: mut sides,
            similarity,
            ..
        } = self.merges[fork];
        sides.sort_by_key(|&side| (Reverse(self.branches[side].size), side));
        let starts = sides.map(|side| self.place(side));
        let middle = (similarity, starts[0].1.midpoint(starts[1].1));
        for (side, start) in sides.into_iter().zip(starts) {
            let corner = (similarity, start.1);
            let pen = self.pen(fork, side);
            self.lines.push((pen, [start, corner, middle]));
        }
        middle
    }

    /// The colour of its cluster for a side of a merge that the cut keeps, and otherwise grey.
    fn pen(&mut self, merge: usize, side: usize) -> Pen {
        let Some(cut) = self.cut else {
            return Pen::series(0);
        };
        if merge >= self.names.len() - cut.cluster_count() {
            return Pen::GREY;
        }
        let cluster = cut.labels()[self.branches[side].object];
        if self.coloured.last() != Some(&cluster) {
            self.coloured.push(cluster);
        }
        Pen::series(self.coloured.len() - 1)
    }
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
