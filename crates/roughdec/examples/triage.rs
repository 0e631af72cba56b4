//! Triage of three made-up people, with lower thresholds for the old. This is no medical test.

#![allow(clippy::print_stdout, reason = "an example shows its result")]

use roughdec::{Criterion, Groups, Region, Result, Thresholds, Triage};

fn main() -> Result<()> {
    let groups = Groups::new([
        ("..60".parse()?, Criterion::mean(Thresholds::new(0.5, 0.2)?)),
        ("61..".parse()?, Criterion::mean(Thresholds::new(0.3, 0.1)?)),
    ])?;
    let symptoms = ["fever", "cough", "breathing"];
    let triage = Triage::by_group("none, mild, severe".parse()?, symptoms, "age", groups)?
        .weight("breathing", 2.0)?
        .at_least("travel", "yes", Region::Boundary)?
        .actions(["test", "self-isolation", "home quarantine"]);

    for person in [
        ["mild", "none", "mild", "34", "no"],
        ["mild", "none", "mild", "71", "no"],
        ["none", "none", "none", "19", "yes"],
    ] {
        let assessment = triage.assess(&person)?;
        println!("{person:?}: {:.2}, {}", assessment.score, assessment.action);
    }
    Ok(())
}
