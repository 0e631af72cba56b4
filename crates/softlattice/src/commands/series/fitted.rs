//! The transform of each series, and what every report says about them.

use anyhow::Result;
use ftrans::{Components, NodeChoice};

use super::classes::Layout;
use super::data::{SeriesData, Uncovered};
use crate::output::{Format, Report, Section, Value};

/// The direct transform of one series.
pub(super) struct Fit {
    pub(super) series: usize,
    pub(super) components: Components,
    /// Where the nodes were chosen by the data.
    pub(super) choice: Option<NodeChoice>,
}

pub(super) struct Fitted {
    pub(super) data: SeriesData,
    /// The layout of each context variable.
    pub(super) layouts: Vec<Layout>,
    /// In the order of the series, less those without rows.
    pub(super) fits: Vec<Fit>,
}

impl Fitted {
    /// The columns that tell series apart, of which a lone series has none.
    pub(super) fn key_columns(&self) -> Vec<&'static str> {
        let columns = &self.data.columns;
        let group = columns.group.map(|_| "group");
        group
            .into_iter()
            .chain((columns.y.len() > 1).then_some("series"))
            .collect()
    }

    /// The cells of the [`key_columns`](Self::key_columns).
    pub(super) fn key(&self, series: usize) -> impl Iterator<Item = &str> {
        let y = (self.data.columns.y.len() > 1).then(|| self.data.y_name(series));
        self.data.group_name(series).into_iter().chain(y)
    }

    /// The columns that say which row, series and context a line of a report is about.
    pub(super) fn row_columns(&self) -> Vec<&'static str> {
        let variables = &["x", "by"][..self.layouts.len()];
        [&["name"], &self.key_columns()[..], variables].concat()
    }

    /// Reports what was read, and the nodes.
    pub(super) fn describe(&self, report: &mut Report<'_>) -> Result<()> {
        let (data, names) = (&self.data, self.data.table.columns());
        for (key, variable) in ["x", "by"].into_iter().zip(data.variables()) {
            report.fact(key, variable.describe())?;
        }
        match &data.columns.y[..] {
            &[only] => report.fact("y", &names[only])?,
            several => report.fact("y", Value::names(names, several.iter().copied()))?,
        }
        if let Some(group) = data.columns.group {
            report.fact("group", &names[group])?;
        }
        let is_single = self.key_columns().is_empty();
        if is_single {
            report.fact("rows", data.overviews[0].rows)?;
        }
        match data.missing {
            0 => report.json("missing", &0)?,
            missing => report.fact("missing", missing)?,
        }
        match &self.fits[0] {
            fit if is_single && fit.choice.is_some() => {
                report.fact("nodes", self.node_count(fit))?;
                match self.held_out_error(fit) {
                    Some(error) => report.fact("held_out_error", error),
                    None => report.json("held_out_error", &()),
                }
            }
            fit if is_single => report.json("nodes", &self.node_count(fit)),
            _ => Ok(()),
        }
    }

    /// Where there are several series, lists the rows and nodes of each.
    pub(super) fn list_series(&self, report: &mut Report<'_>) -> Result<()> {
        let mut columns = self.key_columns();
        if columns.is_empty() {
            return Ok(());
        }
        let is_chosen = self.fits[0].choice.is_some();
        columns.extend(&["rows", "nodes", "held_out_error"][..if is_chosen { 3 } else { 1 }]);
        let rows = self
            .data
            .overviews
            .iter()
            .enumerate()
            .map(|(series, overview)| {
                let fit = self.position(series).map(|index| &self.fits[index]);
                let mut row: Vec<_> = self.key(series).map(Value::from).collect();
                row.push(overview.rows.into());
                if is_chosen {
                    row.push(fit.and_then(|fit| self.node_count(fit)).into());
                    row.push(fit.and_then(|fit| self.held_out_error(fit)).into());
                }
                row
            });
        // CSV holds one section, so what was chosen goes to standard error, as facts do.
        if is_chosen && report.format() == Format::Csv {
            for fit in &self.fits {
                let name = self.key(fit.series).collect::<Vec<_>>().join(", ");
                report.fact(&format!("nodes of {name}"), self.node_count(fit))?;
            }
        }
        report.section(Section::new("series", columns).aside(true), rows)
    }

    /// Reports a row for each class of each series: its name, and the `columns` that `cells` gives
    /// for the index of a fit and a class.
    pub(super) fn list_classes(
        &self,
        report: &mut Report<'_>,
        (key, columns): (&'static str, &[&str]),
        is_aside: bool,
        cells: impl Fn(usize, usize) -> Vec<Value<'static>>,
    ) -> Result<()> {
        let cells = &cells;
        let rows = self.fits.iter().enumerate().flat_map(|(index, fit)| {
            fit.components
                .names()
                .enumerate()
                .map(move |(class, name)| {
                    let key = self.key(fit.series).map(Value::from);
                    let row = key.chain([name.into()]).chain(cells(index, class));
                    row.collect::<Vec<_>>()
                })
        });
        let total = self
            .fits
            .iter()
            .map(|fit| fit.components.class_count())
            .sum();
        let columns = [&self.key_columns()[..], &["name"], columns].concat();
        report.section(
            Section::new(key, columns).total(total).aside(is_aside),
            rows,
        )
    }

    /// The index of the fit of a series, unless it has no rows.
    pub(super) fn position(&self, series: usize) -> Option<usize> {
        self.fits
            .binary_search_by_key(&series, |fit| fit.series)
            .ok()
    }

    /// Why a point is refused, and the option that would cover it and all of `extent`.
    pub(super) fn advice(&self, point: &Uncovered, [least, greatest]: [f64; 2]) -> String {
        let ([start, end], index) = (self.data.extent(point.variable), point.variable);
        let unit = self.data.variables()[index].unit();
        let option = self.layouts[index].option_to_cover(
            unit,
            [start.min(least), end.max(greatest)],
            index > 0,
        );
        format!("no class covers {}; {option}", unit.show(point.x))
    }

    fn node_count(&self, fit: &Fit) -> Option<usize> {
        let partition = fit.components.partitions().next()?;
        self.layouts[0]
            .has_nodes()
            .then(|| partition.functions().len())
    }

    /// The choice knows only the first context, so with a second its error is not the transform's.
    fn held_out_error(&self, fit: &Fit) -> Option<f64> {
        fit.choice
            .as_ref()?
            .held_out_error
            .filter(|_| self.layouts.len() == 1)
    }
}
