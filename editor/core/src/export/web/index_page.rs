//! Fills in `index.html`. The designer's texts are escaped, so they stay text.

use std::collections::BTreeMap;

use ridgeline_formats::{io::source::Files, language::Languages, project::Game};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::{ICON, RUNTIME};

const GENERATOR: &str = r#"<meta name="generator" content="Ridgeline">"#;
/// The ids of those that the page shows by itself, when the game has not started or has stopped.
const WORDS: [&str; 11] = [
    "loading",
    "not-started",
    "stopped",
    "internal-error",
    "context-lost",
    "reload-page",
    "click-for-mouse",
    "no-webgl",
    "needs-javascript",
    "needs-server",
    "download-failed",
];

pub(super) fn is_ours(page: &[u8]) -> bool {
    memchr::memmem::find(page, GENERATOR.as_bytes()).is_some()
}

/// `template` has `{{name}}` where each value goes.
pub(super) fn write(template: &str, site: &Files, packs: &[String], game: &Game, languages: &Languages) -> String {
    // Each address changes with its file, so that no cache mixes two versions of the game.
    let url = |name: &str| format!("{name}?{:016x}", xxh3_64(site.get(name).map_or(&[], Vec::as_slice)));
    let file = |name: &str| json!({"url": url(name), "bytes": site[name].len()});
    let first = languages.load(languages.in_order_of(&[])[0]);
    let describe = |tag: &str| {
        let language = languages.load(tag);
        let words = BTreeMap::from(WORDS.map(|id| (id, language.word(id))));
        json!({"tag": tag, "title": language.text(&game.title), "words": words})
    };
    let tags = [first.tag()].into_iter().chain(languages.offered().filter(|tag| *tag != first.tag()));
    let settings = json!({
        "storage": game.data_folder_name(),
        "runtime": file(RUNTIME),
        "packs": Vec::from_iter(packs.iter().map(|name| file(name))),
        "languages": Vec::from_iter(tags.map(describe)),
    });
    let scripts = site.keys().filter(|name| name.ends_with(".js"));
    let imports = BTreeMap::from_iter(scripts.map(|name| (format!("./{name}"), format!("./{}", url(name)))));
    let colour = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let mut values = BTreeMap::from([
        ("language", first.tag().into()),
        ("title", escaped(first.text(&game.title))),
        ("icon", url(ICON)),
        ("main", url("runtime/main.js")),
        ("site", within_script(&settings)),
        ("imports", within_script(&json!({"imports": imports}))),
        ("accent", colour(game.theme.accent)),
        ("text", colour(game.theme.text)),
        ("backdrop", colour(game.theme.backdrop)),
    ]);
    values.extend(WORDS.map(|id| (id, escaped(&first.word(id)))));
    // In one pass, since a title may have braces of its own.
    let fill = |part: &str| match part.split_once("}}") {
        Some((name, rest)) => format!("{}{rest}", values.get(name).map_or("", String::as_str)),
        None => part.into(),
    };
    template.split("{{").map(fill).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// No `<` is left that could end the script or begin a comment.
fn within_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
