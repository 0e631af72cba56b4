//! The losses against α, as in the paper's Figure 5.

use fca::{Recommendation, Stage};

use super::wording::{ACTIONS, costs};
use crate::output::{Axis, Figure, Panel, Pen};

const PANELS_IN_A_ROW: usize = 3;
/// With more steps than this, α gets round ticks and no dots.
const MOST_NAMED_STEPS: usize = 11;

/// One panel for each decision attribute, with the α of the recommendation marked.
pub(super) fn losses(names: &[String], sweep: &[Stage], chosen: &Recommendation) -> Figure {
    let decisions = sweep.iter().flat_map(|stage| &stage.decisions);
    let all = decisions
        .flat_map(|decision| costs(decision.losses))
        .flatten();
    let y = Axis::around("loss", all.chain([0.0]));
    let is_short = sweep.len() <= MOST_NAMED_STEPS;
    let mut x = Axis::around(
        "α, the share of the attributes that an object must have",
        [0.0, 1.0],
    );
    if is_short {
        x = x.ticks(
            sweep
                .iter()
                .map(|stage| (stage.alpha.get(), stage.alpha.to_string())),
        );
    }

    let panel = |decision: &fca::Decision| {
        let (name, action, alpha) = (
            &names[decision.attribute],
            decision.action.action(),
            chosen.alpha,
        );
        let title = format!("{name}: {action} at α = {alpha}");
        let mut panel = Panel::new(title, x.clone(), y.clone(), [340.0, 220.0]);
        let (bottom, top) = y.range();
        panel.line(Pen::GREY.dashed(), [bottom, top].map(|y| (alpha.get(), y)));
        for (at, action) in ACTIONS.into_iter().enumerate() {
            let point = |stage: &Stage| {
                let same = stage
                    .decisions
                    .iter()
                    .find(|one| one.attribute == decision.attribute)?;
                Some((stage.alpha.get(), costs(same.losses)[at]?))
            };
            // Losses often coincide, so each line is thinner than the one under it.
            let width = 4.0 - 1.25 * at as f64;
            let pen = Pen::series([0, 4, 1][at]).width(width);
            panel.line(pen, sweep.iter().filter_map(point));
            if is_short {
                panel.dots(pen.width(2.0 * width + 2.0), sweep.iter().filter_map(point));
            }
            panel.legend(pen, action);
        }
        panel
    };
    let rows = chosen.decisions.chunks(PANELS_IN_A_ROW);
    rows.fold(Figure::default(), |figure, row| {
        figure.row(row.iter().map(panel))
    })
}
