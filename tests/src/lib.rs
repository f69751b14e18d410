//! End-to-end tests of Ridgeline.
