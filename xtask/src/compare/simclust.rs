//! The workloads.

use std::path::Path;

use super::Workload;

/// `data` is the folder of real files, if one was given.
pub(super) fn workloads(_data: Option<&Path>) -> Vec<Workload> {
    Vec::new()
}
