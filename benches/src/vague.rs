//! Seeded data.
