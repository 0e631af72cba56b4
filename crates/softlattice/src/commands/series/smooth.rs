//! `smooth`.

use anyhow::Result;

use super::options::Fitting;
use super::picture;
use super::queries::{Queries, Query};
use crate::input::Source;
use crate::output::Value;
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Give the smooth curve at each x in FILE, which may be the series itself, and any residuals
    #[arg(long, value_name = "FILE")]
    at: Option<Source>,

    #[command(flatten)]
    fitting: Fitting,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let mut fitted = options.fitting.fit(session, false)?;
    let open = |file| Queries::new(session.input.companion_table(file)?, &fitted, false);
    let queries = options.at.as_ref().map(open).transpose()?;
    if session.output.document().is_some() {
        let figure = picture::smooth(&mut fitted, session.limit)?;
        session.output.save(figure)?;
    }

    let mut report = session.output.report()?;
    fitted.describe(&mut report)?;
    let (mut columns, mut steps) = (vec!["value"], Vec::new());
    if options.fitting.degree > 0 {
        for (column, variable) in ["slope", "by_slope"]
            .into_iter()
            .zip(fitted.data.variables())
        {
            let (per, step) = variable.unit().slope_step();
            if let Some(per) = per {
                report.fact(&format!("{column}_per"), per)?;
            }
            columns.push(column);
            steps.push(step);
        }
    }
    fitted.list_series(&mut report)?;

    let section = ("components", &[&columns[..], &["weight"]].concat()[..]);
    fitted.list_classes(&mut report, section, queries.is_some(), |fit, class| {
        let component = fitted.fits[fit].components.component(class);
        let component = component.as_ref();
        let slope =
            |(variable, step): (usize, &f64)| component.map(|it| it.slopes[variable] * step);
        let value = [component.map(|it| it.value)].into_iter();
        let numbers = value.chain(steps.iter().enumerate().map(slope));
        let weight = component.map_or(0.0, |it| it.weight);
        numbers.chain([Some(weight)]).map(Value::from).collect()
    })?;

    if let Some(queries) = queries {
        let has_y = queries.has_y();
        columns.extend(["y", "residual"].into_iter().filter(|_| has_y));
        queries.report(
            &mut report,
            &fitted,
            ("values", &columns),
            |Query { at, y }, row| {
                let at = at.map(|(fit, x)| (&fitted.fits[fit].components, x));
                let value = at.map_or(Ok(None), |(components, x)| components.inverse_at(x))?;
                row.push(value.into());
                for (variable, step) in steps.iter().enumerate() {
                    let slope =
                        at.map_or(Ok(None), |(components, x)| components.slope_at(x, variable))?;
                    row.push(slope.map(|slope| slope * step).into());
                }
                if has_y {
                    row.extend([y, y.zip(value).map(|(y, value)| y - value)].map(Value::from));
                }
                Ok(())
            },
        )?;
    }
    report.finish()
}
