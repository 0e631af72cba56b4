/// Keeps the items with the largest scores, whatever their sign, out of any number.
///
/// ```
/// let mut rarest = ftrans::Rarest::new(2);
/// for (score, day) in [(1.0, "Mon"), (-6.0, "Tue"), (4.0, "Wed"), (4.0, "Thu")] {
///     rarest.offer(score, || day);
/// }
/// assert_eq!(rarest.finish(), ["Tue", "Wed"]);
/// ```
#[derive(Clone, Debug)]
pub struct Rarest<T> {
    count: usize,
    /// Each item with the size of its score: at most twice `count` of them.
    kept: Vec<(f64, T)>,
    /// A size must be above this to have a chance.
    bar: f64,
}

impl<T> Rarest<T> {
    /// Room for `count` items.
    pub fn new(count: usize) -> Self {
        Self {
            count,
            kept: Vec::new(),
            bar: 0.0,
        }
    }

    /// Calls `item` if its score may be among the largest. One of 0 or NaN never is.
    #[inline]
    pub fn offer(&mut self, score: f64, item: impl FnOnce() -> T) {
        if score.abs() > self.bar {
            self.kept.push((score.abs(), item()));
            if self.kept.len() / 2 >= self.count {
                self.prune();
                self.bar = self.kept.last().map_or(f64::INFINITY, |last| last.0);
            }
        }
    }

    /// The items, by falling size of their scores. Of equal ones, the first offered comes first.
    pub fn finish(mut self) -> Vec<T> {
        self.prune();
        self.kept.into_iter().map(|(_, item)| item).collect()
    }

    fn prune(&mut self) {
        self.kept.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.kept.truncate(self.count);
    }
}
