//! The part of a lattice that is asked for: the concepts that hold some attributes, as they would
//! be without the attributes that only mean "missing".
//!
//! The intents that hold some attributes are the intents of the objects that have them, so only
//! those objects are searched. An attribute is left out by clearing its column, which keeps the
//! indices of the others. No concept with objects can then hold it.

use crate::concept::{Found, Legend};
use crate::context::sets::Sets;
use crate::{Context, Result};

pub(super) struct Selection {
    /// The context whose concepts are given.
    pub(super) context: Context,
    /// Its objects that have the required attributes.
    pub(super) searched: Context,
    pub(super) required: Vec<usize>,
    /// The attributes that are not left out, as the intent of the concept without objects.
    kept: Legend,
    /// Whether there is such a concept, which there is unless an object has them all.
    has_empty_concept: bool,
}

impl Selection {
    pub(super) fn new(whole: &Context, required: Vec<usize>, drops_missing: bool) -> Result<Self> {
        let is_kept = |&attribute: &usize| {
            !(drops_missing && whole.means_missing(attribute)) || required.contains(&attribute)
        };
        let kept: Vec<usize> = (0..whole.attribute_count()).filter(is_kept).collect();
        let context = match kept.len() == whole.attribute_count() {
            true => whole.clone(),
            false => {
                let rows = whole.rows().map(|row| row.filter(is_kept));
                Context::new(whole.objects(), whole.attributes(), rows)?
                    .replace_origins(whole.origins().map(Option::<&_>::cloned))?
            }
        };
        let mut rows = Sets::new(context.attribute_count());
        for object in context.extent_of(required.iter().copied())? {
            rows.push_set(context.row_sets().get(object));
        }
        let has_empty_concept = rows.iter().all(|row| row.len() < kept.len());
        Ok(Self {
            context,
            required,
            has_empty_concept,
            searched: Context::from_sets(rows),
            kept: Legend::fixed(kept),
        })
    }

    /// The concept that one of [`searched`](Self::searched) stands for.
    pub(super) fn translate<'a>(&'a self, found: &Found<'a>) -> Option<Found<'a>> {
        let context = &self.context;
        match found.support {
            0 => self.empty_concept(),
            _ => Some(Found { context, ..*found }),
        }
    }

    pub(super) fn empty_concept(&self) -> Option<Found<'_>> {
        (self.has_empty_concept).then(|| Found::new(&self.context, 0, &self.kept))
    }

    /// The attributes that are not left out.
    pub(super) fn kept(&self) -> impl Iterator<Item = usize> {
        self.kept.fixed.iter().map(|&attribute| attribute as usize)
    }
}
