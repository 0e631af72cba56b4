pub(crate) use fuzzy_core::Cycle;
