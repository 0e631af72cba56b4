//! Following and stopping long work.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use ftrans::{Error, FTransform, GridTransform, Points, Progress, Step, Stopped, times_of_day};

#[test]
fn a_pass_counts_up_to_its_points() {
    let (x, most) = (vec![1.0; 70_000], AtomicU64::new(0));
    let follow = |step: Step| {
        assert_eq!(step.total, Some(70_000));
        most.fetch_max(step.done, Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    let points = Points::new(&x, &x)
        .unwrap()
        .progress(Progress::new(&follow));
    FTransform::new(times_of_day()).fit(points).unwrap();
    assert_eq!(most.into_inner(), 70_000);
}

#[test]
fn stopped_work_adds_nothing() {
    let stop = |step: Step| match step.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let empty = FTransform::new(times_of_day()).accumulator().unwrap();
    for x in [vec![1.0; 2], vec![1.0; 99]] {
        let mut sums = empty.clone();
        let outcome = sums.add(Points::new(&x, &x).unwrap().progress(Progress::new(&stop)));
        assert_eq!((outcome, &sums), (Err(Error::Stopped(Stopped)), &empty));
    }
    let outcome = GridTransform::new(1).fit_with_progress(&[[1.0]], Progress::new(&stop));
    assert_eq!(outcome.err(), Some(Error::Stopped(Stopped)));
}
