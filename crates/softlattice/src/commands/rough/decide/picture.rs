//! The picture of an evaluation.

use roughdec::{Evaluation, Outcomes};

use crate::output::{Axis, Figure, Panel, Pen};

const SIZE: [f64; 2] = [440.0, 320.0];

pub(super) fn draw(evaluation: &Evaluation, decisions: &[(&str, Outcomes)]) -> Figure {
    Figure::default().row([coverage(evaluation, decisions), calibration(evaluation)])
}

fn coverage(evaluation: &Evaluation, decisions: &[(&str, Outcomes)]) -> Panel {
    let point = |outcomes: &Outcomes| (100.0 * outcomes.coverage(), 100.0 * outcomes.error());
    // Where nothing is decided, there is no error to speak of.
    let deciding = evaluation
        .curve()
        .into_iter()
        .map(|step| point(&step.outcomes));
    let line: Vec<(f64, f64)> = deciding.filter(|&(coverage, _)| coverage > 0.0).collect();
    let marks = decisions.iter().map(|(_, outcomes)| point(outcomes));
    let (coverages, errors): (Vec<f64>, Vec<f64>) = line.iter().copied().chain(marks).unzip();
    let least_coverage = coverages.into_iter().fold(95.0, f64::min);
    let most_error = errors.into_iter().fold(1.0, f64::max);

    let x = Axis::around(
        "Coverage: rows accepted or rejected (%)",
        [least_coverage, 100.0],
    );
    let y = Axis::around("Error among them (%)", [0.0, most_error]);
    let mut panel = Panel::new("Coverage against error on held-out rows", x, y, SIZE);
    panel.line(Pen::series(0), line.iter().copied());
    panel.dots(Pen::series(0).width(5.0), line);
    panel.legend(Pen::series(0), "all thresholds");
    // The later dot is smaller, so that both show where they coincide.
    for (index, ((name, outcomes), width)) in decisions.iter().zip([14.0, 8.0]).enumerate() {
        panel.dots(Pen::series(index + 1).width(width), [point(outcomes)]);
        panel.legend(Pen::series(index + 1).width(6.0), *name);
    }
    panel
}

fn calibration(evaluation: &Evaluation) -> Panel {
    let x = Axis::around("Probability given (%)", [0.0, 100.0]);
    let y = Axis::around("Rows for which it came true (%)", [0.0, 100.0]);
    let mut panel = Panel::new("Calibration", x, y, SIZE);
    panel.line(Pen::GREY.dashed(), [(0.0, 0.0), (100.0, 100.0)]);
    let objects = evaluation.outcomes().object_count() as f64;
    for band in evaluation.calibration() {
        let width = 4.0 + 20.0 * (band.tally.size as f64 / objects).sqrt();
        let point = (100.0 * band.probability, 100.0 * band.tally.share().get());
        panel.dots(Pen::series(0).width(width), [point]);
    }
    panel.legend(Pen::series(0).width(6.0), "larger dots have more rows");
    panel.legend(Pen::GREY.dashed(), "perfect");
    panel
}
