//! `--unusual`: the rarest values of all the series.

use anyhow::Result;
use ftrans::{Rarest, Score, Scorer, Unit};

use super::fitted::Fitted;
use crate::output::{Report, Section, Value};

pub(super) struct Unusual {
    pub(super) series: usize,
    /// The context, of which the second is 0 without `--by`.
    pub(super) x: [f64; 2],
    pub(super) unwrapped: f64,
    pub(super) y: f64,
    pub(super) score: Score,
    /// The name of the row, and its context as written.
    pub(super) texts: Vec<String>,
}

/// `scorers` has one for each fit.
pub(super) fn find(fitted: &mut Fitted, scorers: &[Scorer], count: usize) -> Result<Vec<Unusual>> {
    let mut rarest = Rarest::new(count);
    for (fit, scorer) in fitted.fits.iter().zip(scorers) {
        fitted.data.pass(fit.series, |chunk| {
            for (index, score) in scorer.scores(chunk.points()?)?.into_iter().enumerate() {
                let Some(score) = score else { continue };
                rarest.offer(score.score, || {
                    let x = |variable| chunk.x().get([index, variable]).copied();
                    let unusual = Unusual {
                        series: fit.series,
                        x: [0, 1].map(|variable| x(variable).unwrap_or(0.0)),
                        unwrapped: chunk.unwrapped()[index],
                        y: chunk.y()[index],
                        score,
                        texts: Vec::new(),
                    };
                    (unusual, chunk.place_of_texts(index))
                });
            }
            Ok(())
        })?;
    }
    let named = |(unusual, place)| {
        let texts = fitted.data.texts(place)?;
        Ok(Unusual { texts, ..unusual })
    };
    rarest.finish().into_iter().map(named).collect()
}

pub(super) fn list(
    report: &mut Report<'_>,
    fitted: &Fitted,
    found: &[Unusual],
    is_aside: bool,
) -> Result<()> {
    let rows = found.iter().map(|it| {
        let mut row = vec![Value::from(&it.texts[0])];
        row.extend(fitted.key(it.series).map(Value::from));
        let variables = fitted.data.variables().iter().zip(it.x).zip(&it.texts[1..]);
        row.extend(
            variables.map(|((variable, x), text)| match variable.unit() {
                Unit::Number => Value::from(x),
                _ => text.into(),
            }),
        );
        row.extend([it.y, it.score.expected, it.score.score].map(Value::from));
        row
    });
    let columns = [&fitted.row_columns()[..], &["y", "expected", "score"]].concat();
    report.section(Section::new("unusual", columns).aside(is_aside), rows)
}
