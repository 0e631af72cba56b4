//! Object-induced and attribute-induced three-way concepts.
