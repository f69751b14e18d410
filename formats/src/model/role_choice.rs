//! Chooses among the many clips of a library whose names suggest the same role.

use super::{
    Clip, ClipRole,
    roles::{keywords, split_words},
};

const MORE_ATTACKS: [&str; 6] = ["chop", "slice", "spell", "spellcast", "gunplay", "headbutt"];
/// `Death_A_Pose` is no death, `Block_Hit` no flinch and `Sit_Idle` no way to stand guard.
const UNFIT: [&str; 9] = ["pose", "sit", "sitting", "lie", "lying", "prone", "block", "blocking", "crawl"];
/// A character faces the way that it goes, and these clips loop.
const UNFIT_TO_LOOP: [&str; 14] = [
    "back",
    "backward",
    "backwards",
    "bwd",
    "left",
    "right",
    "strafe",
    "turn",
    "start",
    "stop",
    "to",
    "up",
    "down",
    "falling",
];
/// These make a clip no less ordinary.
const PLAIN: [&str; 6] = ["loop", "cycle", "forward", "forwards", "fwd", "normal"];
/// The game plays one clip for each of these.
const LOOPED_ROLES: [ClipRole; 3] = [ClipRole::Idle, ClipRole::Walk, ClipRole::Run];

/// Takes the role from each clip that only mentions it.
pub(super) fn refine(clips: &mut [Clip]) {
    for clip in clips {
        let words = split_words(&clip.name);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        if clip.role.is_none() && has(&MORE_ATTACKS) {
            (clip.role, clip.looping) = (Some(ClipRole::Attack), false);
        }
        clip.role.take_if(|role| has(&UNFIT) || LOOPED_ROLES.contains(role) && has(&UNFIT_TO_LOOP));
    }
}

/// Leaves one idle, walk and run: the one that the designer chose, or else the one with the plainest name.
pub(super) fn keep_best(clips: &mut [Clip], is_chosen: impl Fn(&Clip) -> bool) {
    for role in LOOPED_ROLES {
        let mut rivals: Vec<&mut Clip> = clips.iter_mut().filter(|clip| clip.role == Some(role)).collect();
        rivals.sort_by_cached_key(|clip| (!is_chosen(clip), oddness(&clip.name, role)));
        rivals.into_iter().skip(1).for_each(|clip| clip.role = None);
    }
}

/// The words that say something else, and one more unless the role's usual word is there.
fn oddness(name: &str, role: ClipRole) -> usize {
    let (words, keywords) = (split_words(name), keywords(role));
    let says = |word: &str, keyword: &str| word.contains(keyword.trim_start_matches('*'));
    let is_odd = |word: &&String| {
        word.len() > 1 && !PLAIN.contains(&word.as_str()) && !keywords.iter().any(|keyword| says(word, keyword))
    };
    words.iter().filter(is_odd).count() + usize::from(!words.iter().any(|word| says(word, keywords[0])))
}
