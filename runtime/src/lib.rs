//! The Ridgeline game: drawing, sound, input and screens.
