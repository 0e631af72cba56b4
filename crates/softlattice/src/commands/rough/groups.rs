//! The groups file of `triage`: `group,estimator,alpha,beta,membership`.

use anyhow::{Result, bail};
use clap::ValueEnum;
use roughdec::{Criterion, Degree, Group, Groups, Share, Thresholds, Value};

use crate::input::{Cell, Table, find_name};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum EstimatorName {
    /// The weighted mean of the terms, which never falls when one of them rises
    #[default]
    Mean,
    /// The paper's score, which mild terms beside a severe one can lower
    Inclusion,
}

impl EstimatorName {
    const NAMES: [&str; 2] = ["mean", "inclusion"];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    fn of(cell: Cell<'_>) -> Result<Self> {
        let index = cell.parse(|name| find_name("estimator", name, &Self::NAMES))?;
        Ok(Self::value_variants()[index])
    }

    /// The estimator with its thresholds, unless it needs a membership and has none.
    pub(super) fn criterion(
        self,
        thresholds: Thresholds,
        membership: Option<Share>,
    ) -> Option<Criterion> {
        Some(match self {
            Self::Mean => Criterion::mean(thresholds),
            Self::Inclusion => {
                Criterion::inclusion(Degree::saturating(membership?.get()), thresholds)
            }
        })
    }
}

/// Reads the groups. `asked` is `--estimator`, and `membership` serves groups that give none.
pub(super) fn read(
    mut file: Table,
    asked: Option<EstimatorName>,
    membership: Option<Share>,
) -> Result<Groups> {
    let [group, estimator, alpha, beta] =
        ["group", "estimator", "alpha", "beta"].map(|name| file.column(name));
    let (group, estimator, alpha, beta) = (group?, estimator?, alpha?, beta?);
    let own_membership = file.optional_column("membership");
    let mut groups = Groups::default();
    while let Some(row) = file.next_row()? {
        let named = EstimatorName::of(row.cell(estimator))?;
        if let Some(asked) = asked.filter(|&asked| asked != named) {
            return Err(row.cell(estimator).error(format_args!(
                "these thresholds belong to the estimator {}, but --estimator is {}",
                named.name(),
                asked.name()
            )));
        }
        let share = |cell: Cell<'_>| cell.parse(str::parse::<Share>);
        let thresholds = Thresholds::from_shares(share(row.cell(alpha))?, share(row.cell(beta))?);
        let thresholds = thresholds.map_err(|error| row.error(error))?;
        let own = own_membership.and_then(|column| row.cell(column).present());
        let Some(criterion) =
            named.criterion(thresholds, own.map(share).transpose()?.or(membership))
        else {
            return Err(
                row.error("the estimator inclusion needs a membership, here or in --membership")
            );
        };
        let cell = row.cell(group);
        let group = match cell.as_number()? {
            Some(number) => Group::label(Value::of_numeral(cell.text(), number)),
            None if cell.is_missing() => Group::label(Value::Missing),
            None => cell.parse(str::parse)?,
        };
        groups
            .add(group, criterion)
            .map_err(|error| row.error(error))?;
    }
    if groups.as_slice().is_empty() {
        bail!("{} has no groups below its header", file.file());
    }
    Ok(groups)
}
