//! The default model: logistic regression and boosted stages, weighed on held-out rows.
//!
//! Each attribute is [coded](coding) into levels. The [log odds](odds) of a decision value are then
//! a [linear] part plus many small [stages](stage), each of which asks up to six yes-or-no
//! questions and adds an amount for the answers. Folds of the [sample] are held out in turn, to
//! choose the linear part's penalty, the number of stages, and the weight of each part.
//!
//! The same objects give the same model. The rows are sorted before anything is drawn, every seed
//! is fixed, and work is shared out in fixed chunks whose sums are added in order.

mod boost;
mod chunk;
mod coding;
mod fit;
mod histogram;
mod linear;
mod logistic;
mod minimise;
mod model;
mod odds;
mod sample;
mod stage;
#[cfg(test)]
mod tests;

pub(crate) use self::model::Ensemble;
