//! Crisp contexts and their file formats.
