//! The rules of a Ridgeline game, as a pure simulation.
