//! What one pull of a trigger, or one blow, does. Weapons and enemies share it.

use std::mem::discriminant;

use ridgeline_formats::project::definitions::{Delivery, Explosion, Projectile, Shot};

use super::page::percent;
use crate::base::prelude::*;

/// Metres that a blow and a bullet reach when a shot becomes one.
const MELEE_RANGE: f32 = 2.0;

pub(super) fn show(ui: &mut Ui, forms: ValueForms, shot: &mut Shot) {
    let Shot { delivery, damage, pellets, spread, range, push, hit_sound } = shot;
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
        return forms.explosion(ui, explosion);
    }
    form::number(ui, "Damage", damage, ranges::POINTS, "").on_hover_text("For each pellet or projectile that hits");
    form::number(ui, "At once", pellets, ranges::SHOTS, "").on_hover_text("Pellets or projectiles in one shot");
    form::number(ui, "Spread", spread, ranges::SPREAD, "°").on_hover_text("From the aim to the edge of the cone");
    form::number(ui, "Reach", range, ranges::SHOT_RANGE, " m");
    form::number(ui, "Push", push, ranges::PUSH, " m/s").on_hover_text("Given to a body of 80 kg");
    forms.sound(ui, "Hit sound", hit_sound).on_hover_text("Replaces the ordinary sound of an impact");
    if let Delivery::Projectile(flying) = delivery {
        projectile(ui, forms, flying);
    }
}

fn projectile(ui: &mut Ui, forms: ValueForms, projectile: &mut Projectile) {
    let Projectile { model, speed, gravity, bounce, fuse, explosion, trail, glow, bounce_sound } = projectile;
    form::optional_asset(ui, "Projectile", model, &forms.library.models);
    form::number(ui, "Flies at", speed, ranges::PROJECTILE_SPEED, " m/s");
    form::number(ui, "Gravity", gravity, ranges::PROJECTILE_GRAVITY, "×")
        .on_hover_text("0 for a rocket, 1 for a grenade");
    form::number(ui, "Fuse", fuse, ranges::FUSE, " s").on_hover_text("Until it ends by itself");
    form::toggle(ui, "Smoke trail", trail);
    form::optional(ui, "Glows", glow, [255, 170, 80], |ui, colour| ui.color_edit_button_srgb(colour));
    form::switch(ui, "Bounces", bounce, || 0.4);
    if let Some(fraction) = bounce {
        percent(ui, "Speed kept", fraction);
        forms.sound(ui, "Bounce sound", bounce_sound);
    }
    forms.optional_explosion(ui, explosion);
}
