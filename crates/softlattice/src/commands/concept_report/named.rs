//! The names in a context of any kind.

use anyhow::Result;
use fca::{Context, GradedContext, NeutrosophicContext, NeutrosophicValue};

use crate::commands::attributes;

pub(in crate::commands) trait Named {
    fn object_count(&self) -> usize;

    /// The attributes that the values of an option name.
    fn find(&self, arguments: &[String]) -> Result<Vec<usize>>;
}

impl Named for Context {
    fn object_count(&self) -> usize {
        self.object_count()
    }

    fn find(&self, arguments: &[String]) -> Result<Vec<usize>> {
        attributes::named(self, arguments)
    }
}

impl Named for GradedContext {
    fn object_count(&self) -> usize {
        self.object_count()
    }

    fn find(&self, arguments: &[String]) -> Result<Vec<usize>> {
        heading(self.attributes())?.find(arguments)
    }
}

impl<V: NeutrosophicValue> Named for NeutrosophicContext<V> {
    fn object_count(&self) -> usize {
        self.object_count()
    }

    fn find(&self, arguments: &[String]) -> Result<Vec<usize>> {
        heading(self.attributes())?.find(arguments)
    }
}

/// A context with these attributes and no objects.
fn heading(attributes: &[String]) -> fca::Result<Context> {
    Context::from_rows(attributes.len(), [[]; 0])?.with_attributes(attributes)
}
