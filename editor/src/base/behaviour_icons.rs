//! The icon of each behaviour, and of each preset that the browser lists.

use ridgeline_editor_core::objects::behaviours::BehaviourPreset;
use ridgeline_formats::project::behaviours::BehaviourKind;

use super::prelude::*;

pub(crate) fn of_kind(kind: BehaviourKind) -> &'static str {
    match kind {
        BehaviourKind::Teleporter => icon::SPIRAL,
        BehaviourKind::JumpPad => icon::ARROW_FAT_LINES_UP,
        BehaviourKind::Conveyor => icon::FAST_FORWARD,
        BehaviourKind::Wind => icon::WIND,
        BehaviourKind::Hurt => icon::FIRE,
        BehaviourKind::Collapse => icon::ARROW_FAT_LINES_DOWN,
        BehaviourKind::Turret => icon::CROSSHAIR,
        BehaviourKind::Trap => icon::WARNING_OCTAGON,
        BehaviourKind::Camera => icon::SECURITY_CAMERA,
        BehaviourKind::Spawner => icon::USERS_THREE,
        BehaviourKind::Countdown => icon::TIMER,
        BehaviourKind::Button => icon::RADIO_BUTTON,
        BehaviourKind::SequenceLock => icon::LIST_NUMBERS,
        BehaviourKind::Keypad => icon::NUMPAD,
        BehaviourKind::Secret => icon::DETECTIVE,
        BehaviourKind::Score => icon::COIN,
        BehaviourKind::PowerUp => icon::LIGHTNING,
        BehaviourKind::Note => icon::NOTE,
        BehaviourKind::Sign => icon::SIGNPOST,
    }
}

pub(crate) fn of_preset(preset: &BehaviourPreset) -> &'static str {
    let first = preset.prefab.objects.values().find_map(|object| object.behaviours.first());
    first.map_or(icon::ELEVATOR, |behaviour| of_kind(behaviour.kind()))
}
