//! The results of `concepts` and `lattice`, for every kind of concept.

mod drawing;
mod listing;
mod named;
mod presentation;
mod request;
mod stable;

pub(super) use self::drawing::Drawing;
pub(super) use self::listing::Listing;
pub(super) use self::named::Named;
pub(super) use self::presentation::{Presentation, Shape};
pub(super) use self::request::{Pick, Request};
