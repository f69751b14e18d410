//! The form for an asset's import settings.

use ridgeline_formats::import_settings::{AttachedModel, Axis, ColourKey, ImportSettings, Origin};

use crate::base::prelude::*;

/// Gives the name of a part that the designer wants to place on its own.
pub(super) fn model(ui: &mut Ui, settings: &mut ImportSettings, model: &Model, library: &Library) -> Option<String> {
    form::section(ui, "Look", |ui| {
        let numbered = |names: &[String]| names.iter().cloned().enumerate().collect::<Vec<_>>();
        if model.choices.skins.len() > 1 {
            form::choice(ui, "Skin", &mut settings.skin, numbered(&model.choices.skins));
        }
        for (index, part) in model.choices.body_parts.iter().enumerate().filter(|(_, part)| part.options.len() > 1) {
            let was = settings.body_parts.get(index).copied().unwrap_or(0);
            let mut chosen = was;
            ui.push_id(index, |ui| form::choice(ui, &part.name, &mut chosen, numbered(&part.options)));
            if chosen != was {
                settings.body_parts.resize(settings.body_parts.len().max(index + 1), 0);
                settings.body_parts[index] = chosen;
            }
        }
        form::toggle(ui, "Pixelated", &mut settings.pixelated);
        form::toggle(ui, "Unlit", &mut settings.unlit);
        colour_key(ui, settings);
    });
    ui.collapsing("Surface", |ui| super::surface_form::model(ui, &mut settings.surface, model));
    let mut to_place = None;
    if model.parts.len() > 1 {
        ui.collapsing(format!("Parts ({})", model.parts.len()), |ui| to_place = parts(ui, settings, model));
    }
    if !model.bones.is_empty() {
        ui.collapsing("Carried models", |ui| attached_models(ui, &mut settings.attached, model, library));
    }
    to_place
}

pub(super) fn placement(ui: &mut Ui, settings: &mut ImportSettings, model: &Model) {
    let scale = settings.scale.unwrap_or(model.choices.guessed_scale);
    if let Some(size) = model.bounds.map(|bounds| bounds.size()).filter(|size| size.y > 0.0) {
        let mut height = size.y;
        form::row(ui, "Height", |ui| {
            let field = ui.add(form::drag(&mut height, 0.01..=2000.0, " m").max_decimals(2));
            ui.weak(format!("{:.2} wide, {:.2} deep", size.x, size.z));
            field
        });
        if height != size.y {
            settings.scale = Some(scale * height / size.y);
        }
    }
    form::optional(ui, "Own scale", &mut settings.scale, scale, |ui, scale| {
        let speed = *scale * 0.005;
        ui.add(form::drag(scale, 1e-6..=1e4, " m a unit").speed(speed).max_decimals(6))
    });
    let axes = |default: Option<Axis>| {
        let name = |axis: Axis| ["+X", "+Y", "+Z", "-X", "-Y", "-Z"][axis as usize].to_owned();
        let default = default.map_or("As usual".into(), |axis| format!("As usual ({})", name(axis)));
        std::iter::once((None, default)).chain(Axis::ALL.map(|axis| (Some(axis), name(axis))))
    };
    form::choice(ui, "Up", &mut settings.up, axes(model.choices.default_up));
    form::choice(ui, "Faces", &mut settings.facing, axes(model.choices.default_facing));
    let origins = [
        (Origin::Automatic, "Automatic"),
        (Origin::Base, "Middle of its base"),
        (Origin::Feet, "Under its feet"),
        (Origin::Centre, "Centre"),
        (Origin::AsInFile, "As in the file"),
    ];
    form::choice(ui, "Origin", &mut settings.origin, origins);
}

pub(super) fn colour_key(ui: &mut Ui, settings: &mut ImportSettings) {
    let colour = if let Some(ColourKey::Colour(colour)) = settings.colour_key { colour } else { [255, 0, 255] };
    let keys = [
        (None, "None"),
        (Some(ColourKey::Corner), "The top left pixel"),
        (Some(ColourKey::Colour(colour)), "A colour"),
    ];
    form::choice(ui, "Colour key", &mut settings.colour_key, keys).on_hover_text("The colour that stands for a hole");
    if let Some(ColourKey::Colour(colour)) = &mut settings.colour_key {
        form::colour(ui, "Key", colour);
    }
}

fn parts(ui: &mut Ui, settings: &mut ImportSettings, model: &Model) -> Option<String> {
    let mut to_place = None;
    for name in model.parts.iter().map(|part| &part.name) {
        ui.horizontal(|ui| {
            if ui.small_button("Place").on_hover_text("Place this part on its own, by its pivot").clicked() {
                to_place = Some(name.clone());
            }
            let mut shown = !settings.hidden_parts.contains(name);
            if ui.checkbox(&mut shown, name).on_hover_text("Part of the whole model").changed() {
                settings.hidden_parts.retain(|hidden| hidden != name);
                settings.hidden_parts.extend((!shown).then(|| name.clone()));
            }
        });
    }
    to_place
}

fn attached_models(ui: &mut Ui, attached: &mut Vec<AttachedModel>, model: &Model, library: &Library) {
    let points = || model.attachments.iter().map(|point| &point.name).chain(model.bones.iter().map(|bone| &bone.name));
    form::list(ui, attached, |ui, item| {
        form::asset(ui, "Model", &mut item.model, &library.models);
        form::choice(ui, "On", &mut item.bone, points().map(|name| (name.clone(), name)));
        form::vector(ui, "Position", &mut item.position, -100.0..=100.0, "");
        form::vector(ui, "Rotation", &mut item.rotation, -360.0..=360.0, "°");
    });
    if ui.button(format!("{}  Carry a model", icon::PLUS)).clicked() {
        attached.push(AttachedModel { bone: points().next().cloned().unwrap_or_default(), ..AttachedModel::default() });
    }
}

pub(super) fn credit(ui: &mut Ui, settings: &mut ImportSettings) {
    form::section(ui, "Credit", |ui| {
        form::text(ui, "Author", &mut settings.author);
        form::text(ui, "Licence", &mut settings.licence);
        if let Some(file) = &settings.licence_file {
            ui.weak(format!("The text of {} goes into the game's notices.", file.file_name())).on_hover_text(&**file);
        }
    });
}
