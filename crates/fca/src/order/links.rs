//! Lists of neighbours.

use fixedbitset::FixedBitSet;

/// For each concept, its neighbours on one side, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Links {
    starts: Vec<usize>,
    targets: Vec<usize>,
}

impl Links {
    /// From pairs of a source and a target, in which each source's targets increase.
    pub(super) fn new(len: usize, pairs: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        // Each start serves as its list's cursor, and so ends as the next list's start.
        let mut starts = vec![0; len + 2];
        pairs
            .clone()
            .for_each(|(source, _)| starts[source + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut targets = vec![0; starts[len + 1]];
        pairs.for_each(|(source, target)| {
            targets[starts[source + 1]] = target;
            starts[source + 1] += 1;
        });
        starts.pop();
        Self { starts, targets }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn count(&self) -> usize {
        self.targets.len()
    }

    pub(super) fn of(&self, source: usize) -> &[usize] {
        &self.targets[self.starts[source]..self.starts[source + 1]]
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.len())
            .flat_map(move |source| self.of(source).iter().map(move |&target| (source, target)))
    }

    pub(super) fn reversed(&self) -> Self {
        Self::new(
            self.len(),
            self.pairs().map(|(source, target)| (target, source)),
        )
    }

    /// The concepts with exactly `degree` neighbours.
    pub(super) fn with_degree(&self, degree: usize) -> Vec<usize> {
        (0..self.len())
            .filter(|&source| self.of(source).len() == degree)
            .collect()
    }

    /// All that can be reached from `start`, itself included.
    pub(super) fn reach(&self, start: usize) -> FixedBitSet {
        let mut seen = FixedBitSet::with_capacity(self.len());
        seen.insert(start);
        let mut open = vec![start];
        while let Some(source) = open.pop() {
            open.extend(self.of(source).iter().filter(|&&target| !seen.put(target)));
        }
        seen
    }
}
