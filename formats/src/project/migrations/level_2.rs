//! Version 1 knew a ground layer by its place in the list. That place becomes its id.

use crate::text::syntax::{RonNode, apply_edits};

pub(in crate::project) fn migrate(old: &str) -> String {
    let layers = RonNode::root(old).field("terrain").and_then(|terrain| terrain.field("layers")?.container());
    let layers = layers.into_iter().flat_map(|layers| layers.entries).map(|entry| entry.value).zip(1..);
    let unnumbered = layers.filter(|(layer, _)| layer.field("id").is_none());
    apply_edits(old, unnumbered.filter_map(|(layer, number)| layer.with_first_field(&format!("id: {number}"))))
}
