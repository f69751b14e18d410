//! Finds the clips of an MD2 or Quake model, which exist only as the names of its frames.

use std::ops::Range;

use crate::model::{Clip, MorphFrame, roles};

/// Quake's own code picks frames by number, so a replacement for one of its monsters must keep this order.
const QUAKE_CREATURES: [(&str, &str); 12] = [
    ("demon", "stand 13 walk 8 run 6 leap 12 pain 6 death 9 attack 15"),
    ("dog", "attack 8 death 9 deathb 9 pain 6 painb 16 run 12 leap 9 stand 9 walk 8"),
    ("enforcer", "stand 7 walk 16 run 8 attack 10 death 14 deathb 11 pain 4 painb 5 painc 8 paind 19"),
    ("fish", "attack 18 death 21 swim 18 pain 9"),
    ("knight", "stand 9 run 8 runattack 11 pain 3 painb 11 attack 11 walk 14 kneel 5 rise 4 death 10 deathb 11"),
    (
        "ogre",
        "stand 9 walk 16 run 8 swing 14 smash 14 shoot 6 pain 5 painb 3 painc 6 paind 16 paine 15 death 14 deathb 10 pull 11",
    ),
    (
        "player",
        "axe_run 6 run 6 stand 5 axe_stand 12 axe_pain 6 pain 6 axe_death 9 death 11 deathb 9 deathc 15 deathd 9 \
         deathe 9 nail_attack 2 light_attack 2 rocket_attack 6 shot_attack 6 axe_attack 6 axe_attackb 6 \
         axe_attackc 6 axe_attackd 6",
    ),
    ("shambler", "stand 17 walk 12 run 6 smash 12 swingr 9 swingl 9 magic 12 pain 6 death 11"),
    ("soldier", "stand 8 death 10 deathc 11 load 11 pain 6 painb 14 painc 13 run 8 shoot 9 prowl 24"),
    ("tarbaby", "walk 25 run 25 jump 6 fly 4 explode 1"),
    ("wizard", "hover 15 fly 14 attack 13 pain 4 death 8"),
    (
        "zombie",
        "stand 15 walk 19 run 18 attack 13 attackb 14 attackc 12 pain 12 painb 28 painc 18 paind 13 paine 30 hang 6",
    ),
];

/// A frame's name, taken apart.
#[derive(Clone, Copy)]
struct FrameName<'a> {
    stem: &'a str,
    digits: &'a str,
}

/// Two capitals, a number, and perhaps letters for what happens in that frame.
pub(super) fn is_egoboo(name: &str) -> bool {
    matches!(name.as_bytes(), [b'A'..=b'Z', b'A'..=b'N', b'0'..=b'9', ..])
}

impl<'a> FrameName<'a> {
    fn of(name: &'a str) -> Self {
        if is_egoboo(name) {
            return Self { stem: &name[..2], digits: "" };
        }
        let is_digit = |letter: char| letter.is_ascii_digit();
        let name = name.trim();
        let unlettered = name.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        let has_suffix = unlettered.ends_with(is_digit) && name.len() - unlettered.len() <= 3;
        let numbered = if has_suffix { unlettered } else { name };
        let stem = numbered.trim_end_matches(is_digit);
        Self { stem: stem.trim_end_matches(['_', '-', '.', ' ']), digits: &numbered[stem.len()..] }
    }

    /// `pain104` to `pain201` starts a clip, and `frame199` to `frame200` doesn't.
    fn follows(self, previous: Self) -> bool {
        let (Ok(number), Ok(before)) = (self.digits.parse::<u32>(), previous.digits.parse::<u32>()) else {
            return self.stem.eq_ignore_ascii_case(previous.stem);
        };
        let next_hundred = before >= 100 && number / 100 != before / 100 && number % 100 <= 1 && before % 100 < 90;
        self.stem.eq_ignore_ascii_case(previous.stem) && number >= before && !next_hundred
    }
}

fn clip(name: &str, frames: Range<usize>) -> Clip {
    let looping = roles::guess_looping(name);
    Clip { name: name.into(), first_frame: frames.start, frame_count: frames.len(), looping, ..Clip::default() }
}

/// `groups` are runs of frames that the file itself says are a loop, with their frames per second.
pub(super) fn clips(frames: &[MorphFrame], groups: &[(Range<usize>, f32)]) -> Vec<Clip> {
    if frames.len() < 2 {
        return Vec::new();
    }
    let labels: Vec<FrameName> = frames.iter().map(|frame| FrameName::of(&frame.name)).collect();
    let mut groups = groups.iter().peekable();
    let (mut clips, mut first) = (Vec::<Clip>::new(), 0);
    while first < frames.len() {
        let name = labels[first].stem;
        let next = match groups.next_if(|(group, _)| group.start == first) {
            Some((group, rate)) => Clip { frames_per_second: *rate, looping: true, ..clip(name, group.clone()) },
            None => {
                let limit = groups.peek().map_or(frames.len(), |(group, _)| group.start);
                let end = (first + 1..limit).find(|&frame| !labels[frame].follows(labels[frame - 1]));
                clip(name, first..end.unwrap_or(limit))
            }
        };
        first += next.frame_count;
        clips.push(next);
    }
    for same in clips.chunk_by_mut(|a, b| a.name == b.name).filter(|same| same.len() > 1) {
        same.iter_mut().zip(1..).for_each(|(clip, number)| clip.name += &format!("{number}"));
    }
    clips
}

/// The clips of the Quake creature with this file name and number of frames.
pub(super) fn quake_creature(name: &str, frame_count: usize) -> Option<Vec<Clip>> {
    let (_, layout) = QUAKE_CREATURES.iter().find(|(creature, _)| creature.eq_ignore_ascii_case(name))?;
    let (mut clips, mut first, mut words) = (Vec::new(), 0, layout.split_whitespace());
    while let (Some(name), Some(count)) = (words.next(), words.next().and_then(|count| count.parse::<usize>().ok())) {
        clips.push(clip(name, first..first + count));
        first += count;
    }
    (first == frame_count).then_some(clips)
}
