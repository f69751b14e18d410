//! The Ridgeline editor without its window: document, history, tools and export.
