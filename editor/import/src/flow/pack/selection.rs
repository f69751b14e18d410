//! Tells from their names which of a pack's files are assets, and which are one asset in several formats.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::AssetPath;

use crate::extensions::{Family, UNREAD_MODELS};

const ENGINES: [&str; 8] = ["unity", "unreal", "unrealengine", "ue4", "ue5", "godot", "roblox", "gamemaker"];
/// With the formats' and the engines' names, these say nothing about what a folder's assets are.
const PLAIN_WORDS: [&str; 18] = [
    "asset", "assets", "model", "models", "mesh", "meshes", "source", "src", "export", "exports", "file", "files",
    "format", "formats", "binary", "embedded", "draco", "blender",
];
const PREVIEWS: [&str; 9] =
    ["preview", "previews", "thumbnail", "thumbnails", "thumb", "thumbs", "screenshot", "screenshots", "promo"];
/// Among models, these too are pictures of them.
const MODEL_PREVIEWS: [&str; 12] = [
    "sample",
    "samples",
    "icon",
    "icons",
    "contents",
    "overview",
    "cover",
    "render",
    "renders",
    "showcase",
    "isometric",
    "side",
];
const COLOUR_MAPS: [&str; 7] = ["diff", "diffuse", "color", "colour", "col", "albedo", "basecolor"];
const DATA_MAPS: [&str; 23] = [
    "normal",
    "normalgl",
    "normaldx",
    "nor",
    "nrm",
    "rough",
    "roughness",
    "gloss",
    "metal",
    "metallic",
    "metalness",
    "spec",
    "specular",
    "ao",
    "ambientocclusion",
    "occlusion",
    "arm",
    "orm",
    "disp",
    "displacement",
    "height",
    "bump",
    "opacity",
];

/// In lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    name.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The words of a folder's path that tell its assets from others: none of `Models/GLB format`.
pub(super) fn telling_words(folder: &str) -> Vec<String> {
    let is_plain = |word: &str| Family::of(word).is_some() || ENGINES.contains(&word) || PLAIN_WORDS.contains(&word);
    words(folder).into_iter().filter(|word| !is_plain(word) && !UNREAD_MODELS.contains(&word.as_str())).collect()
}

/// `barrel.gltf.glb` is `barrel`.
fn asset_name(path: &AssetPath) -> String {
    let stem = AssetPath::from(path.stem());
    if Family::of(&stem.extension()).is_some() { stem.stem() } else { path.stem() }.to_lowercase()
}

pub(super) struct Selection {
    /// Each asset's files, with the best format first. Models come before all else.
    pub assets: Vec<Vec<AssetPath>>,
    /// Models that the pack has only in formats that are not read.
    pub unread: Vec<AssetPath>,
}

pub(super) fn select(paths: &[AssetPath]) -> Selection {
    let family = |path: &AssetPath| Family::of(&path.extension());
    let assets = Vec::from_iter(paths.iter().filter_map(|path| Some((family(path)?, path))));
    // The folders that hold the whole pack may have any name, such as `Sample pack for Unity`.
    let shared = shared_folders(assets.iter().map(|(_, path)| *path));
    let folders = |path: &AssetPath| Vec::from_iter(path.folder().split('/').skip(shared).map(words));
    let is_for_engine = |path: &AssetPath| folders(path).concat().iter().any(|word| ENGINES.contains(&word.as_str()));
    let outside_engines = BTreeSet::from_iter(assets.iter().filter(|it| !is_for_engine(it.1)).map(|it| it.0));
    let models = BTreeSet::from_iter(assets.iter().filter(|it| it.0 == Family::Model).map(|it| asset_name(it.1)));
    let colour_maps = BTreeSet::from_iter(assets.iter().filter_map(|it| texture_set(it.1, &COLOUR_MAPS)));

    let is_preview = |path: &AssetPath, names: &[&str]| {
        let first_word =
            words(path.stem()).into_iter().next().map(|word| word.trim_end_matches(char::is_numeric).into());
        folders(path).iter().map(|words| words.concat()).chain(first_word).any(|name| names.contains(&name.as_str()))
    };
    let is_clutter = |family: Family, path: &AssetPath| match family {
        // An engine's copy is taken only if the pack has no other files of the kind.
        _ if is_for_engine(path) && (outside_engines.contains(&family) || family == Family::Image) => true,
        Family::Image => {
            let is_among_textures = folders(path).concat().iter().any(|word| word.starts_with("tex"));
            is_preview(path, &PREVIEWS)
                || words(path.stem()).last().is_some_and(|word| PREVIEWS.contains(&word.as_str()))
                || (!models.is_empty() && !is_among_textures && is_preview(path, &MODEL_PREVIEWS))
                || (!is_among_textures && models.contains(&asset_name(path)))
                || texture_set(path, &DATA_MAPS).is_some_and(|set| colour_maps.contains(&set))
        }
        Family::Sound => is_preview(path, &PREVIEWS),
        Family::Model | Family::Heightmap | Family::Font => false,
    };

    let mut groups = BTreeMap::<_, Vec<AssetPath>>::new();
    for &(family, path) in assets.iter().filter(|(family, path)| !is_clutter(*family, path)) {
        // An MD2 brings the `weapon.md2` beside it, so that must come after it.
        let is_companion = path.file_name().eq_ignore_ascii_case("weapon.md2");
        groups
            .entry((family, is_companion, telling_words(path.folder()), asset_name(path)))
            .or_default()
            .push(path.clone());
    }
    let ranked = groups.into_iter().map(|((family, ..), mut paths)| {
        paths.sort_by_key(|path| (family.rank(&path.extension()), path.len()));
        paths
    });
    let is_unread =
        |path: &&AssetPath| UNREAD_MODELS.contains(&&*path.extension()) && !models.contains(&asset_name(path));
    Selection { assets: ranked.collect(), unread: paths.iter().filter(is_unread).cloned().collect() }
}

/// How many folders all the paths begin with.
fn shared_folders<'a>(mut paths: impl Iterator<Item = &'a AssetPath>) -> usize {
    let Some(first) = paths.next().map(|path| path.folder().split('/')) else { return 0 };
    let shared = |path: &AssetPath| first.clone().zip(path.folder().split('/')).take_while(|(a, b)| a == b).count();
    paths.map(shared).min().unwrap_or(first.clone().count())
}

/// The set that a texture is one of the `maps` of: `brick` for `brick_nor_gl_2k`.
fn texture_set(path: &AssetPath, maps: &[&str]) -> Option<(String, Vec<String>)> {
    let words = words(path.stem());
    let at = words.iter().rposition(|word| maps.contains(&word.as_str()))?;
    Some((path.folder().into(), words[..at].into()))
}
