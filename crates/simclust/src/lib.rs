//! Similarity, recognition, clustering and ranking of objects that are rated with words, numbers or
//! T-spherical fuzzy grades.
//!
//! The measures TS1 to TS4 and the clustering are those of "Novel similarity measures for
//! T-spherical fuzzy sets and their applications in pattern recognition and clustering", Journal of
//! Intelligent & Fuzzy Systems (2022), <https://doi.org/10.3233/JIFS-220289>. Its example rates six
//! cars on safety, price and comfort, each with grades of truth, indeterminacy and falsity:
//!
//! ```
//! use ndarray::array;
//! use simclust::{Measure, Similarity, Table};
//!
//! let cars = array![
//!     [[0.4, 0.3, 0.2], [0.8, 0.1, 0.0], [0.5, 0.1, 0.2]],
//!     [[0.1, 0.3, 0.5], [0.4, 0.3, 0.2], [0.6, 0.1, 0.2]],
//!     [[0.4, 0.4, 0.2], [0.3, 0.6, 0.1], [0.4, 0.3, 0.2]],
//!     [[0.3, 0.3, 0.1], [0.1, 0.0, 0.0], [0.8, 0.0, 0.2]],
//!     [[0.6, 0.2, 0.2], [0.9, 0.1, 0.0], [0.0, 0.1, 0.9]],
//!     [[0.4, 0.1, 0.2], [0.3, 0.1, 0.2], [0.3, 0.3, 0.4]],
//! ];
//! let cars = Table::new(cars.view(), Some(3))?;
//! let tree = Similarity::new(Measure::Ts1).spanning_tree(&cars)?;
//!
//! // The third and the sixth are the most alike.
//! let best = tree.edges()[0];
//! assert_eq!((best.a, best.b, format!("{:.4}", best.similarity)), (2, 5, "0.8538".into()));
//!
//! // Without the edges below 0.78, the first and the fifth stand alone.
//! assert_eq!(tree.cut_at(0.78)?.clusters(), [vec![0], vec![1, 2, 3, 5], vec![4]]);
//! # Ok::<(), simclust::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Turn words and numbers into grades | [`Terms`], [`Ratings`] |
//! | Hold grades, or merge those of several raters | [`Table`] |
//! | Choose a measure | [`Measure`], [`Refusal`], [`CustomMeasure`] |
//! | Compare objects | [`Similarity::between`], [`Similarity::matrix`] |
//! | Recognise queries among patterns | [`Similarity::matches`] |
//! | Rank objects | [`Similarity::rank`] |
//! | Find clusters | [`Similarity::cluster`], [`Plan`] |
//! | Build a hierarchy of clusters | [`Similarity::spanning_tree`], [`Similarity::tree`], [`SimilarityMatrix::tree`] |
//! | Cut, score and draw the result | [`Tree`], [`Clustering`], [`Dendrogram`], [`Similarity::silhouette`] |
//!
//! Work runs on the caller's rayon pool, with vector instructions chosen at run time. With the
//! `serde` feature, results serialise, and a [`Tree`] and the options deserialise too.
//! ndarray 0.17 and petgraph 0.8 are part of the public API.

mod boruvka;
mod clustering;
mod dendrogram;
mod error;
mod firmness;
mod genie;
mod grouping;
mod index;
mod linkage;
mod matrix;
mod measure;
mod metric;
mod names;
mod pairs;
mod plan;
mod points;
mod prim;
mod ranking;
mod ratings;
mod recognition;
mod silhouette;
mod similarity;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod weights;

pub use clustering::Clustering;
pub use dendrogram::{Dendrogram, Fork, Tip};
pub use error::{Error, Result};
pub use fuzzy_core::{
    Degree, Error as ValueError, Neutrosophic, Progress, Step, Stopped, TSpherical,
};
pub use grouping::Grouping;
pub use linkage::Linkage;
pub use matrix::SimilarityMatrix;
pub use measure::{CustomMeasure, Measure, Refusal};
pub use plan::Plan;
pub use ranking::{Ideal, Place};
pub use ratings::{Column, Conversion, Ratings};
pub use recognition::Match;
pub use similarity::Similarity;
pub use table::{Mean, Table};
pub use terms::Terms;
pub use tree::{Edge, Merge, Tree};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
