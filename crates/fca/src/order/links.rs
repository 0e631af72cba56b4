//! Lists of neighbours.

use fixedbitset::FixedBitSet;

use crate::context::sets::group;

/// For each concept, its neighbours on one side, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Links {
    starts: Vec<usize>,
    targets: Vec<usize>,
}

impl Links {
    /// From pairs of a source and a target, in which each source's targets increase.
    pub(super) fn new(len: usize, pairs: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        let (starts, targets) = group(len, pairs);
        Self { starts, targets }
    }

    /// From each concept's neighbours in turn.
    pub(super) fn from_lists(
        lists: impl Iterator<Item: Iterator<Item = usize>>,
        count: usize,
    ) -> Self {
        let (mut starts, mut targets) = (vec![0], Vec::with_capacity(count));
        for list in lists {
            targets.extend(list);
            starts.push(targets.len());
        }
        Self { starts, targets }
    }

    /// The same links with the concepts numbered from the other end.
    pub(super) fn mirrored(mut self) -> Self {
        let (len, count) = (self.len(), self.count());
        self.starts.reverse();
        self.starts
            .iter_mut()
            .for_each(|start| *start = count - *start);
        self.targets.reverse();
        self.targets
            .iter_mut()
            .for_each(|target| *target = len - 1 - *target);
        self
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

/// The side on which concepts have some neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Upper,
    Lower,
}

impl Side {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Upper => Self::Lower,
            Self::Lower => Self::Upper,
        }
    }
}
