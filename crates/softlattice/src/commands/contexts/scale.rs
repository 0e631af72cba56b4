//! `--scale`: a table of categories and numbers as a context.

use std::collections::HashSet;

use anyhow::{Result, bail};
use fca::{Column, ColumnBuilder, Context, Error, Grouping, Scaling};

use super::findings::Findings;
use crate::commands::cells::with_cells;
use crate::commands::grouping::{GroupingOptions, Lines, merges, twice};
use crate::input::Table;

#[derive(clap::Args)]
#[group(multiple = true, args = ["scale", "cuts", "quantiles", "categories", "ordinal", "interordinal"])]
pub(super) struct ScaleOptions {
    /// Read a table of categories and numbers, with attributes named column=value
    #[arg(long)]
    scale: bool,

    #[command(flatten)]
    grouping: GroupingOptions,

    /// Scale columns by "at least"; one of words needs its order, as in size=small,large
    #[arg(long, value_name = "COLS")]
    ordinal: Vec<String>,

    /// Like --ordinal, with "at most" too, so that concepts have ranges
    #[arg(long, value_name = "COLS")]
    interordinal: Vec<String>,
}

/// What the options say about one column.
#[derive(Clone, Default)]
struct Plan<'a> {
    grouping: Option<Grouping>,
    scaling: Scaling,
    ranks: Option<&'a str>,
}

impl ScaleOptions {
    /// Each of the options asks for scaling.
    pub(super) fn is_asked(&self) -> bool {
        let is_ordered = !(self.ordinal.is_empty() && self.interordinal.is_empty());
        self.scale || is_ordered || self.grouping.is_given()
    }

    pub(super) fn apply(&self, mut table: Table, findings: &mut Findings) -> Result<Context> {
        let (id, columns) = (table.id_column(), table.attribute_columns(&[]));
        if columns.is_empty() {
            bail!("{}: there is no column to scale", table.file());
        }
        let plans = self.plans(&table, &columns)?;
        let start = |&column: &usize| {
            let grouping = plans[column].grouping.clone().unwrap_or_default();
            ColumnBuilder::new(&table.columns()[column], grouping, table.case())
        };
        let mut builders: Vec<ColumnBuilder> = columns.iter().map(start).collect();
        let (mut names, mut lines) = (Vec::new(), Lines::default());
        let locate = |error, lines: &Lines, table: &Table| match error {
            Error::Column(refusal) => lines.locate(&refusal, table),
            error => error.into(),
        };
        while let Some(row) = table.next_row()? {
            lines.push(row);
            names.extend(id.map(|_| row.name(id)));
            let added = with_cells(row, &columns, |cells| {
                let mut pairs = builders.iter_mut().zip(cells.iter());
                pairs.try_for_each(|(builder, cell)| builder.add(&cell))
            });
            added?.map_err(|error| locate(error, &lines, &table))?;
        }

        let mut seen = HashSet::new();
        if columns.len() == 1
            && let Some(name) = names.iter().find(|&name| !seen.insert(name))
        {
            bail!(
                "{}: `{name}` has several rows, which would become different objects; \
                 --from pairs, without --scale, reads them as one object's attributes, \
                 and --exclude with that column numbers the rows",
                table.file()
            );
        }

        let (mut scaled, mut remarks) = (Vec::new(), Vec::new());
        for (builder, &column) in builders.into_iter().zip(&columns) {
            let finished = plans[column].finish(builder);
            let finished = finished.map_err(|error| locate(error, &lines, &table))?;
            remarks.extend(remark(&finished, plans[column].scaling));
            scaled.push(finished);
        }
        let id_name = match id.map(|column| table.columns()[column].as_str()) {
            None => "none, so rows are numbered",
            Some("") => "the first",
            Some(name) => name,
        };
        findings.add("id", id_name);
        match remarks.len() {
            0 => remarks.push("nominal".to_owned()),
            special if special < scaled.len() => remarks.push("otherwise nominal".to_owned()),
            _ => {}
        }
        findings.add("scaling", remarks.join("; "));
        let merged = |column: &Column| {
            Some(format!(
                "{}: {}",
                column.name(),
                merges(column.merged_spellings())?
            ))
        };
        let merged: Vec<String> = scaled.iter().filter_map(merged).collect();
        if !merged.is_empty() {
            findings.add("merged", merged.join("; "));
        }

        let context = Context::from_columns(&scaled)?;
        Ok(match id {
            Some(_) => context.with_objects(names)?,
            None => context,
        })
    }

    /// What the options ask of each column of `table`. Only `attributes` may be asked anything.
    fn plans(&self, table: &Table, attributes: &[usize]) -> Result<Vec<Plan<'_>>> {
        let plan = |grouping| Plan {
            grouping,
            ..Plan::default()
        };
        let mut plans: Vec<Plan<'_>> = self
            .grouping
            .of_columns(table)?
            .into_iter()
            .map(plan)
            .collect();
        let ordinal = self
            .ordinal
            .iter()
            .map(|argument| (Scaling::Ordinal, argument));
        let interordinal = self
            .interordinal
            .iter()
            .map(|argument| (Scaling::Interordinal, argument));
        for (scaling, argument) in ordinal.chain(interordinal) {
            let (names, ranks) = match argument.split_once('=') {
                Some((names, ranks)) => (names, Some(ranks)),
                None => (argument.as_str(), None),
            };
            for column in table.columns_named(&Vec::from_iter(names.split(',')))? {
                let (name, plan) = (&table.columns()[column], &mut plans[column]);
                let is_grouped =
                    ranks.is_some() && plan.grouping.replace(Grouping::Codes).is_some();
                if is_grouped || plan.scaling != Scaling::Nominal {
                    return Err(twice(name));
                }
                (plan.scaling, plan.ranks) = (scaling, ranks);
            }
        }
        for (column, plan) in plans.iter().enumerate() {
            let is_asked = plan.grouping.is_some() || plan.scaling != Scaling::Nominal;
            if is_asked && attributes.binary_search(&column).is_err() {
                let (file, name) = (table.file(), &table.columns()[column]);
                bail!("{file}: `{name}` names the objects, so it has no scale");
            }
        }
        Ok(plans)
    }
}

impl Plan<'_> {
    fn finish(&self, builder: ColumnBuilder) -> fca::Result<Column> {
        let Some(ranks) = self.ranks else {
            return builder.finish(self.scaling);
        };
        let ranked = builder
            .finish(Scaling::Nominal)?
            .with_ranks(ranks.split(',').map(str::trim))?;
        Ok(ranked.scaling(self.scaling))
    }
}

fn remark(column: &Column, scaling: Scaling) -> Option<String> {
    let kind = match scaling {
        Scaling::Nominal => None,
        Scaling::Ordinal => Some("ordinal".to_owned()),
        Scaling::Interordinal => Some("interordinal".to_owned()),
    };
    let cut = column.cuts().map(|cuts| format!("cut at {cuts}"));
    let parts: Vec<String> = kind.into_iter().chain(cut).collect();
    (!parts.is_empty()).then(|| format!("{} {}", column.name(), parts.join(", ")))
}
