//! Every value as text and as JSON: the stored form opens, and no damage to either form panics or
//! yields a value that its own check would refuse.
#![cfg(feature = "serde")]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use fuzzy_core::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const PIECES: [&str; 24] = [
    "",
    "0",
    "1",
    "2",
    "9",
    "-",
    ".",
    ",",
    ";",
    ":",
    "/",
    "e308",
    "e-320",
    "nan",
    "inf",
    "null",
    "(",
    "]",
    "\"",
    "\\",
    "π",
    "^",
    " ",
    "99999999999999999999",
];

fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    let mut pieces: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..random.usize(1..4) {
        let place = random.usize(..pieces.len());
        pieces[place] = random.choice(PIECES).unwrap().to_owned();
    }
    pieces.concat()
}

fn check<T>(key: &str, text: &str)
where
    T: FromStr<Err = Error> + Display + Debug + PartialEq + Serialize + DeserializeOwned,
{
    let fixtures: serde_json::Value =
        serde_json::from_str(include_str!("fixtures/values.json")).unwrap();
    let json = fixtures[key].to_string();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap().to_string(), text);

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        let from_text = damage(text, &mut random).parse::<T>().ok();
        let from_json = serde_json::from_str(&damage(&json, &mut random)).ok();
        for value in from_text.into_iter().chain(from_json) {
            assert_eq!(value.to_string().parse().as_ref(), Ok(&value));
            assert_eq!(
                serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(),
                value
            );
        }
    }
}

macro_rules! forms {
    ($($(#[$when:meta])? $key:ident: $type:ty = $text:expr,)*) => {$(
        #[test]
        $(#[$when])?
        fn $key() {
            check::<$type>(stringify!($key), $text);
        }
    )*};
}

forms! {
    degree: Degree = "0.25",
    logic: Logic = "lukasiewicz",
    fuzzy_set: FuzzySet = "{0.5, 1, 0}",
    share: Share = "2/3",
    region: Region = "boundary",
    thresholds: Thresholds = "3/4,1/3",
    losses: Losses = "0,2,6,8,2,0",
    term: Term = "s-0.5",
    scale: Scale = r"symmetric: bad, so\, so, good",
    cuts: Cuts = "20, 40.5",
    trapezoid: Trapezoid = "(-inf, -inf, 35, 75)",
    neutrosophic: Neutrosophic = "(0.6, 0.2, 0.1)",
    complex_grade: ComplexGrade = "0.5@0.7pi",
    complex_neutrosophic: ComplexNeutrosophic = "(1@2pi, 0@1.6pi, 0.3@0pi)",
    spherical: TSpherical = "(0.6, 0.8, 0)^2",
    #[cfg(feature = "petgraph")]
    graph: NeutrosophicGraph<Neutrosophic> = "(0.5, 0.3, 0.2)\n(1, 0, 0)\n0 -- 1: (0.5, 0.4, 0.2)\n",
}
