//! A recommendation, written so that it explains itself.

use anyhow::Result;
use fca::{Decision, DecisionRule, Evidence, Recommendation, Region, Stage};

use super::wording::{ACTIONS, at_least, costs, losses_record};
use crate::output::{Format, Report, Rows, Section, Value};

/// The columns of [`Answer::write_as_rows`] in a table and in CSV.
pub(super) const BATCH_COLUMNS: [&str; 7] = [
    "name",
    "attribute",
    "action",
    "support",
    "probability",
    "estimate",
    "reason",
];

type Fields<'a> = Vec<(&'a str, Value<'a>)>;

pub(super) struct Answer<'a> {
    pub(super) names: &'a [String],
    pub(super) rule: DecisionRule,
    pub(super) recommendation: &'a Recommendation,
    /// The decision attributes whose concept is redundant, where that was worked out.
    pub(super) redundant: Option<Vec<usize>>,
    pub(super) sweep: Option<&'a [Stage]>,
    /// Whether the decisions were not asked for one by one, so that their order matters most.
    pub(super) is_ranking: bool,
}

impl<'a> Answer<'a> {
    pub(super) fn write(&self, report: &mut Report<'_>) -> Result<()> {
        let Recommendation {
            alpha,
            decisions,
            trace,
            ..
        } = self.recommendation;
        let (format, size) = (
            report.format(),
            trace.last().map_or(0, |last| last.intent_size),
        );
        let counted = match self.rule {
            DecisionRule::Regional => "attributes, the decision included",
            _ => "conditions",
        };
        report.json("alpha", &alpha.get())?;
        report.json("at_least", &at_least(*alpha, size))?;
        report.remark(format!(
            "α: {alpha}, so at least {} {counted}",
            at_least(*alpha, size)
        ))?;

        // CSV holds one section, which is the sweep if that was asked for.
        let rows = decisions
            .iter()
            .map(|decision| self.explained(decision, format));
        section(report, "decisions", self.sweep.is_none(), rows.collect())?;
        for decision in decisions.iter().filter(|_| !self.is_ranking) {
            self.advise(decision, report)?;
        }
        if format == Format::Json || trace.len() > 1 && self.sweep.is_none() && !self.is_ranking {
            section(report, "trace", false, self.stages(trace, format))?;
        }
        match self.sweep {
            Some(sweep) => section(report, "sweep", true, self.stages(sweep, format)),
            None => Ok(()),
        }
    }

    /// Adds the answer for one of many objects: in JSON as one row, and else a row for each decision.
    pub(super) fn write_as_rows(
        &self,
        name: &str,
        format: Format,
        rows: &mut Rows<'_, '_>,
    ) -> Result<()> {
        let decisions = self.recommendation.decisions.iter();
        if format == Format::Json {
            let records = decisions.map(|one| Value::record(self.explained(one, format)));
            return rows.push(&[name.into(), Value::list(records)]);
        }
        for one in decisions {
            let verdict = self.verdict(one.attribute, Some(one.action), one.evidence);
            let mut row = vec![name.into()];
            row.extend(verdict.into_iter().map(|(_, value)| value));
            row.extend([one.estimate.into(), one.reason.to_string().into()]);
            rows.push(&row)?;
        }
        Ok(())
    }

    fn fields(&self, decision: &Decision, format: Format) -> Fields<'a> {
        let mut fields = self.verdict(decision.attribute, Some(decision.action), decision.evidence);
        match format {
            Format::Json => fields.push(("losses", losses_record(decision.losses))),
            _ => fields.extend(
                ACTIONS
                    .into_iter()
                    .zip(costs(decision.losses).map(Value::from)),
            ),
        }
        fields
    }

    fn verdict(&self, attribute: usize, action: Option<Region>, evidence: Evidence) -> Fields<'a> {
        vec![
            ("attribute", (&self.names[attribute]).into()),
            ("action", action.map(Region::action).into()),
            ("support", evidence.support.into()),
            ("probability", evidence.probability().into()),
        ]
    }

    fn explained(&self, decision: &Decision, format: Format) -> Fields<'a> {
        let mut fields = self.fields(decision, format);
        if format == Format::Table {
            fields.extend(
                self.is_ranking
                    .then(|| ("estimate", decision.estimate.into())),
            );
            return fields;
        }
        let suggestion = decision.suggestion.map(|further| match format {
            Format::Json => {
                Value::record(self.verdict(further.attribute, further.action, further.evidence))
            }
            _ => (&self.names[further.attribute]).into(),
        });
        fields.extend([
            ("exact_matches", decision.exact.support.into()),
            ("exact_members", decision.exact.members.into()),
            ("reason", decision.reason.to_string().into()),
            ("suggestion", suggestion.into()),
        ]);
        if let Some(redundant) = &self.redundant {
            fields.push(("redundant", redundant.contains(&decision.attribute).into()));
        }
        fields.push(("estimate", decision.estimate.into()));
        fields
    }

    /// Says in a table what CSV and JSON hold in further fields.
    fn advise(&self, decision: &Decision, report: &mut Report<'_>) -> Result<()> {
        if report.format() != Format::Table {
            return Ok(());
        }
        let (name, action) = (&self.names[decision.attribute], decision.action.action());
        let exact = match decision.exact {
            Evidence { support: 0, .. } => "No object matches exactly".to_owned(),
            Evidence { support, members } => {
                format!("Among exact matches, it holds for {members} of {support}")
            }
        };
        report.remark(format!("{name}: {action} ({}). {exact}.", decision.reason))?;
        if self
            .redundant
            .iter()
            .flatten()
            .any(|&at| at == decision.attribute)
        {
            report
                .remark("  Its concept is redundant: one more condition gives the same extents.")?;
        }
        match decision.suggestion {
            Some(further) => report.remark(format!(
                "  Look for {} next. With it, {name} holds for {} of {}{}.",
                self.names[further.attribute],
                further.evidence.members,
                further.evidence.support,
                further
                    .action
                    .map(|action| format!(": {}", action.action()))
                    .unwrap_or_default(),
            )),
            None if decision.action == Region::Boundary => {
                report.remark("  No further attribute would help.")
            }
            None => Ok(()),
        }
    }

    /// JSON has a row for each α, and the other formats one for each α and decision.
    fn stages(&self, stages: &[Stage], format: Format) -> Vec<Fields<'a>> {
        let rows = |stage: &Stage| {
            let decisions = stage.decisions.iter().map(|one| self.fields(one, format));
            let needs = ("at_least", at_least(stage.alpha, stage.intent_size).into());
            if format == Format::Json {
                let decisions = ("decisions", Value::list(decisions.map(Value::record)));
                return vec![vec![("alpha", stage.alpha.get().into()), needs, decisions]];
            }
            let alpha = match format {
                Format::Table => stage.alpha.to_string().into(),
                _ => stage.alpha.get().into(),
            };
            let head = vec![("alpha", alpha), needs];
            decisions
                .map(|fields| [head.clone(), fields].concat())
                .collect()
        };
        stages.iter().flat_map(rows).collect()
    }
}

fn section(
    report: &mut Report<'_>,
    key: &'static str,
    in_csv: bool,
    rows: Vec<Fields<'_>>,
) -> Result<()> {
    let columns = rows.iter().take(1).flatten().map(|(column, _)| *column);
    let section = Section::new(key, columns);
    let rows = rows
        .into_iter()
        .map(|row| Vec::from_iter(row.into_iter().map(|(_, value)| value)));
    report.section(section.aside(!in_csv), rows)
}
