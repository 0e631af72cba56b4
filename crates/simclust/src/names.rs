//! The names of the options, as they are typed and serialised.

use std::str::FromStr;

use crate::{Error, Ideal, Linkage, Measure, Refusal};

macro_rules! named {
    ($option:ident, $kind:literal: $($variant:ident $name:literal),*) => {
        impl $option {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in lower case, as it is typed and serialised.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }

        /// Reads a [`name`](Self::name) in any letter case.
        impl FromStr for $option {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                let mut all = Self::ALL.iter().copied();
                all.find(|choice| choice.name().eq_ignore_ascii_case(text)).ok_or_else(|| Error::Name {
                    kind: $kind,
                    given: text.to_owned(),
                    known: &[$($name),*],
                })
            }
        }
    };
}

named!(Measure, "measure": Ts1 "ts1", Ts2 "ts2", Ts3 "ts3", Ts4 "ts4", Hamming "hamming",
    Euclidean "euclidean", Hausdorff "hausdorff", Cosine "cosine", Dice "dice");
named!(Refusal, "refusal term": Standard "standard", Norm "norm");
named!(Linkage, "linkage": Single "single", Average "average", Complete "complete", Ward "ward",
    Genie "genie");
named!(Ideal, "ideal": Fixed "fixed", Data "data");
