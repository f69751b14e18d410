//! What one pull of a trigger, or one blow, does. Weapons, enemies, turrets and traps share it.

use std::mem::discriminant;

use ridgeline_formats::project::definitions::{Beam, Burn, Delivery, Explosion, Projectile, Shot, Slow};

use crate::base::prelude::*;

/// Metres that a blow and a bullet reach when a shot becomes one.
const MELEE_RANGE: f32 = 2.0;

pub(crate) fn show(ui: &mut Ui, forms: ValueForms, shot: &mut Shot) {
    let Shot { delivery, damage, pellets, spread, range, push, hit_sound, pierces, beam, burn, slow } = shot;
    let kinds = [
        (Delivery::Hitscan, "Bullets"),
        (Delivery::Melee, "A blow"),
        (Delivery::Projectile(Projectile::default()), "A projectile"),
        (Delivery::Blast(Explosion::default()), "A blast all round"),
    ];
    let mut chosen = discriminant(delivery);
    form::choice(ui, "Strikes with", &mut chosen, kinds.iter().map(|(kind, name)| (discriminant(kind), *name)));
    if let Some((kind, _)) =
        kinds.into_iter().find(|(kind, _)| discriminant(kind) == chosen && chosen != discriminant(delivery))
    {
        match (&*delivery, &kind) {
            (_, Delivery::Melee) => *range = MELEE_RANGE,
            (Delivery::Melee, _) => *range = Shot::default().range,
            _ => {}
        }
        *delivery = kind;
    }
    if let Delivery::Blast(explosion) = delivery {
        forms.explosion(ui, explosion);
        return afflictions(ui, burn, slow);
    }
    form::number(ui, "Damage", damage, ranges::POINTS, "").on_hover_text("For each pellet or projectile that hits");
    form::number(ui, "At once", pellets, ranges::SHOTS, "").on_hover_text("Pellets or projectiles in one shot");
    form::number(ui, "Spread", spread, ranges::SPREAD, "°").on_hover_text("From the aim to the edge of the cone");
    form::number(ui, "Reach", range, ranges::SHOT_RANGE, " m");
    form::number(ui, "Push", push, ranges::PUSH, " m/s").on_hover_text("Given to a body of 80 kg");
    forms.sound(ui, "Hit sound", hit_sound).on_hover_text("Replaces the ordinary sound of an impact");
    if *delivery != Delivery::Melee {
        form::number(ui, "Pierces", pierces, ranges::PIERCES, "").on_hover_text("The bodies that it passes through");
    }
    if *delivery == Delivery::Hitscan {
        form::switch(ui, "Beam", beam, Beam::default).on_hover_text("Drawn as a line of light, and resisted as a beam");
        if let Some(Beam { colour, width }) = beam {
            form::colour(ui, "Beam colour", colour);
            form::number(ui, "Beam width", width, ranges::BEAM_WIDTH, " m");
        }
    }
    afflictions(ui, burn, slow);
    if let Delivery::Projectile(flying) = delivery {
        projectile(ui, forms, flying);
    }
}

fn afflictions(ui: &mut Ui, burn: &mut Option<Burn>, slow: &mut Option<Slow>) {
    form::switch(ui, "Burns", burn, Burn::default).on_hover_text("Sets whoever is hit on fire");
    if let Some(Burn { damage, seconds }) = burn {
        form::number(ui, "Burn damage", damage, ranges::POINTS, " a second");
        form::number(ui, "Burns for", seconds, ranges::SECONDS, " s");
    }
    form::switch(ui, "Slows", slow, Slow::default);
    if let Some(Slow { speed, seconds }) = slow {
        form::percent(ui, "Speed left", speed);
        form::number(ui, "Slows for", seconds, ranges::SECONDS, " s");
    }
}

fn projectile(ui: &mut Ui, forms: ValueForms, projectile: &mut Projectile) {
    let Projectile { model, speed, gravity, bounce, homing, fuse, explosion, trail, glow, bounce_sound } = projectile;
    form::optional_asset(ui, "Projectile", model, &forms.library.models);
    form::number(ui, "Flies at", speed, ranges::PROJECTILE_SPEED, " m/s");
    form::number(ui, "Gravity", gravity, ranges::PROJECTILE_GRAVITY, "×")
        .on_hover_text("0 for a rocket, 1 for a grenade");
    form::number(ui, "Homing", homing, ranges::HOMING, "°/s").on_hover_text("How fast it turns to a foe ahead of it");
    form::number(ui, "Fuse", fuse, ranges::FUSE, " s").on_hover_text("Until it ends by itself");
    form::toggle(ui, "Smoke trail", trail);
    form::optional(ui, "Glows", glow, [255, 170, 80], |ui, colour| ui.color_edit_button_srgb(colour));
    form::switch(ui, "Bounces", bounce, || 0.4);
    if let Some(fraction) = bounce {
        form::percent(ui, "Speed kept", fraction);
        forms.sound(ui, "Bounce sound", bounce_sound);
    }
    forms.optional_explosion(ui, explosion);
}
