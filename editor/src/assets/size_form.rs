//! Says why a model has its size, and offers the likely others.

use ridgeline_formats::{import_settings::ImportSettings, model::scale::UNITS};

use super::person;
use crate::base::prelude::*;

/// The longest sides, in metres, for which another unit is worth offering.
const LIKELY_SIZE: RangeInclusive<f32> = 0.2..=300.0;

pub(super) fn show(ui: &mut Ui, settings: &mut ImportSettings, model: &Model) {
    let Some((file, bounds)) = model.choices.size.zip(model.bounds).filter(|(file, _)| file.longest > 0.0) else {
        return;
    };
    let (scale, is_guess) = (settings.scale.unwrap_or(file.scale()), file.trusted_unit().is_none());
    let reason = capitalised(&file.reason());
    match settings.scale {
        Some(_) => ui.weak("It has a scale of its own."),
        None if is_guess => ui.colored_label(theme::WARNING, format!("{reason}. Is that right beside a person?")),
        None => ui.weak(format!("{reason}.")),
    };
    // A file that states its unit is wrong, if at all, by a hundred or a thousand times.
    let is_likely = |unit: f32| LIKELY_SIZE.contains(&(file.longest * unit)) && (is_guess || unit <= 0.01);
    let units = UNITS.into_iter().filter(|&(unit, _)| unit != scale && is_likely(unit));
    let mut offers = Vec::from_iter(units.map(|(unit, name)| (capitalised(name), unit)));
    let height = bounds.size().y;
    if height > bounds.size().max_element() * 0.1 && (height - person::HEIGHT).abs() > 0.005 {
        offers.push(("As tall as a person".into(), scale * person::HEIGHT / height));
    }
    offers.extend([("Half".into(), scale / 2.0), ("Double".into(), scale * 2.0)]);
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if settings.scale.is_none() && is_guess && ui.add(theme::main_button("Yes")).clicked() {
            settings.scale = Some(scale);
        }
        for (name, offered) in offers {
            let size = bounds.size() * offered / scale;
            let result = format!("{:.2} m wide, {:.2} m high and {:.2} m deep", size.x, size.y, size.z);
            if ui.button(name).on_hover_text(result).clicked() {
                settings.scale = Some(offered);
            }
        }
    });
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
