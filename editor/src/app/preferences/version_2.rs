//! Version 1 stored keys under their commands' English names. Version 2 stores them under ids.

use ridgeline_formats::text::{
    self,
    syntax::{RonNode, apply_edits},
};

/// Every other id is its command's name in version 1, in lower case and with hyphens for spaces.
const SHORTENED: &[(&str, &str)] = &[
    ("New project from the demo", "new-demo"),
    ("Find a command or anything else", "palette"),
    ("Quarter turn left", "turn-left"),
    ("Quarter turn right", "turn-right"),
    ("Carve out of other blocks", "carve"),
    ("Hollow into a room", "hollow"),
    ("Focus the selection", "focus"),
    ("Cut away what is in front", "cut-away"),
    ("Volumes of the selection only", "selected-volumes"),
    ("Resume where play stopped", "resume"),
    ("Watch the last play", "watch-last"),
    ("Save the last play as a replay", "save-replay"),
    ("Playtest with the bot", "playtest"),
    ("Save the playtest's map", "save-playtest-map"),
    ("Go to the next problem", "next-problem"),
    ("Where the player can go", "reach"),
    ("Fill the level with waypoints", "fill-waypoints"),
    ("Lay waypoints by walking", "walk-waypoints"),
    ("Game screen or level", "game-screen"),
    ("Dialogue and objectives", "script"),
    ("Ending and credits", "credits"),
    ("Player and difficulty", "player"),
    ("Enemies and friends", "enemies"),
    ("Music and sounds", "sounds"),
    ("Effects and icons", "effects"),
];

pub(super) fn migrate(source: &str) -> String {
    let keys = RonNode::root(source).field("keys").and_then(RonNode::container);
    let edits = keys.into_iter().flat_map(|keys| keys.entries).filter_map(|entry| {
        let (key, start) = (entry.key?, entry.whole.span().start);
        let name: String = text::read("", key.as_bytes()).ok()?;
        let shortened = SHORTENED.iter().find(|(released, _)| *released == name);
        let id = shortened.map_or_else(|| name.to_lowercase().replace(' ', "-"), |(_, id)| (*id).into());
        Some((start..start + key.len(), text::compact(&id)))
    });
    apply_edits(source, edits)
}
