//! Chooses an enemy's attack clip by what it holds, and an attack that suits the clip.

use ridgeline_formats::{
    model::{BoneName, ClipRole, Model, Pose, split_words},
    project::definitions::{Attack, Delivery, Projectile, Shot},
};

use super::{
    centimetres, has_word,
    held_items::{self, HeldItem, Item, is_two_handed},
    surface::joints,
};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Unarmed,
    Melee,
    Cast,
    Throw,
    Shoot,
}

/// A word that starts with one of these gives the style. Earlier styles win: `Spellcast_Shoot` is a spell.
const STYLES: [(Style, &[&str]); 5] = [
    (Style::Unarmed, &["unarmed", "punch", "kick", "bite", "claw", "headbutt"]),
    (Style::Melee, &["melee", "chop", "slice", "slash", "swing", "smash", "slam", "strike", "stab", "sword", "ax"]),
    (Style::Cast, &["spell", "cast", "magic", "magatt", "zap"]),
    (Style::Throw, &["throw"]),
    (Style::Shoot, &["shoot", "shot", "fire", "firing", "ranged", "gun", "pistol", "rifle", "bow"]),
];
/// Clips that are only a part of an attack, or that are played on the move.
const PARTIAL: [&str; 11] =
    ["aim", "aiming", "idle", "enter", "exit", "raise", "run", "walk", "jump", "dualwield", "kick"];
/// The moments of a clip that are compared.
const SAMPLES: usize = 30;

fn style_of(clip: &str) -> Option<Style> {
    let words = split_words(clip);
    let is_said = |keys: &[&str]| words.iter().any(|word| keys.iter().any(|key| word.starts_with(key)));
    STYLES.iter().find(|(_, keys)| is_said(keys)).map(|(style, _)| *style)
}

/// The styles that suit what it holds, best first.
fn suitable_styles(model: &Model, weapon: Option<HeldItem>) -> [Style; 5] {
    use Style::*;
    match weapon.map(|weapon| weapon.item) {
        Some(Item::Ranged) => [Shoot, Cast, Throw, Melee, Unarmed],
        Some(Item::Magic) => [Cast, Shoot, Throw, Melee, Unarmed],
        Some(_) => [Melee, Unarmed, Throw, Cast, Shoot],
        // With no skeleton, or with a muzzle, its gun may be a part of its body.
        None if !model.is_creature() || !model.attachments.is_empty() => [Shoot, Cast, Throw, Melee, Unarmed],
        None => [Unarmed, Melee, Cast, Throw, Shoot],
    }
}

/// It has no sound yet.
pub(in crate::game) fn attack(model: &Model) -> Attack {
    let weapon = held_items::weapon(model);
    let styles = suitable_styles(model, weapon);
    let style = |clip: usize| style_of(&model.clips[clip].name).unwrap_or(styles[0]);
    let rank = |&clip: &usize| {
        let (name, grip) = (&model.clips[clip].name, weapon.is_some_and(|weapon| is_two_handed(weapon.part)));
        let place = styles.iter().position(|suitable| *suitable == style(clip));
        (place, has_word(name, &PARTIAL), is_two_handed(name) != grip, !has_word(name, &["shoot"]))
    };
    let Some(clip) = model.clips_for(ClipRole::Attack).min_by_key(rank) else { return Attack::default() };
    let usual = Attack { clip: Some(model.clips[clip].name.clone()), ..Attack::default() };
    let usual = Attack { wind_up: strike_seconds(model, clip).unwrap_or(usual.wind_up), ..usual };
    let launched = |speed, gravity, glow| {
        let delivery = Delivery::Projectile(Projectile { speed, gravity, glow: Some(glow), ..Projectile::default() });
        Shot { delivery, damage: 12.0, spread: 2.0, ..Shot::default() }
    };
    match style(clip) {
        Style::Shoot => usual,
        Style::Cast => Attack { range: (0.0, 25.0), shot: launched(16.0, 0.0, [170, 120, 255]), ..usual },
        Style::Throw => Attack { range: (0.0, 16.0), shot: launched(16.0, 0.5, [255, 170, 80]), ..usual },
        Style::Unarmed | Style::Melee => {
            let height = model.bounds.map_or(1.8, |bounds| bounds.max.y);
            let reach = centimetres((height * 0.45).clamp(0.6, 6.0));
            // A blow starts at the eyes, which a giant has far above the player.
            let range = centimetres(reach + 0.3 + (height - 2.0).max(0.0) * 0.5);
            let shot = Shot { delivery: Delivery::Melee, damage: 12.0, range, push: 2.0, ..Shot::default() };
            Attack { range: (0.0, reach), cooldown: 0.7, shot, ..usual }
        }
    }
}

/// When a hand first comes to the front of its swing. None if it has no hands, or they hardly move.
fn strike_seconds(model: &Model, clip: usize) -> Option<f32> {
    let in_hand = model.bones_from(BoneName::is_forearm_or_hand);
    let seconds = |sample: usize| model.clips[clip].duration() * sample as f32 / SAMPLES as f32;
    let reach_at = |sample| {
        let joints = joints(model, &Pose::at(clip, seconds(sample))).into_iter().zip(&in_hand);
        joints.filter(|(_, in_hand)| **in_hand).map(|(joint, _)| -joint.z).reduce(f32::max)
    };
    let reaches: Vec<f32> = (0..SAMPLES).map(reach_at).collect::<Option<_>>()?;
    let furthest = reaches.iter().copied().fold(f32::MIN, f32::max);
    let swing = furthest - reaches.iter().copied().fold(f32::MAX, f32::min);
    // The player gets a moment's warning.
    let front = (0..SAMPLES).find(|&sample| seconds(sample) >= 0.15 && reaches[sample] > furthest - swing * 0.05)?;
    (swing > 0.05).then(|| centimetres(seconds(front).min(5.0)))
}
