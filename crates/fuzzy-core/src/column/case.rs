//! One category in several letter cases, such as `yes`, `Yes` and `YES`.

use unicode_normalization::UnicodeNormalization;

/// Whether letter case tells categories apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Case {
    /// Not in words: `yes`, `Yes` and `YES` are one. Codes that differ only in case, such as `Aa`
    /// and `aa`, or `AaBb` and `AABB`, are refused.
    #[default]
    Automatic,
    /// `a` and `A` are one category.
    Ignore,
    /// `yes` and `Yes` are two.
    Match,
}

impl Case {
    /// What the spellings that may be one category have in common.
    pub fn key(self, text: &str) -> String {
        match self {
            Self::Match => text.to_owned(),
            // After a digit, letters are units or parts of a code: 10mW is not 10MW.
            Self::Automatic if !text.starts_with(char::is_alphabetic) => text.nfc().collect(),
            _ => folded(text).collect(),
        }
    }

    /// Whether it is in doubt that two spellings with one [key](Self::key) mean the same.
    pub fn doubts(self, a: &str, b: &str) -> bool {
        self == Self::Automatic && a.nfc().ne(b.nfc()) && !(is_words(a) && is_words(b))
    }
}

/// Lower case, with one code for each accented letter, which systems store in two ways.
pub(super) fn folded(text: &str) -> impl Iterator<Item = char> {
    // Only the small sigma has a form of its own at the end of a word.
    let lower = text.nfc().flat_map(char::to_lowercase);
    lower.map(|letter| if letter == 'ς' { 'σ' } else { letter })
}

/// Whether a text is too long for a code, and each of its words is in one case after its initial.
fn is_words(text: &str) -> bool {
    let is_plain = |word: &str| {
        !word.chars().any(char::is_lowercase) || !word.chars().skip(1).any(char::is_uppercase)
    };
    let is_long = text.nfc().count() > 2 || ["no", "ok"].contains(&&*text.to_lowercase());
    is_long && text.split(|c: char| !c.is_alphabetic()).all(is_plain)
}
