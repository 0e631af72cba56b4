use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Region, Result, Share, Term, Thresholds, syntax};

const NAMES: [&str; 6] = [
    "loss PP", "loss BP", "loss NP", "loss PN", "loss BN", "loss NN",
];

/// Keeps every sum of losses finite.
const LARGEST: f64 = 1e100;

/// What accepting, deferring and rejecting cost, first for a member and then for a non-member.
///
/// They are written `PP,BP,NP,PN,BN,NN`, and satisfy PP ≤ BP < NP and NN ≤ BN < PN.
///
/// ```
/// use fuzzy_core::{Degree, Losses};
///
/// let losses: Losses = "0,2,6,8,2,0".parse()?;
/// assert_eq!(losses.thresholds().alpha().get(), 0.75);
/// assert_eq!(losses.expected(Degree::new(0.5)?).reject, 3.0);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "[f64; 6]", into = "[f64; 6]")
)]
pub struct Losses([f64; 6]);

/// The mean cost of each of the three actions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ExpectedLosses {
    /// The cost of accepting.
    pub accept: f64,
    /// The cost of deferring.
    pub defer: f64,
    /// The cost of rejecting.
    pub reject: f64,
}

impl Losses {
    /// Checks the losses `[PP, BP, NP, PN, BN, NN]`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a loss that is NaN or beyond ±10¹⁰⁰, and [`Error::LossOrder`] with
    /// the first inequality that fails.
    pub fn new(losses: [f64; 6]) -> Result<Self> {
        for (name, value) in NAMES.into_iter().zip(losses) {
            if !(-LARGEST..=LARGEST).contains(&value) {
                return Err(Error::out_of_range(name, value, "a number within ±1e100"));
            }
        }
        let [pp, bp, np, pn, bn, nn] = losses;
        let inequalities = [
            (
                pp <= bp,
                "PP ≤ BP (accepting a member costs no more than deferring it)",
                pp,
                bp,
            ),
            (
                bp < np,
                "BP < NP (deferring a member costs less than rejecting it)",
                bp,
                np,
            ),
            (
                nn <= bn,
                "NN ≤ BN (rejecting a non-member costs no more than deferring it)",
                nn,
                bn,
            ),
            (
                bn < pn,
                "BN < PN (deferring a non-member costs less than accepting it)",
                bn,
                pn,
            ),
        ];
        match inequalities.into_iter().find(|(holds, ..)| !holds) {
            Some((_, inequality, left, right)) => Err(Error::LossOrder {
                inequality,
                left,
                right,
            }),
            None => Ok(Self(losses)),
        }
    }

    /// Linguistic losses, each read as the index of its term.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), for the indices.
    pub fn from_terms(terms: [Term; 6]) -> Result<Self> {
        Self::new(terms.map(Term::index))
    }

    /// The cost of putting one object into `region`.
    pub fn loss(self, region: Region, is_member: bool) -> f64 {
        self.expected_in(region, is_member.into())
    }

    /// The mean cost of putting into `region` an object that is a member with this probability.
    pub fn expected_in(self, region: Region, probability: Degree) -> f64 {
        let [pp, bp, np, pn, bn, nn] = self.0;
        let (member, other) = match region {
            Region::Positive => (pp, pn),
            Region::Boundary => (bp, bn),
            Region::Negative => (np, nn),
        };
        member * probability.get() + other * probability.complement().get()
    }

    /// The mean cost of each action, for an object that is a member with this probability.
    pub fn expected(self, probability: Degree) -> ExpectedLosses {
        let [accept, defer, reject] =
            Region::ALL.map(|region| self.expected_in(region, probability));
        ExpectedLosses {
            accept,
            defer,
            reject,
        }
    }

    /// The thresholds that always pick the cheapest action. Where deferring never pays, these are
    /// the [two-way](Self::two_way_thresholds) ones.
    pub fn thresholds(self) -> Thresholds {
        let [pp, bp, np, pn, bn, nn] = self.0;
        let (alpha, beta) = (break_even(pn - bn, bp - pp), break_even(bn - nn, np - bp));
        // If α = β, all three cost lines meet there, so it is also γ.
        Thresholds::from_shares(alpha, beta).unwrap_or_else(|_| self.two_way_thresholds())
    }

    /// The one threshold γ that picks the cheaper of accepting and rejecting.
    pub fn two_way_thresholds(self) -> Thresholds {
        let [pp, _, np, pn, _, nn] = self.0;
        Thresholds::two_way(break_even(pn - nn, np - pp))
    }
}

/// The probability at which an action's extra cost on non-members equals its saving on members.
fn break_even(extra_cost: f64, saving: f64) -> Share {
    Degree::saturating(extra_cost / (extra_cost + saving)).into()
}

impl TryFrom<[f64; 6]> for Losses {
    type Error = Error;

    fn try_from(losses: [f64; 6]) -> Result<Self> {
        Self::new(losses)
    }
}

impl From<Losses> for [f64; 6] {
    fn from(losses: Losses) -> Self {
        losses.0
    }
}

impl FromStr for Losses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(syntax::tuple(
            text,
            "six losses PP,BP,NP,PN,BN,NN",
            syntax::number,
        )?)
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|loss| loss.to_string()).join(","))
    }
}
