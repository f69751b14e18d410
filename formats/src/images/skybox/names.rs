//! Finds the other faces of a sky from the name of one.

use std::collections::BTreeMap;

use crate::{
    AssetPath, images,
    io::{file_search::FileSearch, source::Source},
};

const SCHEMES: usize = 8;

/// Front, right, back, left, top and bottom, in each naming scheme.
pub(super) const FACE_NAMES: [[&str; SCHEMES]; 6] = [
    ["front", "ft", "north", "pz", "posz", "zpos", "positivez", "+z"],
    ["right", "rt", "east", "px", "posx", "xpos", "positivex", "+x"],
    ["back", "bk", "south", "nz", "negz", "zneg", "negativez", "-z"],
    ["left", "lf", "west", "nx", "negx", "xneg", "negativex", "-x"],
    ["top", "up", "up", "py", "posy", "ypos", "positivey", "+y"],
    ["bottom", "dn", "down", "ny", "negy", "yneg", "negativey", "-y"],
];
const SHORT_FACE_NAMES: [[&str; 2]; 6] = [["fr", "f"], ["r", "r"], ["ba", "b"], ["lt", "l"], ["u", "u"], ["bot", "d"]];

/// In the order of [`FACE_NAMES`].
type FaceFiles = [Option<AssetPath>; 6];

fn face_names(face: usize) -> impl Iterator<Item = &'static str> {
    FACE_NAMES[face].into_iter().chain(SHORT_FACE_NAMES[face])
}

fn normalised_name(path: &AssetPath) -> String {
    path.stem().to_lowercase().replace(['_', ' '], "")
}

/// The images of one folder by name.
pub struct FaceFinder(BTreeMap<String, Vec<AssetPath>>);

impl FaceFinder {
    pub fn beside(source: &dyn Source, path: &AssetPath) -> Self {
        let mut by_name: BTreeMap<String, Vec<AssetPath>> = BTreeMap::new();
        for image in FileSearch::new(source, path).siblings(images::EXTENSIONS) {
            by_name.entry(normalised_name(&image)).or_default().push(image);
        }
        Self(by_name)
    }

    /// The files whose names differ from `path` only in the face's name. None if there are too few for a sky.
    pub(super) fn faces(&self, path: &AssetPath) -> Option<FaceFiles> {
        const FEWEST_FACES: usize = 4;
        let name = normalised_name(path);
        let sets = (0..6).flat_map(face_names).flat_map(|word| name.match_indices(word)).map(|(at, word)| {
            let (before, after) = (&name[..at], &name[at + word.len()..]);
            std::array::from_fn(|face| {
                let files = face_names(face).find_map(|word| self.0.get(&format!("{before}{word}{after}")))?;
                files.iter().find(|file| file.extension() == path.extension()).or(files.first()).cloned()
            })
        });
        let count = |set: &FaceFiles| set.iter().flatten().count();
        sets.max_by_key(count).filter(|set| count(set) >= FEWEST_FACES && set.contains(&Some(path.clone())))
    }

    /// The faces of the sky that `path` is one of, front first, if none is missing but perhaps the bottom.
    pub fn complete_set(&self, path: &AssetPath) -> Option<Vec<AssetPath>> {
        let faces = self.faces(path).filter(|faces| faces[..5].iter().all(Option::is_some))?;
        Some(faces.into_iter().flatten().collect())
    }
}
