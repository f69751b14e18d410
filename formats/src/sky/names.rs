//! Finds the other faces of a sky from the name of one.

use crate::{AssetPath, nearby::Nearby, picture, source::Source};

const SCHEMES: usize = 8;

/// Front, right, back, left, top and bottom, in each naming scheme.
pub(super) const WORDS: [[&str; SCHEMES]; 6] = [
    ["front", "ft", "north", "pz", "posz", "zpos", "positivez", "+z"],
    ["right", "rt", "east", "px", "posx", "xpos", "positivex", "+x"],
    ["back", "bk", "south", "nz", "negz", "zneg", "negativez", "-z"],
    ["left", "lf", "west", "nx", "negx", "xneg", "negativex", "-x"],
    ["top", "up", "up", "py", "posy", "ypos", "positivey", "+y"],
    ["bottom", "dn", "down", "ny", "negy", "yneg", "negativey", "-y"],
];
const SHORT_WORDS: [[&str; 2]; 6] = [["fr", "f"], ["r", "r"], ["ba", "b"], ["lt", "l"], ["u", "u"], ["bot", "d"]];

/// Each way to read a name as a face: the face, and what stands before and after its word.
fn readings(path: &AssetPath) -> Vec<(usize, (String, String))> {
    let stem = path.stem().to_lowercase().replace(['_', ' '], "");
    let mut found = Vec::new();
    for face in 0..6 {
        for word in WORDS[face].iter().chain(&SHORT_WORDS[face]) {
            let around = |(at, _)| (face, (stem[..at].to_owned(), stem[at + word.len()..].to_owned()));
            found.extend(stem.match_indices(word).map(around));
        }
    }
    found
}

/// The files of the sky that `path` is a face of, in the order of [`WORDS`]. None if it seems to be no face.
pub(crate) fn face_files(source: &dyn Source, path: &AssetPath) -> Option<[Option<AssetPath>; 6]> {
    const FEWEST_FACES: usize = 4;
    let mut siblings = Nearby::new(source, path).siblings(picture::EXTENSIONS);
    siblings.sort_by_key(|sibling| sibling.extension() != path.extension());
    let siblings: Vec<_> = siblings.into_iter().map(|sibling| (readings(&sibling), sibling)).collect();
    let sets = readings(path).into_iter().map(|(_, rest)| {
        std::array::from_fn(|face| {
            let wanted = (face, rest.clone());
            siblings.iter().find(|(readings, _)| readings.contains(&wanted)).map(|(_, file)| file.clone())
        })
    });
    let count = |set: &[Option<AssetPath>; 6]| set.iter().flatten().count();
    sets.max_by_key(count).filter(|set| count(set) >= FEWEST_FACES)
}
