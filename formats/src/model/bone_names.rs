//! Bone names in one spelling, so that `mixamorig:LeftForeArm` is `lowerarm.l`.

use std::collections::BTreeSet;

use super::{Bone, Mesh, Model, Vertices, roles::split_words};

/// What tools put before every name, often with a number after it.
const PREFIXES: [&str; 7] = ["mixamorig", "valvebiped.bip", "bip", "character", "cc_base", "def-", "def_"];
/// Another name for a part, and ours. Of several for one part, the first that a skeleton has is taken.
const SYNONYMS: [(&str, &str); 14] = [
    ("pelvis", "hips"),
    ("hip", "hips"),
    ("clavicle", "shoulder"),
    ("arm", "upperarm"),
    ("forearm", "lowerarm"),
    ("upleg", "upperleg"),
    ("thigh", "upperleg"),
    ("calf", "lowerleg"),
    ("shin", "lowerleg"),
    ("leg", "lowerleg"),
    ("toebase", "toes"),
    ("toe", "toes"),
    ("toe0", "toes"),
    ("ball", "toes"),
];
/// Names that a tool gave, which say nothing of what the skeleton is.
const DEFAULT_NAMES: [&str; 8] = ["bone", "joint", "node", "object", "root", "armature", "rig", "sketchfab"];
/// Words in the names of an animator's controls and sockets.
const HELPER_WORDS: [&str; 9] = ["ik", "pole", "target", "control", "ctrl", "end", "twist", "handslot", "socket"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoneName {
    pub side: Option<Side>,
    /// In lower case, with no separators: `hips`, `upperarm`, `spine2`.
    pub part: String,
    /// It names a part of a body, and not a container or a control.
    pub is_body: bool,
}

impl BoneName {
    fn parse(name: &str) -> Self {
        let name = without_prefix(name.rsplit([':', '|']).next().unwrap_or(name));
        let words = split_words(name);
        let is_body = words.first().is_some_and(|word| !DEFAULT_NAMES.contains(&word.as_str()))
            && !words.iter().any(|word| HELPER_WORDS.contains(&word.as_str()));
        let (mut side, mut part) = (None, String::new());
        for word in &words {
            match (word.as_str(), word.strip_prefix("left"), word.strip_prefix("right")) {
                ("l", ..) => side = Some(Side::Left),
                ("r", ..) => side = Some(Side::Right),
                (_, Some(rest), _) => (side, part) = (Some(Side::Left), part + rest),
                (_, _, Some(rest)) => (side, part) = (Some(Side::Right), part + rest),
                _ => part += word,
            }
        }
        let numbers = name.split(|letter: char| !letter.is_ascii_digit()).filter_map(|run| run.parse::<u64>().ok());
        part += &numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(".");
        Self { side, part, is_body }
    }

    pub fn is_leg(&self) -> bool {
        self.is_body && ["leg", "thigh", "foot"].iter().any(|word| self.part.contains(word))
    }

    pub fn is_forearm_or_hand(&self) -> bool {
        self.part == "lowerarm" || self.part.starts_with("hand") && self.side.is_some()
    }
}

fn without_prefix(name: &str) -> &str {
    let after = |prefix: &&str| {
        let (start, rest) = name.split_at_checked(prefix.len())?;
        let rest = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        (start.eq_ignore_ascii_case(prefix) && !rest.is_empty()).then_some(rest)
    };
    PREFIXES.iter().find_map(after).unwrap_or(name)
}

/// Sketchfab numbers every bone, as in `Spine1_03`.
fn without_number(bone: &Bone) -> Option<&str> {
    bone.name.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(name, _)| name)
}

impl Model {
    /// One for each bone.
    pub fn bone_names(&self) -> Vec<BoneName> {
        let unnumbered: BTreeSet<&str> = self.bones.iter().filter_map(without_number).collect();
        let are_numbered = unnumbered.len() * 2 > self.bones.len();
        let parse = |bone| BoneName::parse(without_number(bone).filter(|_| are_numbered).unwrap_or(&bone.name));
        let mut names: Vec<BoneName> = self.bones.iter().map(parse).collect();
        for (theirs, ours) in SYNONYMS {
            if names.iter().all(|name| name.part != ours) {
                names.iter_mut().filter(|name| name.part == theirs).for_each(|name| name.part = ours.into());
            }
        }
        names
    }

    /// For each bone, whether it or one above it has a name that `is_wanted`.
    pub fn bones_from(&self, is_wanted: impl Fn(&BoneName) -> bool) -> Vec<bool> {
        let mut found: Vec<bool> = Vec::with_capacity(self.bones.len());
        for (bone, name) in self.bones.iter().zip(self.bone_names()) {
            found.push(is_wanted(&name) || bone.parent.is_some_and(|parent| found[parent]));
        }
        found
    }

    /// Whether its skeleton is a person's or an animal's, and not that of a door or a flame.
    pub fn is_creature(&self) -> bool {
        let is_trunk = |name: &BoneName| ["hips", "spine", "spine1", "head"].contains(&name.part.as_str());
        self.bone_names().iter().any(|name| is_trunk(name) || name.is_leg() || name.is_forearm_or_hand())
    }
}

impl Mesh {
    /// The bone that moves a vertex most.
    pub fn main_bone(&self, vertex: usize) -> Option<usize> {
        let Vertices::Skinned { bones, weights, .. } = &self.vertices else { return None };
        let strongest = bones[vertex].iter().zip(weights[vertex]).max_by(|a, b| a.1.total_cmp(&b.1));
        strongest.map(|(&bone, _)| bone.into())
    }
}
