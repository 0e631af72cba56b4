//! Crisp contexts, their concepts and their order.
