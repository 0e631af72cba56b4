//! Line diagrams of any [`Poset`], as SVG, DOT and TikZ.
//!
//! The layout is layered, with few crossings. No two labels overlap, and no edge passes through a
//! node that is not its end.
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
mod dot;
mod geometry;
mod label;
mod layers;
mod ordering;
mod scene;
mod spacing;
mod svg;
#[cfg(test)]
mod tests;
mod tikz;

use self::caption::Caption;
pub use self::label::{Label, Labels};
use self::layers::Layers;
use self::scene::Scene;
use crate::{Error, Poset, Result};

/// Lays out line diagrams.
///
/// ```
/// use fca::Poset;
/// use fca::draw::{Drawer, Label, Labels};
///
/// let kinds = Poset::new(vec!["bird", "owl"], [(1, 0)])?;
/// let label = |&name: &&'static str| {
///     let mut label = Label::default();
///     label.attributes.push((0, name.into()));
///     label
/// };
/// let diagram = Drawer::new().labels(Labels::Full).draw(&kinds, label)?;
/// assert!(diagram.to_dot().contains("0 -> 1"));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawer {
    labels: Labels,
    limit: usize,
}

impl Drawer {
    /// The most concepts that a diagram has by default.
    pub const DEFAULT_LIMIT: usize = 1_000;

    /// A drawer with reduced labels.
    pub fn new() -> Self {
        Self {
            labels: Labels::Reduced,
            limit: Self::DEFAULT_LIMIT,
        }
    }

    /// How much of its label each concept shows.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// Refuses to draw more than this many concepts.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Lays out `poset`, whose concepts `label` describes in full.
    ///
    /// # Errors
    /// [`Error::Limit`] if it has more concepts than the [`limit`](Self::limit).
    pub fn draw<'a, C>(
        &self,
        poset: &'a Poset<C>,
        label: impl Fn(&'a C) -> Label<'a>,
    ) -> Result<Diagram> {
        if poset.concept_count() > self.limit {
            let advice = "draw fewer, as with a support floor";
            return Err(Error::Limit {
                name: "concepts to draw",
                limit: self.limit,
                advice,
            });
        }
        let caption = |concept| {
            Ok(Caption::new(
                &self.labels.of(poset, concept, &label)?,
                self.labels,
            ))
        };
        let captions = (0..poset.concept_count())
            .map(caption)
            .collect::<Result<Vec<_>>>()?;
        let covers: Vec<_> = poset.covers().collect();
        let mut layers = Layers::new(captions.len(), &covers);
        ordering::reduce_crossings(&mut layers);
        Ok(Diagram {
            scene: Scene::new(&layers, captions, self.labels),
            covers,
        })
    }
}

impl Default for Drawer {
    fn default() -> Self {
        Self::new()
    }
}

/// A line diagram that has been laid out.
#[derive(Clone, Debug)]
pub struct Diagram {
    scene: Scene,
    covers: Vec<(usize, usize)>,
}

impl Diagram {
    /// An SVG document.
    pub fn to_svg(&self) -> String {
        svg::render(&self.scene)
    }

    /// A Graphviz graph with the same labels, which `dot` lays out anew.
    pub fn to_dot(&self) -> String {
        dot::render(&self.scene.nodes, &self.covers)
    }

    /// A LaTeX document of the class `standalone` with one TikZ picture.
    pub fn to_tikz(&self) -> String {
        tikz::render(&self.scene)
    }
}
