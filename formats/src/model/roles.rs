//! Guesses what a clip is for from its name.

use super::{Clip, Role};

/// A word that starts with one of these gives the role. Earlier roles win: `run_shoot` is an attack.
/// Those with a star also match in the middle of a word, as in `axdeth` and `2handshoot`.
const WORDS: [(Role, &[&str]); 9] = [
    (Role::Death, &["*death", "*deth", "die", "dying", "kill"]),
    (Role::Pain, &["*pain", "*flinch", "hurt", "hit", "damage", "stagger"]),
    (Role::Reload, &["*reload"]),
    (Role::Draw, &["draw", "deploy", "equip"]),
    (
        Role::Attack,
        &[
            "*atta", "atk", "*shoot", "shot", "fire", "firing", "melee", "swing", "smash", "slash", "slam", "punch",
            "kick", "bite", "strike", "stab", "claw", "magic", "magatt", "cast", "throw", "zap",
        ],
    ),
    (Role::Jump, &["jump", "leap"]),
    (Role::Run, &["run", "sprint", "gallop", "jog"]),
    (Role::Walk, &["*walk", "prowl"]),
    (Role::Idle, &["idle", "stand", "*stnd", "hover", "breath"]),
];
/// These are a walk only for a creature that has no other.
const OTHER_GAITS: [&str; 4] = ["fly", "swim", "glide", "move"];
/// No key above is shorter, so a shorter name is not worth splitting.
const SHORTEST_KEY: usize = 3;

/// In lower case, split at all that is no letter and where a capital follows a small letter.
pub(super) fn words(name: &str) -> Vec<String> {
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
pub(super) fn egoboo_role(name: &str) -> Option<Role> {
    match name.as_bytes() {
        b"DA" => Some(Role::Idle),
        b"WB" => Some(Role::Walk),
        b"WC" => Some(Role::Run),
        b"JA" => Some(Role::Jump),
        [b'H', b'A'..=b'D'] => Some(Role::Pain),
        [b'K', b'A'..=b'D'] => Some(Role::Death),
        [b'U' | b'T' | b'C' | b'S' | b'B' | b'L' | b'X' | b'F' | b'Z', b'A'..=b'D'] => Some(Role::Attack),
        _ => None,
    }
}

fn telling_words(name: &str) -> Vec<String> {
    if name.len() < SHORTEST_KEY { Vec::new() } else { words(name) }
}

fn action(name: &str, words: &[String]) -> Option<Role> {
    // Every clip is tried against every key, and nearly all fail on their first letter.
    let begins = |word: &[u8], key: &[u8]| word.first() == key.first() && word.starts_with(key);
    let says = |word: &[u8], key: &str| match key.as_bytes() {
        [b'*', anywhere @ ..] => word.windows(anywhere.len()).any(|part| begins(part, anywhere)),
        key => begins(word, key),
    };
    let role_of = |word: &String| WORDS.iter().position(|(_, keys)| keys.iter().any(|key| says(word.as_bytes(), key)));
    let found = words.iter().filter_map(role_of).min().map(|at| &WORDS[at]);
    found.map(|(role, _)| *role).or_else(|| (words == ["dead"]).then_some(Role::Death)).or_else(|| egoboo_role(name))
}

fn crouches(word: &str) -> bool {
    word.starts_with("crouch") || word.strip_prefix("cr").is_some_and(|rest| action(rest, &[rest.into()]).is_some())
}

pub(super) fn guess(name: &str) -> Option<Role> {
    let words = telling_words(name);
    action(name, &words).filter(|_| !words.iter().any(|word| crouches(word)))
}

/// For formats that don't say.
pub(super) fn seems_to_loop(name: &str) -> bool {
    matches!(action(name, &telling_words(name)), None | Some(Role::Idle | Role::Walk | Role::Run))
}

/// A role that the name gives replaces one that the file states, which is often a default that nobody changed.
pub(super) fn assign(clips: &mut [Clip]) {
    for clip in clips.iter_mut() {
        clip.role = guess(&clip.name).or(clip.role);
    }
    if !clips.iter().any(|clip| clip.role == Some(Role::Walk)) {
        let moves = |word: &String| OTHER_GAITS.iter().any(|gait| word.starts_with(gait));
        if let Some(clip) =
            clips.iter_mut().find(|clip| clip.role.is_none() && telling_words(&clip.name).iter().any(moves))
        {
            clip.role = Some(Role::Walk);
        }
    }
}

#[test]
fn no_key_is_shorter_than_the_shortest() {
    let keys = WORDS.iter().flat_map(|(_, keys)| *keys).chain(&OTHER_GAITS);
    assert_eq!(keys.map(|key| key.trim_start_matches('*').len()).min(), Some(SHORTEST_KEY));
}
