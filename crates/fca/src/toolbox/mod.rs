//! Scaling, implications, and graded and three-way concepts.
