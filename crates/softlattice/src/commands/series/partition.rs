//! `partition`.

use anyhow::Result;
use ftrans::{ContextualAccumulator, Label, ScoreAccumulator};

use super::options::Fitting;
use super::queries::{Queries, Query};
use super::{picture, unusual};
use crate::input::Source;
use crate::output::{Format, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// List the N values that are rarest for their context, and mark them in the picture
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    unusual: Option<u32>,

    /// Label each row of FILE, which may be the series itself, as low, medium or high, and score it
    #[arg(long, value_name = "FILE")]
    label: Option<Source>,

    #[command(flatten)]
    fitting: Fitting,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let mut fitted = options.fitting.fit(session, options.unusual.is_some())?;
    let open = |file| Queries::new(session.input.companion_table(file)?, &fitted, true);
    let queries = options.label.as_ref().map(open).transpose()?;

    let needs_scores = queries.is_some() || options.unusual.is_some();
    let (mut partitions, mut scorers) = (Vec::new(), Vec::new());
    for fit in &fitted.fits {
        let mut sides = ContextualAccumulator::new(fit.components.clone());
        let mut sizes = needs_scores.then(|| ScoreAccumulator::new(fit.components.clone()));
        fitted.data.pass(fit.series, |chunk| {
            sides.add(chunk.points()?)?;
            sizes.iter_mut().try_for_each(|it| it.add(chunk.points()?))
        })?;
        partitions.push(sides.finish()?);
        scorers.extend(sizes.map(ScoreAccumulator::finish).transpose()?);
    }
    let find = |count| unusual::find(&mut fitted, &scorers, count as usize);
    let found = options.unusual.map(find).transpose()?;
    if session.output.document().is_some() {
        let marked = found.as_deref().unwrap_or_default();
        let figure = picture::partition(&mut fitted, &partitions, marked, session.limit)?;
        session.output.save(figure)?;
    }

    let mut report = session.output.report()?;
    fitted.describe(&mut report)?;
    fitted.list_series(&mut report)?;
    // Whoever asks for the rare values should not have to scroll past hundreds of classes.
    if found.is_none() || report.format() == Format::Json {
        let section = ("classes", &["lower", "mean", "upper", "replaced"][..]);
        fitted.list_classes(&mut report, section, needs_scores, |fit, class| {
            let levels = partitions[fit].levels(class);
            vec![
                levels.map(|it| it.lower).into(),
                levels.map(|it| it.mean).into(),
                levels.map(|it| it.upper).into(),
                levels.map(|it| it.is_replaced).into(),
            ]
        })?;
    }
    if let Some(found) = found {
        unusual::list(&mut report, &fitted, &found, queries.is_some())?;
    }
    if let Some(queries) = queries {
        let columns = [&["y"], &Label::NAMES[..], &["label", "score"]].concat();
        queries.report(
            &mut report,
            &fitted,
            ("labels", &columns),
            |Query { at, y }, row| {
                row.push(y.into());
                if let Some(((fit, x), y)) = at.zip(y)
                    && let Some(label) = partitions[fit].label(x, y)?
                {
                    row.extend(label.degrees().map(Value::from));
                    row.push(label.name().into());
                    row.push(scorers[fit].score(x, y)?.map(|it| it.score).into());
                }
                Ok(())
            },
        )?;
    }
    report.finish()
}
