//! How a weapon fires and sounds. Its place in the hand is set beside the preview.

use ridgeline_editor_core::game::model_fit;
use ridgeline_formats::project::definitions::{Charge, SecondFire, WeaponConfig, WeaponSounds};

use super::page;
use crate::base::{prelude::*, widgets::shot_form};

pub(super) fn show(ui: &mut Ui, forms: ValueForms, kind: &mut WeaponConfig) {
    let model_was = kind.model.clone();
    // Taken apart in full, so that a new field can't be left without a row.
    #[rustfmt::skip]
    let WeaponConfig {
        title, slot, model, shot, interval, automatic, ammunition, magazine, reload_seconds, draw_seconds, recoil, noise,
        charge, second_fire, zoom, sounds: WeaponSounds { fire, reload, empty, draw },
        offset: _, rotation: _, scale: _, mirrored: _, field_of_view: _, muzzle: _, scripts: _,
    } = kind;
    page::title_field(ui, title);
    form::asset(ui, "Model", model, &forms.library.models);
    form::number(ui, "Number key", slot, 1..=9, "").on_hover_text("Weapons that share one take turns");
    form::section(ui, "Shot", |ui| shot_form::show(ui, forms, shot));
    form::section(ui, "Handling", |ui| {
        form::row(ui, "Between shots", |ui| {
            let field = ui.add(form::drag(interval, ranges::WEAPON_SECONDS, " s").speed(0.005).max_decimals(3));
            if shot.damage > 0.0 {
                ui.weak(format!("{:.0} damage a second", shot.damage * shot.pellets as f32 / interval.max(0.02)));
            }
            field
        });
        form::toggle(ui, "Automatic", automatic).on_hover_text("Keeps firing while the button is held");
        charge_rows(ui, charge);
        form::name_or(ui, "Ammunition", ammunition, "Needs none", forms.definitions.ammunition.keys());
        form::optional_number(ui, "Magazine", magazine, 12, 1..=9999, " shots")
            .on_hover_text("Otherwise it never reloads");
        form::number(ui, "Reloads in", reload_seconds, ranges::WEAPON_SECONDS, " s");
        form::number(ui, "Drawn in", draw_seconds, ranges::WEAPON_SECONDS, " s");
        form::number(ui, "Recoil", recoil, ranges::RECOIL, "°").on_hover_text("How far a shot lifts the aim");
        form::number(ui, "Heard within", noise, ranges::DISTANCE, " m").on_hover_text("By enemies of ordinary hearing");
    });
    form::section(ui, "Second button", |ui| {
        form::optional_number(ui, "Zooms", zoom, 3.0, ranges::ZOOM, "×")
            .on_hover_text("While held. The spread narrows alike");
        form::switch(ui, "Second fire", second_fire, || SecondFire { sound: fire.clone(), ..SecondFire::default() });
        if let Some(SecondFire { shot, interval, automatic, cost, charge, sound }) = second_fire {
            shot_form::show(ui, forms, shot);
            form::number(ui, "Then waits", interval, ranges::WEAPON_SECONDS, " s").on_hover_text("Until either shot");
            form::toggle(ui, "Automatic", automatic);
            charge_rows(ui, charge);
            form::number(ui, "Costs", cost, ranges::SHOT_COST, "").on_hover_text("Of the weapon's ammunition");
            forms.sound(ui, "Sound", sound);
        }
    });
    form::section(ui, "Sounds", |ui| {
        for (label, sound) in [("Firing", fire), ("Reloading", reload), ("Empty", empty), ("Drawing", draw)] {
            forms.sound(ui, label, sound);
        }
    });
    if kind.model != model_was
        && let Ok(model) = forms.assets.model(&kind.model)
    {
        model_fit::weapon(kind, &model);
    }
}

fn charge_rows(ui: &mut Ui, charge: &mut Option<Charge>) {
    form::switch(ui, "Charges", charge, Charge::default)
        .on_hover_text("Fires when let go, harder the longer it was held");
    if let Some(Charge { seconds, factor }) = charge {
        form::number(ui, "Full after", seconds, ranges::WEAPON_SECONDS, " s");
        form::number(ui, "Damage then", factor, ranges::FACTOR, "×");
    }
}
