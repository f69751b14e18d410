//! The music, sounds and textures that belong to no one weapon or character.

use ridgeline_formats::project::definitions::{EffectTextures, HudIcons, SharedSounds};

use super::page;
use crate::base::prelude::*;

pub(super) fn sounds(ui: &mut Ui, editor: &mut EditorContext) {
    page::edit_definitions(editor, Gesture::new("Change sounds"), |forms, definitions| {
        let SharedSounds { impact, impact_flesh, hit_marker, splash, door, locked, switch, objective, dialogue, win } =
            &mut definitions.sounds;
        page::columns(ui, 2, |ui, column| match column {
            0 => form::section(ui, "Music", |ui| {
                forms.music(ui, &mut definitions.music);
                page::note(ui, "These loop in each level that names none of its own. A trigger can change them.");
            }),
            _ => form::section(ui, "Sounds", |ui| {
                forms.sound(ui, "Hit on a wall", impact);
                forms.sound(ui, "Hit on a body", impact_flesh);
                forms.sound(ui, "Hit marker", hit_marker).on_hover_text("Tells the player that they hit");
                forms.sound(ui, "Splash", splash);
                forms.sound(ui, "Door or lift", door).on_hover_text("For those with no sound of their own");
                forms.sound(ui, "Locked", locked);
                forms.sound(ui, "Switch", switch);
                forms.sound(ui, "Objective", objective);
                forms.sound(ui, "Dialogue", dialogue).on_hover_text("For lines with no voice");
                forms.sound(ui, "Level won", win);
            }),
        });
    });
}

pub(super) fn effects(ui: &mut Ui, editor: &mut EditorContext) {
    page::edit_definitions(editor, Gesture::new("Change effects"), |forms, definitions| {
        let EffectTextures { flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash } =
            &mut definitions.effects;
        let HudIcons { health, armour } = &mut definitions.icons;
        page::columns(ui, 2, |ui, column| match column {
            0 => form::section(ui, "Particles and marks", |ui| {
                texture_row(ui, forms, "Muzzle flash", flash);
                texture_row(ui, forms, "Fireball", fireball);
                texture_row(ui, forms, "Smoke", smoke);
                texture_row(ui, forms, "Spark", spark);
                texture_row(ui, forms, "Debris", debris);
                texture_row(ui, forms, "Scorch mark", scorch);
                texture_row(ui, forms, "Bullet hole", bullet_hole);
                texture_row(ui, forms, "Splash", splash);
            }),
            _ => form::section(ui, "Icons on the screen", |ui| {
                texture_row(ui, forms, "Health", health);
                texture_row(ui, forms, "Armour", armour);
            }),
        });
    });
}

fn texture_row(ui: &mut Ui, forms: ValueForms, label: &str, value: &mut Option<AssetPath>) {
    ui.horizontal(|ui| {
        let swatch = ui.allocate_space([40.0, 40.0].into()).1;
        ui.painter().rect_filled(swatch, 4, Color32::from_gray(78));
        if let Some(texture) = value.as_ref().and_then(|path| images::of_texture(ui, forms.assets, path, 128)) {
            egui::Image::new(&texture).paint_at(ui, swatch.shrink(2.0));
        }
        form::optional_asset(ui, label, value, &forms.library.textures);
    });
}
