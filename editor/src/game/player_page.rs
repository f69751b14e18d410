//! The player's body, movement and loadout, and what each difficulty changes.

use ridgeline_editor_core::scripts::Owner;
use ridgeline_formats::project::{
    definitions::{Difficulties, DifficultyScale, PlayerConfig, PlayerSounds},
    light::Torch,
};

use super::page;
use crate::{base::prelude::*, scripts::attached_form};

pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext) {
    page::columns(ui, 3, |ui, column| {
        fields(ui, editor, column);
        if column == 1 {
            attached_form::show(ui, editor, Owner::Player);
        }
    });
}

fn fields(ui: &mut Ui, editor: &mut EditorContext, column: usize) {
    page::edit_definitions(editor, Gesture::new("Change the player"), |forms, definitions| {
        // Taken apart in full, so that a new field can't be left without a row.
        #[rustfmt::skip]
        let PlayerConfig {
            health, most_armour, armour_share, height, crouched_height, radius, speed, run_factor, crouch_factor,
            swim_factor, jump_height, step_height, steepest_slope, gravity, safe_fall, fall_damage, breath_seconds,
            loadout, torch, sounds, scripts: _,
        } = &mut definitions.player;
        match column {
            0 => {
                form::section(ui, "Movement", |ui| {
                    form::number(ui, "Walks at", speed, ranges::SPEED, " m/s");
                    form::number(ui, "Running", run_factor, ranges::SPEED_FACTOR, "×");
                    form::number(ui, "Crouching", crouch_factor, ranges::SPEED_FACTOR, "×");
                    form::number(ui, "Swimming", swim_factor, ranges::SPEED_FACTOR, "×");
                    form::number(ui, "Jumps", jump_height, ranges::JUMP_HEIGHT, " m");
                    form::number(ui, "Steps up", step_height, ranges::step_height(*height), " m")
                        .on_hover_text("With no jump");
                    form::number(ui, "Steepest slope", steepest_slope, ranges::STEEPEST_SLOPE, "°");
                    form::number(ui, "Gravity", gravity, ranges::GRAVITY, " m/s²").on_hover_text("For all in the game");
                });
                form::section(ui, "Body", |ui| {
                    form::number(ui, "Height", height, ranges::PLAYER_HEIGHT, " m");
                    form::number(ui, "Crouched", crouched_height, ranges::crouched_height(*height), " m");
                    form::number(ui, "Radius", radius, ranges::PLAYER_RADIUS, " m");
                });
                form::section(ui, "Health and armour", |ui| {
                    form::number(ui, "Health", health, ranges::HEALTH, "");
                    form::number(ui, "Most armour", most_armour, ranges::POINTS, "");
                    form::percent(ui, "Armour takes", armour_share).on_hover_text("Of all damage, while it lasts");
                    form::number(ui, "Safe fall", safe_fall, ranges::SAFE_FALL, " m");
                    form::number(ui, "Then hurts", fall_damage, ranges::POINTS, " a metre");
                    form::optional_number(ui, "Drowns after", breath_seconds, 20.0, ranges::DURATION, " s");
                });
            }
            1 => {
                form::section(ui, "A new game begins with", |ui| {
                    forms.items(ui, loadout);
                    page::note(ui, page::LOADOUT_NOTE);
                });
                form::section(ui, "Torch", |ui| torch_rows(ui, forms, torch));
                form::section(ui, "Sounds", |ui| player_sounds(ui, forms, sounds));
            }
            _ => difficulties(ui, &mut definitions.difficulties),
        }
    });
}

fn torch_rows(ui: &mut Ui, forms: ValueForms, torch: &mut Option<Torch>) {
    form::switch(ui, "Has a torch", torch, Torch::default);
    if let Some(Torch { colour, brightness, range, cone, sound }) = torch {
        form::colour(ui, "Colour", colour);
        form::slider(ui, "Brightness", brightness, ranges::BRIGHTNESS, "");
        form::number(ui, "Range", range, ranges::LIGHT_RANGE, " m");
        form::number(ui, "Beam", cone, ranges::LIGHT_CONE, "°");
        forms.sound(ui, "Switch", sound);
    }
}

fn player_sounds(ui: &mut Ui, forms: ValueForms, sounds: &mut PlayerSounds) {
    let PlayerSounds { footsteps, jump, land, hurt, death } = sounds;
    for (label, sound) in [("Jumping", jump), ("Landing", land), ("Hurt", hurt), ("Dying", death)] {
        forms.sound(ui, label, sound);
    }
    for (index, step) in footsteps.iter_mut().enumerate() {
        forms.required_sound(ui, &format!("Footstep {}", index + 1), step);
    }
    footsteps.retain(|step| !step.is_empty());
    if ui.button(format!("{}  Add a footstep", icon::PLUS)).on_hover_text("They are played in turn").clicked() {
        footsteps.extend(footsteps.last().cloned().or_else(|| forms.library.sounds.first().cloned()));
    }
}

fn difficulties(ui: &mut Ui, Difficulties { easy, normal, hard }: &mut Difficulties) {
    for (name, DifficultyScale { enemy_damage, enemy_delay, enemy_spread }) in
        [("Easy", easy), ("Normal", normal), ("Hard", hard)]
    {
        form::section(ui, name, |ui| {
            form::number(ui, "Enemy damage", enemy_damage, ranges::FACTOR, "×");
            form::number(ui, "Enemy delay", enemy_delay, ranges::FACTOR, "×")
                .on_hover_text("To react, and between attacks");
            form::number(ui, "Enemy spread", enemy_spread, ranges::FACTOR, "×");
        });
    }
}
