//! How an enemy takes damage, and what it does as its health falls.

use ridgeline_formats::project::definitions::{Phase, Resistances, WeakPoint};

use super::page;
use crate::base::prelude::*;

pub(super) fn resistances(ui: &mut Ui, resistances: &mut Resistances) {
    let Resistances { melee, bullets, beams, projectiles, blasts, fire, slowing } = resistances;
    page::note(ui, "The share of each that it ignores. At 100% it is immune, and at -100% it takes double.");
    #[rustfmt::skip]
    let rows = [
        ("Blows", melee), ("Bullets", bullets), ("Beams", beams), ("Projectiles", projectiles), ("Blasts", blasts),
        ("Fire", fire), ("Slowing", slowing),
    ];
    for (label, fraction) in rows {
        form::percent_within(ui, label, fraction, ranges::RESISTANCE);
    }
}

/// A new one is put at `usual_place`.
pub(super) fn weak_points(ui: &mut Ui, points: &mut Vec<WeakPoint>, usual_place: Vec3) {
    form::list(ui, points, |ui, WeakPoint { offset, radius, factor, glow }| {
        form::vector(ui, "At", offset, ranges::ENEMY_MUZZLE, "")
            .on_hover_text("From its feet. Or drag it in the preview");
        form::number(ui, "Radius", radius, ranges::ENEMY_RADIUS, " m");
        form::number(ui, "Damage", factor, ranges::FACTOR, "×")
            .on_hover_text("A hit here also ignores its resistances");
        form::optional(ui, "Glows", glow, [255, 140, 40], |ui, colour| ui.color_edit_button_srgb(colour));
    });
    if ui.button(format!("{}  Add a weak point", icon::PLUS)).clicked() {
        points.push(WeakPoint { offset: usual_place, ..WeakPoint::default() });
    }
}

pub(super) fn phases(ui: &mut Ui, forms: ValueForms, phases: &mut Vec<Phase>) {
    let kinds = &forms.definitions.enemies;
    form::list(ui, phases, |ui, Phase { below, becomes, summons, sound }| {
        form::percent(ui, "Health below", below);
        form::name_or(ui, "Becomes", becomes, "Stays as it is", kinds.keys())
            .on_hover_text("Another kind, with the same share of its health");
        form::row(ui, "Summons", |ui| {
            let chips = |ui: &mut Ui| {
                summons.retain(|name| !ui.button(format!("{name} {}", icon::X)).on_hover_text("Remove").clicked());
                let (add, rows) = (ui.button(icon::PLUS), kinds.keys().map(|it| MenuRow::new(it, it)));
                search::popup(&add).show(|ui| summons.extend(search::list(ui, rows.collect()).cloned()));
                add
            };
            ui.horizontal_wrapped(chips).inner
        });
        forms.sound(ui, "Sound", sound);
    });
    if ui.button(format!("{}  Add a phase", icon::PLUS)).on_hover_text("Happens once, as its health falls").clicked() {
        phases.push(Phase { below: phases.last().map_or(0.5, |last| last.below / 2.0), ..Phase::default() });
    }
}
