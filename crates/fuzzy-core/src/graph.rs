use std::fmt;
use std::str::FromStr;

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use crate::{Chain, Error, NeutrosophicValue, Result};

/// How an edge gets its value from its two ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EdgeRule {
    /// The meet: the best value that the definition of a neutrosophic graph allows.
    #[default]
    Meet,
    /// The smaller number in every chain, as in Singh's "complete" graphs. This breaks the
    /// definition wherever the ends differ in indeterminacy or falsity.
    Minimum,
}

/// A chain in which an edge is better than one of its ends, which the definition forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The ends of the edge.
    pub edge: (usize, usize),
    /// The chain that is too good.
    pub chain: Chain,
}

/// A simple undirected graph whose vertices `0..n` and edges carry neutrosophic values.
///
/// Its text has a line `value` for each vertex, then a line `a -- b: value` for each edge.
///
/// ```
/// use fuzzy_core::{EdgeRule, Neutrosophic, NeutrosophicGraph};
///
/// let mut graph: NeutrosophicGraph<Neutrosophic> = "(0.5, 0.3, 0.2)\n(0.7, 0.6, 0.1)".parse()?;
/// assert_eq!(graph.connect(0, 1, EdgeRule::Meet)?, Neutrosophic::new(0.5, 0.6, 0.2)?);
/// assert!(graph.violations().is_empty());
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Lists<V>", into = "Lists<V>")
)]
pub struct NeutrosophicGraph<V: NeutrosophicValue>(UnGraph<V, V, usize>);

impl<V: NeutrosophicValue> NeutrosophicGraph<V> {
    /// A graph with these vertices, and no edges yet.
    pub fn new(vertices: impl IntoIterator<Item = V>) -> Self {
        let mut graph = UnGraph::default();
        for vertex in vertices {
            graph.add_node(vertex);
        }
        Self(graph)
    }

    /// Adds an edge whose value follows from its ends, and returns that value.
    ///
    /// # Errors
    /// [`Error::Edge`] for a loop, a missing vertex, or an edge that is there already.
    pub fn connect(&mut self, a: usize, b: usize, rule: EdgeRule) -> Result<V> {
        let (from, to) = self.ends_of_new_edge(a, b)?;
        let (from, to) = (self.0[from], self.0[to]);
        let value = match rule {
            EdgeRule::Meet => from.meet(to),
            EdgeRule::Minimum => V::from_levels(|chain| from.level(chain).min(to.level(chain))),
        };
        self.add_edge(a, b, value)?;
        Ok(value)
    }

    /// Adds an edge with any value. [`violations`](Self::violations) says whether it is allowed.
    ///
    /// # Errors
    /// [`Error::Edge`] for a loop, a missing vertex, or an edge that is there already.
    pub fn add_edge(&mut self, a: usize, b: usize, value: V) -> Result<()> {
        let (from, to) = self.ends_of_new_edge(a, b)?;
        self.0.add_edge(from, to, value);
        Ok(())
    }

    /// The value of each vertex.
    pub fn vertices(&self) -> impl Iterator<Item = V> + '_ {
        self.0.node_weights().copied()
    }

    /// The ends and the value of each edge, in the order in which they were added.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, V)> + '_ {
        self.0
            .edge_references()
            .map(|edge| (edge.source().index(), edge.target().index(), *edge.weight()))
    }

    /// Every place where an edge is better than the meet of its ends.
    pub fn violations(&self) -> Vec<Violation> {
        let of_edge = |(a, b, value): (usize, usize, V)| {
            let allowed = self.0[NodeIndex::new(a)].meet(self.0[NodeIndex::new(b)]);
            V::CHAINS
                .iter()
                .filter(move |&&chain| {
                    chain
                        .compare(value.level(chain), allowed.level(chain))
                        .is_gt()
                })
                .map(move |&chain| Violation {
                    edge: (a, b),
                    chain,
                })
        };
        self.edges().flat_map(of_edge).collect()
    }

    /// The graph, for petgraph's algorithms and its DOT writer.
    pub fn graph(&self) -> &UnGraph<V, V, usize> {
        &self.0
    }

    fn ends_of_new_edge(&self, a: usize, b: usize) -> Result<(NodeIndex<usize>, NodeIndex<usize>)> {
        let (from, to, vertices) = (NodeIndex::new(a), NodeIndex::new(b), self.0.node_count());
        if a == b || a.max(b) >= vertices || self.0.contains_edge(from, to) {
            return Err(Error::Edge { a, b, vertices });
        }
        Ok((from, to))
    }
}

impl<V: NeutrosophicValue> PartialEq for NeutrosophicGraph<V> {
    fn eq(&self, other: &Self) -> bool {
        self.vertices().eq(other.vertices()) && self.edges().eq(other.edges())
    }
}

impl<V: NeutrosophicValue> FromStr for NeutrosophicGraph<V> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lists = Lists {
            vertices: Vec::new(),
            edges: Vec::new(),
        };
        for (index, line) in text
            .lines()
            .enumerate()
            .filter(|(_, line)| !line.trim().is_empty())
        {
            lists.read_line(line).map_err(|error| error.at(index))?;
        }
        lists.try_into()
    }
}

impl<V: NeutrosophicValue> fmt::Display for NeutrosophicGraph<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.vertices()
            .try_for_each(|value| writeln!(f, "{value}"))?;
        self.edges()
            .try_for_each(|(a, b, value)| writeln!(f, "{a} -- {b}: {value}"))
    }
}

/// A graph as it is written, before its edges are checked.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Lists<V> {
    vertices: Vec<V>,
    edges: Vec<(usize, usize, V)>,
}

impl<V: NeutrosophicValue> Lists<V> {
    fn read_line(&mut self, line: &str) -> Result<()> {
        match line.split_once(':') {
            None => self.vertices.push(line.parse()?),
            Some((ends, value)) => {
                let (a, b) = ends
                    .split_once("--")
                    .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()))
                    .ok_or_else(|| Error::syntax(ends, "an edge such as 0 -- 1"))?;
                self.edges.push((a, b, value.parse()?));
            }
        }
        Ok(())
    }
}

impl<V: NeutrosophicValue> From<NeutrosophicGraph<V>> for Lists<V> {
    fn from(graph: NeutrosophicGraph<V>) -> Self {
        Self {
            vertices: graph.vertices().collect(),
            edges: graph.edges().collect(),
        }
    }
}

impl<V: NeutrosophicValue> TryFrom<Lists<V>> for NeutrosophicGraph<V> {
    type Error = Error;

    fn try_from(lists: Lists<V>) -> Result<Self> {
        let mut graph = Self::new(lists.vertices);
        for (a, b, value) in lists.edges {
            graph.add_edge(a, b, value)?;
        }
        Ok(graph)
    }
}
