//! Association rules beside pyfim, which is far faster than mlxtend.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use benches::mining::baskets;
use fca::{Context, RuleSearch, Share};

use super::Workload;

/// `data` is the folder of real files, if one was given.
pub(super) fn workloads(data: Option<&Path>) -> Vec<Workload> {
    let mut workloads = vec![rules("baskets 90,000 × 16,000", 20, || {
        Ok(baskets(90_000, 16_000)?)
    })];
    let file = |name| {
        data.map(|data| data.join("contexts").join(name))
            .filter(|path| path.is_file())
    };
    workloads.extend(file("groceries.csv").map(|path| {
        rules("groceries", 10, move || {
            let text = fs::read_to_string(&path)?;
            Ok(Context::from_baskets(
                text.lines().map(|line| line.split(',')),
            )?)
        })
    }));
    workloads.extend(file("fimi/retail.dat").map(|path| {
        rules("retail", 10, move || {
            Ok(Context::from_fimi(&fs::read_to_string(&path)?)?)
        })
    }));
    workloads
}

/// The rules with a confidence of a half. The answer is the sum of their supports.
fn rules(name: &str, support: usize, make: impl Fn() -> Result<Context> + 'static) -> Workload {
    let make = Rc::new(make);
    let ours = Rc::clone(&make);
    let mut workload = Workload::new(
        format!("Association rules, {name}, support {support}"),
        move |_| {
            let context = ours()?;
            let search = RuleSearch::new()
                .min_support(support)
                .min_confidence(Share::new(1, 2)?);
            Ok(move || {
                Ok(search
                    .find(&context)?
                    .iter()
                    .map(|rule| rule.support as f64)
                    .sum())
            })
        },
    );
    for (peer, algorithm) in [
        ("pyfim, FP-growth", "fpgrowth"),
        ("pyfim, Eclat", "eclat"),
        ("pyfim, Apriori", "apriori"),
    ] {
        let make = Rc::clone(&make);
        workload = workload.peer(peer, move |peers| {
            let (file, support) = (peers.scratch("context.dat"), support.to_string());
            fs::write(&file, make()?.to_fimi())?;
            let arguments = [file.as_os_str(), support.as_ref(), algorithm.as_ref()];
            peers.script("rules.py", &["pyfim==6.28"], arguments)
        });
    }
    workload.target(2.0)
}
