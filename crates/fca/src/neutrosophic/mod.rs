//! Neutrosophic contexts and their lattices.
