//! The worked examples.

use anyhow::Result;

use super::Computed;

pub(super) fn compute(_computed: &mut Computed) -> Result<()> {
    Ok(())
}
