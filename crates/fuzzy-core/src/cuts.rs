//! Cut points, which turn numbers into categories.
