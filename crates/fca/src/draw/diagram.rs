use super::label::Labels;
use super::layout::Layout;
use super::members::Members;
use super::scene::Scene;
use super::sheet::Sheet;
use super::{dot, html, svg, tikz};

/// A line diagram that has been laid out.
///
/// ```
/// use fca::draw::{Drawer, Label};
/// use fca::{Context, Miner};
///
/// let context = Context::new(["frog", "duck"], ["swims", "flies"], [vec![0], vec![0, 1]])?;
/// let lattice = Miner::new().lattice(&context)?;
/// let diagram = Drawer::new().draw(&lattice, Label::from)?;
/// let diagram = diagram.title("Pond life").legend(["Animals are in italics."]);
/// assert!(diagram.to_tikz().contains("Pond life"));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    pub(super) scene: Scene,
    pub(super) members: Members,
    pub(super) labels: Labels,
    pub(super) layout: Layout,
    pub(super) title: Option<String>,
    pub(super) legend: Vec<String>,
}

impl Diagram {
    /// Writes `title` above the diagram.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into()),
            ..self
        }
    }

    /// Writes these paragraphs below the diagram, in place of the one that explains counts.
    pub fn legend(self, paragraphs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            legend: paragraphs.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// The labels that were asked for, or chosen.
    pub fn labels(&self) -> Labels {
        self.labels
    }

    /// The layout that was asked for, or chosen.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// An SVG document.
    pub fn to_svg(&self) -> String {
        svg::render(&self.sheet())
    }

    /// A Graphviz graph with the same text, which `dot` lays out anew.
    pub fn to_dot(&self) -> String {
        dot::render(&self.sheet())
    }

    /// A `standalone` document with one TikZ picture, for pdfLaTeX, LuaLaTeX or XeLaTeX.
    pub fn to_tikz(&self) -> String {
        tikz::render(&self.sheet())
    }

    /// A web page that needs no network, in which to search, explore and rearrange the diagram.
    /// It holds the name of every object, whatever the labels show.
    pub fn to_html(&self) -> String {
        html::render(&self.sheet(), &self.members)
    }

    pub(super) fn sheet(&self) -> Sheet {
        Sheet::new(self.scene.clone(), self.title.as_deref(), &self.legend)
    }
}
