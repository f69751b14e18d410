//! Finds the other faces of a sky from the name of one.

use std::collections::BTreeMap;

use crate::{
    AssetPath, images,
    io::{file_search::FileSearch, source::Source},
};

/// Front, right, back, left, top and bottom, in each naming scheme.
pub(super) const FACE_NAMES: [[&str; 8]; 6] = [
    ["front", "ft", "north", "pz", "posz", "zpos", "positivez", "+z"],
    ["right", "rt", "east", "px", "posx", "xpos", "positivex", "+x"],
    ["back", "bk", "south", "nz", "negz", "zneg", "negativez", "-z"],
    ["left", "lf", "west", "nx", "negx", "xneg", "negativex", "-x"],
    ["top", "up", "up", "py", "posy", "ypos", "positivey", "+y"],
    ["bottom", "dn", "down", "ny", "negy", "yneg", "negativey", "-y"],
];
/// Those with two words are Unity's, with and without their camera's number.
const RARER_FACE_NAMES: [&str; 6] = [
    "fr f forward fwd zp z+ pos-z positive-z plusz zplus zpositive front+z 0front+z",
    "r xp x+ pos-x positive-x plusx xplus xpositive right-x right+x 3right-x",
    "ba b backward rear zn z- neg-z negative-z minusz zminus znegative back-z 1back-z",
    "lt l xn x- neg-x negative-x minusx xminus xnegative left+x left-x 2left+x",
    "u tp zenith yp y+ pos-y positive-y plusy yplus ypositive up+y top+y 4up+y",
    "bot d bt btm nadir yn y- neg-y negative-y minusy yminus ynegative down-y bottom-y 5down-y",
];

/// In the order of [`FACE_NAMES`].
type FaceFiles = [Option<AssetPath>; 6];

fn face_names(face: usize) -> impl Iterator<Item = &'static str> {
    FACE_NAMES[face].into_iter().chain(RARER_FACE_NAMES[face].split(' '))
}

fn normalised_name(path: &AssetPath) -> String {
    path.stem().to_lowercase().replace(['_', ' '], "")
}

/// The images of one folder by name.
pub struct FaceFinder(BTreeMap<String, Vec<AssetPath>>);

impl FaceFinder {
    pub fn beside(source: &dyn Source, path: &AssetPath) -> Self {
        Self::among(FileSearch::new(source, path).siblings(images::EXTENSIONS))
    }

    pub fn among(images: Vec<AssetPath>) -> Self {
        let mut by_name: BTreeMap<String, Vec<AssetPath>> = BTreeMap::new();
        for image in images {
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
