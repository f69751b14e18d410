//! The inspector's rows for emitters, decals and looping sounds.

use ridgeline_formats::project::atmosphere::EmitterPreset;

use super::multi_edit::{Field, MultiEdit, field};
use crate::base::prelude::*;

pub(super) fn show(ui: &mut Ui, library: &Library, multi: &mut MultiEdit) {
    // Even an empty scope takes up some height.
    if !multi.objects().iter().any(|it| it.is_emitter_or_sound() || matches!(it.kind, ObjectKind::Decal(_))) {
        return;
    }
    ui.push_id("emitters", |ui| emitters(ui, library, multi));
    ui.push_id("decals", |ui| {
        multi.heading(ui, "Decals", field!(Decal));
        multi.row(ui, field!(Decal.texture), |ui, it| form::asset(ui, "Texture", it, &library.textures));
        multi.row(ui, field!(Decal.colour), |ui, it| form::colour(ui, "Tint", it));
        multi.row(ui, field!(Decal.opacity), |ui, it| form::percent(ui, "Opacity", it));
    });
    ui.push_id("sounds", |ui| {
        multi.heading(ui, "Sounds", field!(Sound));
        multi.row(ui, field!(Sound.sound), |ui, it| form::asset(ui, "Sound", it, &library.sounds));
        multi.row(ui, field!(Sound.volume), |ui, it| form::percent(ui, "Volume", it));
        multi.row(ui, field!(Sound.range), |ui, it| form::number(ui, "Range", it, ranges::SOUND_RANGE, " m"));
    });
    ui.push_id("switching", |ui| switching(ui, multi));
}

fn emitters(ui: &mut Ui, library: &Library, multi: &mut MultiEdit) {
    let Some(preset) = multi.first(field!(Emitter.preset)) else { return };
    multi.heading(ui, "Emitters", field!(Emitter));
    let presets = EmitterPreset::ALL.map(|preset| (preset, preset.name()));
    multi.row(ui, field!(Emitter.preset), |ui, it| form::choice(ui, "Preset", it, presets));
    multi.row(ui, field!(Emitter.amount), |ui, it| form::percent_within(ui, "Amount", it, ranges::EMITTER_AMOUNT));
    multi.row(ui, field!(Emitter.colour), |ui, it| {
        form::optional(ui, "Own colour", it, preset.colour(), |ui, colour| ui.color_edit_button_srgb(colour))
    });
    multi.row(ui, field!(Emitter.texture), |ui, it| form::optional_asset(ui, "Own texture", it, &library.textures));
}

fn switchable(object: &mut Object) -> Option<&mut bool> {
    match &mut object.kind {
        ObjectKind::Emitter(emitter) => Some(&mut emitter.switchable),
        ObjectKind::Sound(sound) => Some(&mut sound.switchable),
        ObjectKind::Prop(_) | ObjectKind::Billboard(_) | ObjectKind::Enemy(_) | ObjectKind::Pickup(_) => None,
        ObjectKind::Light(_) | ObjectKind::Interior(_) | ObjectKind::Decal(_) => None,
        ObjectKind::Zone | ObjectKind::Ladder | ObjectKind::Start | ObjectKind::Exit => None,
    }
}

fn switching(ui: &mut Ui, multi: &mut MultiEdit) {
    let help = "Lets triggers and scripts turn it on and off";
    if multi.row(ui, switchable, |ui, it| form::toggle(ui, "Switchable", it).on_hover_text(help)) {
        multi.change(
            |it| (it.is_emitter_or_sound() && !it.is_dynamic()).then_some(it),
            |object| {
                (object.off, object.dormant) = (false, false);
                object.not_on.clear();
            },
        );
    }
    // The section of its behaviours has this row otherwise.
    let off: Field<bool> = |it| (it.is_emitter_or_sound() && !it.has_logic()).then_some(&mut it.off);
    let help = "It waits until a button, a trigger or a script turns it on";
    if multi.row(ui, off, |ui, it| form::toggle(ui, "Starts off", it).on_hover_text(help)) {
        multi.change(|it| (it.off && it.is_emitter_or_sound()).then_some(it), Object::make_switchable);
    }
}
