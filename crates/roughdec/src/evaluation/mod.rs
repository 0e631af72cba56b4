//! Trying a classifier on rows that it has not seen.

mod figures;
mod hold_out;
mod trial;

pub use self::figures::{CalibrationBand, CurvePoint, Evaluation};
pub use self::hold_out::HoldOut;
