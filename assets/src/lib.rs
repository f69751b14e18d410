//! The Ridgeline starter kit, embedded for the editor.
