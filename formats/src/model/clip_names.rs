//! Names for clips that a tool named, such as Mixamo's `mixamo.com`.

use std::collections::BTreeMap;

use super::{
    Model,
    roles::{self, split_words},
};
use crate::AssetPath;

const DEFAULT_WORDS: [&str; 20] = [
    "mixamo",
    "com",
    "layer",
    "base",
    "take",
    "unreal",
    "default",
    "animation",
    "anim",
    "stack",
    "action",
    "armature",
    "scene",
    "model",
    "clip",
    "nla",
    "track",
    "timeline",
    "motion",
    "untitled",
];

fn says_nothing(name: &str) -> bool {
    split_words(name).iter().all(|word| DEFAULT_WORDS.contains(&word.as_str()))
}

/// Gives the file's name to the longest clip that moves, of those whose own names say nothing.
pub(super) fn from_file(model: &Model, path: &AssetPath) -> BTreeMap<String, String> {
    // Unity's files are named `Hero@Walk`, and Sketchfab's `walk/scene`.
    let mut names = [path.stem().rsplit('@').next(), path.folder().rsplit('/').next()].into_iter().flatten();
    let name = names.find(|name| !says_nothing(name)).filter(|name| model.clip_named(name).is_none());
    let clips = model.clips.iter().enumerate().rev();
    let unnamed = clips.filter(|(index, clip)| says_nothing(&clip.name) && model.moves_bones(*index));
    let longest = unnamed.max_by_key(|(_, clip)| clip.frame_count);
    longest.zip(name).map(|((_, clip), name)| (clip.name.clone(), name.to_owned())).into_iter().collect()
}

pub(super) fn rename(model: &mut Model, names: &BTreeMap<String, String>) {
    // The flames of `Fire.glb` are no attack.
    let takes_role = !names.is_empty() && model.is_creature();
    for (from, to) in names {
        let Some(index) = model.clip_named(from).filter(|_| !to.is_empty() && model.clip_named(to).is_none()) else {
            model.warnings.push(format!("no clip \"{from}\" could be renamed \"{to}\""));
            continue;
        };
        let clip = &mut model.clips[index];
        clip.name.clone_from(to);
        if let Some(role) = roles::guess(to).filter(|_| takes_role) {
            (clip.role, clip.looping) = (Some(role), roles::guess_looping(to));
        }
    }
}
