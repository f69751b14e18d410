//! Guesses what a clip is for from its name.

use super::{Clip, ClipRole};

/// A word that starts with one of these gives the role. Earlier roles win: `run_shoot` is an attack.
/// Those with a star also match in the middle of a word, as in `axdeth` and `2handshoot`.
const KEYWORDS: [(ClipRole, &[&str]); 9] = [
    (ClipRole::Death, &["*death", "*deth", "die", "dying", "kill"]),
    (ClipRole::Pain, &["*pain", "*flinch", "hurt", "hit", "damage", "stagger"]),
    (ClipRole::Reload, &["*reload"]),
    (ClipRole::Draw, &["draw", "deploy", "equip"]),
    (
        ClipRole::Attack,
        &[
            "*atta", "atk", "*shoot", "shot", "fire", "firing", "melee", "swing", "smash", "slash", "slam", "punch",
            "kick", "bite", "strike", "stab", "claw", "magic", "magatt", "cast", "throw", "zap",
        ],
    ),
    (ClipRole::Jump, &["jump", "leap"]),
    (ClipRole::Run, &["run", "sprint", "gallop", "jog"]),
    (ClipRole::Walk, &["*walk", "prowl"]),
    (ClipRole::Idle, &["idle", "stand", "*stnd", "hover", "breath"]),
];
/// These are a walk only for a creature that has no other.
const OTHER_GAITS: [&str; 4] = ["fly", "swim", "glide", "move"];

/// The usual one comes first.
pub(super) fn keywords(role: ClipRole) -> &'static [&'static str] {
    KEYWORDS.iter().find(|(found, _)| *found == role).map_or(&[], |(_, keywords)| keywords)
}

/// In lower case, split at all that is no letter and where a capital follows a small letter.
pub fn split_words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for letter in name.chars() {
        if !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Egoboo names each action with two capitals.
fn egoboo_role(name: &str) -> Option<ClipRole> {
    match name.as_bytes() {
        b"DA" => Some(ClipRole::Idle),
        b"WB" => Some(ClipRole::Walk),
        b"WC" => Some(ClipRole::Run),
        b"JA" => Some(ClipRole::Jump),
        [b'H', b'A'..=b'D'] => Some(ClipRole::Pain),
        [b'K', b'A'..=b'D'] => Some(ClipRole::Death),
        [b'U' | b'T' | b'C' | b'S' | b'B' | b'L' | b'X' | b'F' | b'Z', b'A'..=b'D'] => Some(ClipRole::Attack),
        _ => None,
    }
}

fn role_from_words(name: &str, words: &[String]) -> Option<ClipRole> {
    let matches =
        |word: &str, key: &str| key.strip_prefix('*').map_or(word.starts_with(key), |part| word.contains(part));
    let role_of = |word: &String| KEYWORDS.iter().position(|(_, keys)| keys.iter().any(|key| matches(word, key)));
    let found = words.iter().filter_map(role_of).min().map(|at| KEYWORDS[at].0);
    found.or((words == ["dead"]).then_some(ClipRole::Death)).or_else(|| egoboo_role(name))
}

fn crouches(word: &str) -> bool {
    word.starts_with("crouch")
        || word.strip_prefix("cr").is_some_and(|rest| role_from_words(rest, &[rest.into()]).is_some())
}

pub(super) fn guess(name: &str) -> Option<ClipRole> {
    let words = split_words(name);
    role_from_words(name, &words).filter(|_| !words.iter().any(|word| crouches(word)))
}

/// For formats that don't say.
pub(super) fn guess_looping(name: &str) -> bool {
    matches!(role_from_words(name, &split_words(name)), None | Some(ClipRole::Idle | ClipRole::Walk | ClipRole::Run))
}

/// A role that the name gives replaces one that the file states, which is often a default that nobody changed.
pub(super) fn assign(clips: &mut [Clip]) {
    for clip in clips.iter_mut() {
        clip.role = guess(&clip.name).or(clip.role);
    }
    if !clips.iter().any(|clip| clip.role == Some(ClipRole::Walk)) {
        let moves = |word: &String| OTHER_GAITS.iter().any(|gait| word.starts_with(gait));
        let is_gait = |clip: &&mut Clip| clip.role.is_none() && split_words(&clip.name).iter().any(moves);
        if let Some(clip) = clips.iter_mut().find(is_gait) {
            clip.role = Some(ClipRole::Walk);
        }
    }
}
