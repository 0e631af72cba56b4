//! What a paper prints, and whether we compute the same.

use std::collections::HashMap;
use std::fmt;

/// How far apart two numbers may be when no tolerance is stated.
const ROUNDING: f64 = 1e-9;

/// What we say about a printed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    /// We compute it from the paper's own input.
    Reproduced,
    /// We compute another value, which is stated.
    Misprint,
    /// We compute it from an input that is fitted or rebuilt.
    Consistent,
    /// It, or its input, is lost.
    Unavailable,
}

impl Status {
    pub(super) const ALL: [Self; 4] = [
        Self::Reproduced,
        Self::Misprint,
        Self::Consistent,
        Self::Unavailable,
    ];

    pub(super) fn count_in(self, claims: &[Claim]) -> usize {
        claims.iter().filter(|claim| claim.status == self).count()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One row of a `printed.csv`. The rows of one example stand together.
#[derive(Clone, Debug, serde::Deserialize)]
pub(super) struct Claim {
    /// The table or example, as the paper names it.
    pub(super) example: String,
    /// Which of its values this is.
    pub(super) place: String,
    /// A number, or any other text.
    pub(super) printed: String,
    /// How far a computed number may be from the printed one, if the paper rounded it.
    pub(super) tolerance: Option<f64>,
    pub(super) status: Status,
    /// For a misprint, the right value. With a tolerance, it must hold to its last digit.
    pub(super) right: String,
    /// Why the value is not simply reproduced.
    pub(super) reason: String,
}

/// The values that we compute, by example and place.
#[derive(Default)]
pub(super) struct Computed(HashMap<(String, String), String>);

impl Computed {
    /// Numbers are compared as numbers, and any other value by its text.
    pub(super) fn insert(
        &mut self,
        example: impl fmt::Display,
        place: impl fmt::Display,
        value: impl fmt::Display,
    ) {
        self.0
            .insert((example.to_string(), place.to_string()), value.to_string());
    }
}

impl Claim {
    /// Checks the claim against what we compute, and says what is wrong if it fails.
    pub(super) fn check(&self, computed: &Computed) -> Result<(), String> {
        let Self {
            example,
            place,
            printed,
            right,
            ..
        } = self;
        let fail = |problem: String| Err(format!("{example}, {place}: {problem}"));
        if self.status != Status::Reproduced && self.reason.is_empty() {
            return fail(format!(
                "it is called {}, but no reason is given",
                self.status
            ));
        }
        let found = match (
            self.status,
            computed.0.get(&(example.clone(), place.clone())),
        ) {
            (Status::Unavailable, _) => return Ok(()),
            (_, None) => return fail("nothing was computed".to_owned()),
            (_, Some(found)) => found,
        };
        let as_printed = agree(found, printed, self.tolerance.unwrap_or(ROUNDING));
        let as_corrected = agree(
            found,
            right,
            self.tolerance.map_or(ROUNDING, |_| half_last_digit(right)),
        );
        match self.status {
            Status::Misprint if as_printed => fail(format!(
                "{printed} is called a misprint, but we compute it too"
            )),
            Status::Misprint if !as_corrected => fail(format!(
                "the right value is stated as {right}, but we compute {found}"
            )),
            Status::Reproduced | Status::Consistent if !as_printed => {
                fail(format!("printed {printed}, computed {found}"))
            }
            _ => Ok(()),
        }
    }
}

fn agree(found: &str, stated: &str, tolerance: f64) -> bool {
    found == stated
        || matches!((found.parse::<f64>(), stated.parse::<f64>()), (Ok(a), Ok(b)) if (a - b).abs() <= tolerance)
}

fn half_last_digit(number: &str) -> f64 {
    let decimals = number
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    0.5 * 0.1_f64.powi(decimals as i32) + ROUNDING
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Status::*;
    use super::*;

    #[rstest]
    #[case(Reproduced, Some(0.9674), true)]
    #[case(Reproduced, Some(0.9677), false)]
    #[case(Reproduced, Some(f64::NAN), false)]
    #[case(Reproduced, None, false)]
    #[case(Consistent, Some(0.97), false)]
    #[case(Misprint, Some(0.97353), true)]
    #[case::not_the_stated_right_value(Misprint, Some(0.9737), false)]
    #[case::not_a_misprint(Misprint, Some(0.967), false)]
    #[case(Unavailable, None, true)]
    fn a_claim_holds_only_for_its_value(
        #[case] status: Status,
        #[case] found: Option<f64>,
        #[case] holds: bool,
    ) {
        let [example, place, printed, right, reason] =
            ["TS2", "(2,3)", "0.967", "0.9735", "Why."].map(String::from);
        let mut computed = Computed::default();
        found
            .into_iter()
            .for_each(|found| computed.insert(&example, &place, found));
        let claim = Claim {
            example,
            place,
            printed,
            tolerance: Some(0.0006),
            status,
            right,
            reason,
        };
        assert_eq!(claim.check(&computed).is_ok(), holds);
    }
}
