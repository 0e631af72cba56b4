//! Decides whether made-up mushrooms are edible, and compares both rules on held-out ones.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use fca::{Context, DecisionRule, Losses, Recommender, Region};

const ATTRIBUTES: [&str; 6] = ["edible", "foul", "bruised", "ringed", "white", "in woods"];
const EDIBLE: usize = 0;

/// Foul mushrooms are never edible. Of the rest, most of the bruised and half of the others are.
fn mushroom(random: &mut fastrand::Rng) -> Vec<usize> {
    let mut has: Vec<_> = (1..ATTRIBUTES.len())
        .filter(|_| random.f64() < 0.4)
        .collect();
    let chance = if has.contains(&2) { 0.95 } else { 0.5 };
    if !has.contains(&1) && random.f64() < chance {
        has.push(EDIBLE);
    }
    has
}

fn main() -> fca::Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let known = Context::from_rows(ATTRIBUTES.len(), (0..8000).map(|_| mushroom(&mut random)))?;
    let losses: Losses = "0,2,6,8,2,0".parse()?;
    let bayes = Recommender::new([EDIBLE], losses);

    for conditions in [[1, 3], [2, 4], [3, 4]] {
        let answer = bayes.recommend(&known, &conditions)?;
        let decision = answer.decisions[0];
        println!(
            "{:?}: {} at α = {}, since {} of {} are edible",
            conditions.map(|at| ATTRIBUTES[at]),
            decision.action.action(),
            answer.alpha,
            decision.evidence.members,
            decision.evidence.support,
        );
        if let Some(further) = decision.suggestion {
            println!("  see whether it is {}", ATTRIBUTES[further.attribute]);
        }
    }

    let mut unseen: Vec<_> = (0..1000).map(|_| mushroom(&mut random)).collect();
    let is_edible = |has: &mut Vec<usize>| has.pop_if(|last| *last == EDIBLE).is_some();
    let truths: Vec<_> = unseen.iter_mut().map(is_edible).collect();
    let sets = (0..32).map(|set| Vec::from_iter((1..6).filter(|at| set >> (at - 1) & 1 == 1)));
    let pairs_and_triples: Vec<_> = sets.filter(|set| matches!(set.len(), 2 | 3)).collect();
    for rule in [DecisionRule::Bayes, DecisionRule::Regional] {
        let recommender = bayes.clone().rule(rule);
        let answers = recommender.recommend_all(&known, &pairs_and_triples)?;
        let decisions = answers.iter().map(|answer| answer.decisions[0]);
        let deadly =
            decisions.filter(|one| one.action == Region::Positive && one.exact.members == 0);
        println!(
            "{rule:?} accepts {} pairs and triples with no edible match",
            deadly.count()
        );

        let answers = recommender.recommend_all(&known, &unseen)?;
        let actions = answers.iter().map(|answer| answer.decisions[0].action);
        let total: f64 = actions
            .zip(&truths)
            .map(|(action, &truth)| losses.loss(action, truth))
            .sum();
        println!(
            "{rule:?} loses {:.2} a held-out mushroom",
            total / truths.len() as f64
        );
    }
    Ok(())
}
