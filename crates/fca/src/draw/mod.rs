//! Line diagrams of any [`Poset`], as SVG, TikZ, DOT and a web page.
//!
//! No two labels overlap. By default the [`Layout`] is the clearer of two, in which no edge passes
//! through a concept that is not its end.
//!
//! ```
//! use fca::draw::{Drawer, Label};
//! use fca::{Context, Miner};
//!
//! let context = Context::new(["frog", "duck"], ["swims", "flies"], [vec![0], vec![0, 1]])?;
//! let lattice = Miner::new().lattice(&context)?;
//! let svg = Drawer::new().draw(&lattice, Label::from)?.to_svg();
//! assert!(svg.contains("duck"));
//! # Ok::<(), fca::Error>(())
//! ```

mod caption;
mod diagram;
mod dot;
mod geometry;
mod graph;
mod html;
mod label;
mod layout;
mod members;
mod scene;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tikz;

pub use self::diagram::Diagram;
use self::graph::Graph;
pub use self::label::{Label, Labels};
pub use self::layout::Layout;
use self::members::Members;
use self::scene::Node;
use crate::{Error, Poset, Result};

/// Lays out line diagrams.
///
/// ```
/// use fca::Poset;
/// use fca::draw::{Drawer, Label, Labels};
///
/// let kinds = Poset::new(vec!["bird", "owl"], [(1, 0)])?;
/// let label = |&name: &&'static str| Label::new(vec![(0, name.into())], Vec::new());
/// let diagram = Drawer::new().labels(Labels::Full).draw(&kinds, label)?;
/// assert!(diagram.to_dot().contains("0 -> 1"));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawer {
    labels: Option<Labels>,
    layout: Option<Layout>,
    limit: usize,
}

impl Drawer {
    /// The most concepts that a diagram has by default.
    pub const DEFAULT_LIMIT: usize = 1_000;

    /// A drawer that chooses the labels and the layout.
    pub fn new() -> Self {
        Self {
            labels: None,
            layout: None,
            limit: Self::DEFAULT_LIMIT,
        }
    }

    /// How much of its label each concept shows. `None` chooses counts for an iceberg or for more
    /// than 60 objects, and otherwise reduced labels.
    pub fn labels(self, labels: impl Into<Option<Labels>>) -> Self {
        Self {
            labels: labels.into(),
            ..self
        }
    }

    /// How the concepts are placed. `None` chooses the clearer layout.
    pub fn layout(self, layout: impl Into<Option<Layout>>) -> Self {
        Self {
            layout: layout.into(),
            ..self
        }
    }

    /// Refuses to draw more than this many concepts, or twenty times as many covers.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Lays out `poset`, whose concepts `label` describes in full.
    ///
    /// # Errors
    /// [`Error::Limit`] if it has more concepts or covers than the [`limit`](Self::limit) allows.
    pub fn draw<'a, C>(
        &self,
        poset: &'a Poset<C>,
        label: impl Fn(&'a C) -> Label<'a>,
    ) -> Result<Diagram> {
        let sizes = [
            ("concepts to draw", poset.concept_count(), self.limit),
            (
                "covers to draw",
                poset.cover_count(),
                self.limit.saturating_mul(20),
            ),
        ];
        if let Some((name, _, limit)) = sizes.into_iter().find(|(_, size, limit)| size > limit) {
            let advice = "draw fewer, as with a support floor";
            return Err(Error::Limit {
                name,
                limit,
                advice,
            });
        }
        let graph = Graph::new(poset.concept_count(), poset.covers().collect());
        let members = Members::new(poset.concepts().iter().map(label));
        let labels = self
            .labels
            .unwrap_or_else(|| caption::default_labels(&members, &graph));
        let captions = caption::captions(&members, &graph, labels);
        let nodes: Vec<Node> = captions.into_iter().map(Node::new).collect();
        let (layout, scene) = layout::arrange(&graph, &nodes, self.layout);
        Ok(Diagram {
            legend: Vec::from_iter(caption::legend(&members, labels)),
            title: None,
            scene,
            members,
            labels,
            layout,
        })
    }
}

impl Default for Drawer {
    fn default() -> Self {
        Self::new()
    }
}
