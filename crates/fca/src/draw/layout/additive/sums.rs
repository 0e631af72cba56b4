//! From vectors to the places of the concepts.

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use crate::draw::geometry::{Point, Rectangle};
use crate::draw::graph::Graph;
use crate::draw::scene::{Edge, Node, Scene};

/// The side of a cell of the grid, unless the labels are large.
const CELL: f64 = 25.0;
/// Half the room that labels leave between them.
const GAP: f64 = 3.0;
const LEAST_ROOM: Rectangle = Rectangle {
    left: -20.0,
    top: -15.0,
    right: 20.0,
    bottom: 15.0,
};
/// How far an edge leads down, at least.
const LEAST_DROP: f64 = 2.0 * CELL;

pub(super) struct Sums {
    scene: Scene,
    /// For each vector, the concepts that it moves. One comes after all whose concepts include its own.
    moved: Vec<FixedBitSet>,
    /// The room that each concept needs around its centre.
    rooms: Vec<Rectangle>,
    cell: Point,
    /// A least concept that lies just below the others, and not at its sum.
    loose_bottom: Option<usize>,
}

impl Sums {
    /// `nodes` lie at the origin.
    pub(super) fn new(graph: &Graph, nodes: Vec<Node>) -> Self {
        let (mut moved, top_down) = (ideals_of_irreducibles(graph), graph.top_down());
        // Where attributes exclude each other, the bottom would hang far down, on edges that repeat no others.
        let loose_bottom = top_down.last().copied().filter(|&last| {
            let adds_several =
                |&upper: &usize| moved.iter().filter(|ideal| !ideal.contains(upper)).count() > 1;
            graph.below.iter().filter(|below| below.is_empty()).count() == 1
                && graph.above[last].iter().any(adds_several)
        });
        for ideal in &mut moved {
            loose_bottom.inspect(|&bottom| ideal.remove(bottom));
        }
        let mean = |size: fn(Rectangle) -> f64| {
            nodes.iter().map(|node| size(node.outline())).sum::<f64>() / nodes.len() as f64
        };
        let cell = [mean(Rectangle::width), mean(Rectangle::height)]
            .map(|size| (size / 3.0).round().max(CELL));
        let edge = |&(lower, upper): &(usize, usize)| Edge {
            lower,
            upper,
            corners: vec![Point::default(); 2],
        };
        Self {
            moved,
            rooms: nodes
                .iter()
                .map(|node| node.bounds().grown(GAP, GAP).union(LEAST_ROOM))
                .collect(),
            cell: Point::new(cell[0], cell[1]),
            loose_bottom,
            scene: Scene {
                nodes,
                edges: graph.covers.iter().map(edge).collect(),
            },
        }
    }

    pub(super) fn vector_count(&self) -> usize {
        self.moved.len()
    }

    /// Pairs of vectors that move equally many concepts and the fewest in common, as the two values
    /// of a question do.
    pub(super) fn twins(&self) -> Vec<(usize, usize)> {
        let (mut twins, mut single) = (Vec::new(), Vec::from_iter(0..self.moved.len()));
        while let Some(a) = single.pop() {
            let size = self.moved[a].count_ones(..);
            let alike = single
                .iter()
                .filter(|&&b| self.moved[b].count_ones(..) == size);
            if let Some(&b) =
                alike.min_by_key(|&&b| self.moved[a].intersection_count(&self.moved[b]))
            {
                single.retain(|&other| other != b);
                twins.push((a, b));
            }
        }
        twins
    }

    pub(super) fn on_grid(&self, x: i32, y: i32) -> Point {
        Point::new(f64::from(x) * self.cell.x, f64::from(y) * self.cell.y)
    }

    /// Short vectors with which no labels overlap, chosen one after another.
    ///
    /// Concepts that the vectors so far do not tell apart lie at one point. All others are clear of
    /// each other, and stay so: the next vector moves some of them together, to where they meet
    /// none of the rest. Far enough to one side there always is such a place.
    pub(super) fn roomy_vectors(&self, random: &mut Rng) -> Vec<Point> {
        let mut rooms = self.rooms.clone();
        let mut choose = |moved: &FixedBitSet| {
            let entering = self
                .scene
                .edges
                .iter()
                .filter(|edge| moved[edge.lower] && !moved[edge.upper]);
            let height =
                |at: usize| self.scene.nodes[at].ports()[1].y - self.scene.nodes[at].centre.y;
            let drop = entering
                .map(|edge| height(edge.lower) + height(edge.upper))
                .fold(0.0, f64::max);
            let down = ((drop + LEAST_DROP) / self.cell.y).ceil() as i32;
            let staying =
                (0..rooms.len()).filter(|&at| !moved[at] && Some(at) != self.loose_bottom);
            let staying = Vec::from_iter(staying.map(|at| rooms[at]));
            let is_free = |vector| {
                moved
                    .ones()
                    .all(|at| !staying.iter().any(|room| room.overlaps(rooms[at] + vector)))
            };
            let mut reach = 2;
            let vector = loop {
                let vector =
                    self.on_grid(random.i32(-reach..=reach), down + random.i32(0..=reach / 4));
                if is_free(vector) {
                    break vector;
                }
                reach += 1 + reach / 32;
            };
            moved.ones().for_each(|at| rooms[at] = rooms[at] + vector);
            vector
        };
        self.moved.iter().map(&mut choose).collect()
    }

    /// The scene of `vectors`, unless labels overlap in it or an edge is too short.
    pub(super) fn scene(&mut self, vectors: &[Point]) -> Option<&Scene> {
        self.place(vectors);
        let Scene { nodes, edges } = &self.scene;
        let rooms = Vec::from_iter(
            self.rooms
                .iter()
                .zip(nodes)
                .map(|(&room, node)| room + node.centre),
        );
        let overlaps = |at: usize| rooms[..at].iter().any(|other| other.overlaps(rooms[at]));
        let is_short = |edge: &Edge| edge.corners[1].y - edge.corners[0].y < LEAST_DROP;
        (!edges.iter().any(is_short) && !(0..rooms.len()).any(overlaps)).then_some(&self.scene)
    }

    pub(super) fn into_scene(mut self, vectors: &[Point]) -> Scene {
        self.place(vectors);
        self.scene
    }

    fn place(&mut self, vectors: &[Point]) {
        let Scene { nodes, edges } = &mut self.scene;
        nodes
            .iter_mut()
            .for_each(|node| node.centre = Point::default());
        for (moved, &vector) in self.moved.iter().zip(vectors) {
            moved
                .ones()
                .for_each(|at| nodes[at].centre = nodes[at].centre + vector);
        }
        if let Some(bottom) = self.loose_bottom {
            let others = (0..nodes.len()).filter(|&at| at != bottom);
            let all = others
                .map(|at| self.rooms[at] + nodes[at].centre)
                .reduce(Rectangle::union)
                .unwrap_or_default();
            let drop = LEAST_DROP.max(all.width() / 8.0);
            let x = (all.centre().x / self.cell.x).round() * self.cell.x;
            nodes[bottom].centre = Point::new(x, all.bottom + drop - self.rooms[bottom].top);
        }
        for edge in edges {
            edge.corners[0] = nodes[edge.upper].ports()[1];
            edge.corners[1] = nodes[edge.lower].ports()[0];
        }
    }
}

/// The concepts at or below each one that is not the meet of those above it, from the top down.
///
/// In a lattice, these are the concepts with one upper neighbour. In any order, every concept is
/// the meet of those at or above it, so no two concepts have the same ones.
fn ideals_of_irreducibles(graph: &Graph) -> Vec<FixedBitSet> {
    let top_down = graph.top_down();
    let mut ideals = vec![FixedBitSet::with_capacity(graph.len()); graph.len()];
    for &concept in top_down.iter().rev() {
        ideals[concept].insert(concept);
        for &lower in &graph.below[concept] {
            ideals[concept] = &ideals[concept] | &ideals[lower];
        }
    }
    let is_irreducible = |&concept: &usize| {
        let below_all = |at: &usize| graph.above[concept].iter().all(|&upper| ideals[upper][*at]);
        (0..graph.len())
            .filter(below_all)
            .any(|at| !ideals[concept][at])
    };
    top_down
        .into_iter()
        .filter(is_irreducible)
        .map(|concept| ideals[concept].clone())
        .collect()
}
