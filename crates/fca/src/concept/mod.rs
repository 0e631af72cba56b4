//! Crisp concepts: as the miner finds them, and as they are kept.

mod found;
mod kept;
mod sides;
mod store;

pub use self::found::Found;
pub(crate) use self::found::Legend;
pub use self::kept::Concept;
pub(crate) use self::sides::is_cheaper_transposed;
pub(crate) use self::store::Store;

/// One side of a concept whose members have values, to serialise as a list of `{name, value}`.
#[cfg(feature = "serde")]
pub(crate) fn named_values<'a, V: serde::Serialize>(
    names: &'a [String],
    values: &'a [V],
) -> impl serde::Serialize {
    #[derive(serde::Serialize)]
    struct Member<'a, V> {
        name: &'a str,
        value: &'a V,
    }
    let members = names.iter().zip(values);
    Vec::from_iter(members.map(|(name, value)| Member { name, value }))
}
