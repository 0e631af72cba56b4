//! Transforms of grids.

mod components;
mod direct;
mod fit;
mod float;
mod inverse;
mod plane;
mod ruler;
#[cfg(test)]
mod tests;
mod transform;

pub use components::{GridComponent, GridComponents};
pub use float::Float;
pub use transform::GridTransform;
