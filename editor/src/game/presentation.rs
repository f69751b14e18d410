//! The music, sounds and pictures that belong to no one weapon or character.

use eframe::egui::{Image, Ui};
use ridgeline_formats::{
    AssetPath,
    project::definitions::{EffectTextures, HudIcons, SharedSounds},
};

use super::frame;
use crate::{desk::Desk, form, subforms::Stock};

pub(super) fn sounds(ui: &mut Ui, desk: &mut Desk) {
    frame::edit_definitions(desk, "Change sounds", |stock, definitions| {
        let SharedSounds { impact, impact_flesh, hit_marker, splash, door, locked, switch, objective, dialogue, win } =
            &mut definitions.sounds;
        frame::columns(ui, 2, |ui, column| match column {
            0 => form::section(ui, "Music", |ui| {
                stock.music(ui, &mut definitions.music);
                frame::note(ui, "These loop in each level that names none of its own. A trigger can change them.");
            }),
            _ => form::section(ui, "Sounds", |ui| {
                stock.sound(ui, "Hit on a wall", impact);
                stock.sound(ui, "Hit on a body", impact_flesh);
                stock.sound(ui, "Hit marker", hit_marker).on_hover_text("Tells the player that they hit");
                stock.sound(ui, "Splash", splash);
                stock.sound(ui, "Door or lift", door).on_hover_text("For those with no sound of their own");
                stock.sound(ui, "Locked", locked);
                stock.sound(ui, "Switch", switch);
                stock.sound(ui, "Objective", objective);
                stock.sound(ui, "Dialogue", dialogue).on_hover_text("For lines with no voice");
                stock.sound(ui, "Level won", win);
            }),
        });
    });
}

pub(super) fn effects(ui: &mut Ui, desk: &mut Desk) {
    frame::edit_definitions(desk, "Change effects", |stock, definitions| {
        let EffectTextures { flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash } =
            &mut definitions.effects;
        let HudIcons { health, armour } = &mut definitions.icons;
        frame::columns(ui, 2, |ui, column| match column {
            0 => form::section(ui, "Particles and marks", |ui| {
                picture(ui, stock, "Muzzle flash", flash);
                picture(ui, stock, "Fireball", fireball);
                picture(ui, stock, "Smoke", smoke);
                picture(ui, stock, "Spark", spark);
                picture(ui, stock, "Debris", debris);
                picture(ui, stock, "Scorch mark", scorch);
                picture(ui, stock, "Bullet hole", bullet_hole);
                picture(ui, stock, "Splash", splash);
            }),
            _ => form::section(ui, "Icons on the screen", |ui| {
                picture(ui, stock, "Health", health);
                picture(ui, stock, "Armour", armour);
            }),
        });
    });
}

fn picture(ui: &mut Ui, stock: Stock, label: &str, value: &mut Option<AssetPath>) {
    ui.horizontal(|ui| {
        let swatch = ui.allocate_space([40.0, 40.0].into()).1;
        ui.painter().rect_filled(swatch, 4, eframe::egui::Color32::from_gray(78));
        if let Some(texture) = value.as_ref().and_then(|path| frame::texture(ui, stock.assets, path)) {
            Image::new(&texture).paint_at(ui, swatch.shrink(2.0));
        }
        form::optional_asset(ui, label, value, &stock.library.pictures);
    });
}
