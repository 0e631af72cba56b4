//! The page of the manual that lists every printed value.

use anyhow::Result;

use super::PAPERS;
use super::claim::{Claim, Status};
use crate::markdown::table;

const INTRODUCTION: &str = "\
# The papers' examples

`cargo xtask verify` recomputes these values through the crates' public APIs, and `--write` generates this page from
the printed values in `xtask/papers/`.

| Status | Meaning |
|---|---|
| reproduced | We compute the printed value from the paper's own input. |
| misprint | We compute another value. The check fails unless it is exactly the right value stated here. |
| consistent | We compute the value, but from an input that is fitted or rebuilt. |
| unavailable | The value or its input is missing from our copy of the paper. |

";

pub(super) fn render() -> Result<String> {
    let mut page = INTRODUCTION.to_owned();
    for paper in &PAPERS {
        let claims = paper.claims()?;
        page += &format!("## {}\n\n{}\n\n", paper.subject, paper.citation);
        page += &tallies(&claims);
        page += &misprints(&claims);
        page += &reasons("Consistent", Status::Consistent, &claims);
        page += &reasons("Unavailable", Status::Unavailable, &claims);
        page += &values(&claims);
    }
    Ok(format!("{}\n", page.trim_end()))
}

fn tallies(claims: &[Claim]) -> String {
    let tally = |example: &[Claim]| {
        let [a, b, c, d] = Status::ALL.map(|status| match status.count_in(example) {
            0 => String::new(),
            count => count.to_string(),
        });
        [example[0].example.clone(), a, b, c, d]
    };
    let examples = claims.chunk_by(|a, b| a.example == b.example);
    table(
        [
            "Example",
            "Reproduced",
            "Misprint",
            "Consistent",
            "Unavailable",
        ],
        examples.map(tally),
    )
}

fn misprints(claims: &[Claim]) -> String {
    if Status::Misprint.count_in(claims) == 0 {
        return String::new();
    }
    let rows = claims
        .iter()
        .filter(|claim| claim.status == Status::Misprint)
        .cloned();
    let rows = rows.map(|claim| {
        [
            claim.example,
            claim.place,
            claim.printed,
            claim.right,
            claim.reason,
        ]
    });
    format!(
        "### Misprints\n\n{}",
        table(["Example", "Place", "Printed", "Right", "Reason"], rows)
    )
}

/// Each reason once, with the example that it is about.
fn reasons(heading: &str, status: Status, claims: &[Claim]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for Claim {
        example, reason, ..
    } in claims.iter().filter(|claim| claim.status == status)
    {
        let line = format!("- {example}: {reason}\n");
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if lines.is_empty() {
        String::new()
    } else {
        format!("### {heading}\n\n{}\n", lines.concat())
    }
}

fn values(claims: &[Claim]) -> String {
    let rows = claims.iter().cloned().map(|claim| {
        [
            claim.example,
            claim.place,
            claim.printed,
            claim.status.to_string(),
        ]
    });
    let table = table(["Example", "Place", "Printed", "Status"], rows);
    format!("<details><summary>Every value</summary>\n\n{table}</details>\n\n")
}
