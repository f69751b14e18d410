//! How an enemy or friend moves, senses and fights. Its body is set beside the preview.

use ridgeline_editor_core::{game::model_fit, triggers::side_name};
use ridgeline_formats::project::{
    definitions::{Attack, EnemyConfig, EnemySounds, Faction, Locomotion},
    ranges::MAX_ATTACKS,
};

use super::{defence_form, page};
use crate::{
    base::{prelude::*, widgets::shot_form},
    objects::settings_form::sides,
};

pub(super) fn show(ui: &mut Ui, forms: ValueForms, kind: &mut EnemyConfig) {
    let (model_was, back) = (kind.model.clone(), Vec3::new(0.0, kind.height * 0.65, kind.radius * 0.8));
    // Taken apart in full, so that a new field can't be left without a row.
    #[rustfmt::skip]
    let EnemyConfig {
        title, model, side, boss, health, mass, head_factor, locomotion, walk_speed, run_speed, turn_speed, sight_range,
        sight_angle, hearing, alert_range, reaction_seconds, search_seconds, preferred_range, pain_chance, cover_chance,
        flee_below, opens_doors, uses_lifts, jump_height, follows, attacks, drops, resistances, weak_points, phases,
        sounds: EnemySounds { alert, pain, death, footstep },
        radius: _, height: _, eye_height: _, muzzle: _, head_share: _, scripts: _,
    } = kind;
    page::title_field(ui, title);
    form::asset(ui, "Model", model, &forms.library.models);
    form::row(ui, "Side", |ui| form::menu(ui, side, &side_name(*side), sides()))
        .on_hover_text("A rival fights the player and every other side");
    if *side == Faction::Friendly {
        form::toggle(ui, "Follows", follows).on_hover_text("Keeps near the player once it has seen them");
    }
    form::toggle(ui, "Boss", boss).on_hover_text("Shows its health on the screen while it fights");
    form::number(ui, "Health", health, ranges::HEALTH, "");
    form::number(ui, "Head shots", head_factor, ranges::FACTOR, "×").on_hover_text("Multiplies a bullet's damage");
    forms.drops(ui, drops);
    form::section(ui, "Movement", |ui| {
        let ways = [(Locomotion::Walk, "Walks"), (Locomotion::Fly, "Flies"), (Locomotion::Swim, "Swims")];
        form::choice(ui, "It", locomotion, ways);
        form::number(ui, "Patrols at", walk_speed, ranges::SPEED, " m/s");
        form::number(ui, "Chases at", run_speed, ranges::SPEED, " m/s");
        form::number(ui, "Turns at", turn_speed, ranges::TURN_SPEED, "°/s");
        form::number(ui, "Weighs", mass, ranges::MASS, " kg").on_hover_text("The heavier, the less it is pushed");
        form::toggle(ui, "Opens doors", opens_doors);
        if *locomotion == Locomotion::Walk {
            form::toggle(ui, "Uses lifts", uses_lifts)
                .on_hover_text("Those that the player can ride, between waypoints");
            form::number(ui, "Jumps up", jump_height, ranges::JUMP_HEIGHT, " m")
                .on_hover_text("With any, it also jumps gaps");
        }
    });
    form::section(ui, "Senses", |ui| {
        form::number(ui, "Sees", sight_range, ranges::DISTANCE, " m");
        form::number(ui, "Sight cone", sight_angle, ranges::SIGHT_ANGLE, "°");
        form::number(ui, "Hearing", hearing, ranges::FACTOR, "×").on_hover_text("On the distance that a noise carries");
        form::number(ui, "Warns others", alert_range, ranges::DISTANCE, " m");
        form::number(ui, "Reacts in", reaction_seconds, ranges::SECONDS, " s")
            .on_hover_text("From first sight to attack");
        form::number(ui, "Searches for", search_seconds, ranges::SECONDS, " s")
            .on_hover_text("When it has lost someone");
    });
    form::section(ui, "Morale", |ui| {
        form::number(ui, "Closes in to", preferred_range, ranges::DISTANCE, " m");
        form::percent(ui, "Flinches", pain_chance).on_hover_text("Of the times that it is hit");
        form::percent(ui, "Takes cover", cover_chance).on_hover_text("How often a hit sends it to a cover waypoint");
        form::percent(ui, "Flees below", flee_below).on_hover_text("It runs away, once, at this share of its health");
    });
    let loaded = forms.assets.model(model).ok();
    form::section(ui, "Attacks", |ui| {
        let (count, mut list_edit) = (attacks.len(), None);
        for (index, attack) in attacks.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(format!("Attack {}", index + 1)).color(theme::ACCENT));
                    list_edit = at_right(ui, |ui| ListEdit::menu(ui, index, count)).or(list_edit);
                });
                attack_rows(ui, forms, attack, loaded.as_deref());
                ui.separator();
            });
        }
        ListEdit::apply(list_edit, attacks);
        attacks.truncate(MAX_ATTACKS.max(count));
        if count < MAX_ATTACKS && ui.button(format!("{}  Add an attack", icon::PLUS)).clicked() {
            attacks.push(Attack::default());
        }
    });
    form::section(ui, "Resistances", |ui| defence_form::resistances(ui, resistances));
    form::section(ui, "Weak points", |ui| defence_form::weak_points(ui, weak_points, back));
    form::section(ui, "Phases", |ui| defence_form::phases(ui, forms, phases));
    form::section(ui, "Sounds", |ui| {
        for (label, sound) in [("Alerted", alert), ("Hurt", pain), ("Dying", death), ("Footstep", footstep)] {
            forms.sound(ui, label, sound);
        }
    });
    if let Some(model) = loaded.filter(|_| kind.model != model_was) {
        model_fit::enemy(kind, &model);
    }
}

fn attack_rows(ui: &mut Ui, forms: ValueForms, attack: &mut Attack, model: Option<&Model>) {
    let Attack { clip, range, cooldown, wind_up, burst, burst_interval, leap, shot, sound } = attack;
    let clips = model.iter().flat_map(|model| &model.clips).map(|clip| &clip.name);
    form::name_or(ui, "Clip", clip, "Its first attack clip", clips);
    form::row(ui, "Used between", |ui| form::span(ui, range, ranges::DISTANCE, " m"));
    form::number(ui, "Winds up", wind_up, ranges::ATTACK_SECONDS, " s")
        .on_hover_text("Until the shot, if the clip has no marker");
    form::number(ui, "Then rests", cooldown, ranges::SECONDS, " s");
    form::number(ui, "Burst of", burst, ranges::SHOTS, "");
    if *burst > 1 {
        form::number(ui, "Between them", burst_interval, ranges::ATTACK_SECONDS, " s");
    }
    form::optional_number(ui, "Leaps", leap, 9.0, ranges::LEAP_SPEED, " m/s")
        .on_hover_text("Springs, and strikes on arriving");
    forms.sound(ui, "Sound", sound);
    shot_form::show(ui, forms, shot);
}
