//! The form for how a texture or a model glows, moves, shines and lets light through.

use ridgeline_formats::{
    assets::{Assets, FRAMES_PER_SECOND},
    import_settings::{ImportSettings, SurfaceSettings},
    model::Material,
};

use crate::base::prelude::*;

/// For a texture on its own, away from the asset viewer.
pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, path: &AssetPath) {
    let before = editor.session.document.project().imports.get(path).cloned().unwrap_or_default();
    let mut settings = before.clone();
    form::section(ui, &format!("Surface: all {}", import::display_name(path)), |ui| {
        texture(ui, &mut settings, path, editor.session.assets(), &editor.library);
    });
    if settings != before {
        editor.session.document.edit(Gesture::new("Change surface")).set_import_settings(path, settings);
    }
}

pub(super) fn texture(
    ui: &mut Ui,
    settings: &mut ImportSettings,
    path: &AssetPath,
    assets: &Assets,
    library: &Library,
) {
    let (found, surface) = (assets.surface(path), &mut settings.surface);
    glow(ui, surface, Some(0.0));
    if surface.glow.is_some() {
        map(ui, "Glow map", &mut surface.glow_map, found.glow_map.as_ref(), library)
            .on_hover_text("The colours that glow. With none, all of the picture does");
    }
    light_response(ui, surface, [Some(0.0); 2]);
    map(ui, "Normal map", &mut surface.normal_map, found.normal_map.as_ref(), library)
        .on_hover_text(format!("A file beside it named {}_normal is found by itself", path.stem()));
    if found.normal_map.is_some() || surface.bumpiness.is_some() {
        bumpiness(ui, surface);
    }
    scroll(ui, surface);
    let mut frames = settings.frames.unwrap_or(1);
    let help = "The picture holds so many, one below another, which play in turn";
    if form::number(ui, "Frames", &mut frames, ranges::FRAMES, "").on_hover_text(help).changed() {
        settings.frames = Some(frames).filter(|frames| *frames > 1);
    }
    if frames > 1 {
        frame_rate(ui, surface, Some(FRAMES_PER_SECOND));
    }
    form::toggle(ui, "Pixelated", &mut settings.pixelated);
    form::toggle(ui, "Unlit", &mut settings.unlit).on_hover_text("No light or shadow changes it");
    for warning in assets.load(AssetKind::Texture, path).unwrap_or_default() {
        ui.colored_label(theme::WARNING, format!("{} {warning}", icon::WARNING));
    }
}

pub(super) fn model(ui: &mut Ui, surface: &mut SurfaceSettings, model: &Model) {
    let materials = || model.materials.iter();
    // What the file says can be seen only while no setting replaces it.
    let own = |setting: Option<f32>, of: fn(&Material) -> f32| {
        setting.is_none().then(|| materials().map(of).fold(0.0, f32::max))
    };
    glow(ui, surface, own(surface.glow, |it| f32::from(it.emissive != [0.0; 3])));
    let shine = own(surface.shine, |it| it.shine);
    light_response(ui, surface, [shine, own(surface.metal, |it| it.metal)]);
    if materials().any(|it| it.normal_map.is_some()) {
        bumpiness(ui, surface);
    }
    scroll(ui, surface);
    if materials().any(|it| it.textures.len() > 1) {
        frame_rate(
            ui,
            surface,
            own(surface.frame_rate, |it| if it.textures.len() > 1 { it.textures_per_second } else { 0.0 }),
        );
    }
    if *surface != SurfaceSettings::default() && ui.button("As in the file").clicked() {
        *surface = SurfaceSettings::default();
    }
}

/// For a setting that is stored only while it is not `usual`.
fn slider(ui: &mut Ui, label: &str, setting: &mut Option<f32>, usual: Option<f32>, range: form::Limits) -> Response {
    let before = setting.or(usual).unwrap_or_default();
    let mut value = before;
    let response = form::slider(ui, label, &mut value, range, "");
    if value != before && value.is_finite() {
        *setting = Some(value).filter(|value| Some(*value) != usual);
    }
    response
}

fn glow(ui: &mut Ui, surface: &mut SurfaceSettings, usual: Option<f32>) {
    slider(ui, "Glow", &mut surface.glow, usual, ranges::GLOW)
        .on_hover_text("At 1 it shows its own colours in the dark. It lights what is round it");
}

fn light_response(ui: &mut Ui, surface: &mut SurfaceSettings, [shine, metal]: [Option<f32>; 2]) {
    slider(ui, "Opacity", &mut surface.opacity, Some(1.0), ranges::FRACTION)
        .on_hover_text("Below 1 it is see-through, and casts no shadow");
    slider(ui, "Shine", &mut surface.shine, shine, ranges::FRACTION)
        .on_hover_text("From matt to polished. It shows at High quality and above");
    if surface.shine.or(shine) > Some(0.0) {
        slider(ui, "Metal", &mut surface.metal, metal, ranges::FRACTION)
            .on_hover_text("A metal's highlights are strong, and have its own colour");
    }
}

fn bumpiness(ui: &mut Ui, surface: &mut SurfaceSettings) {
    slider(ui, "Bumpiness", &mut surface.bumpiness, Some(1.0), ranges::BUMPINESS)
        .on_hover_text("The strength of the normal map. It shows at High quality and above");
}

fn frame_rate(ui: &mut Ui, surface: &mut SurfaceSettings, usual: Option<f32>) {
    slider(ui, "Frame rate", &mut surface.frame_rate, usual, ranges::FRAME_RATE).on_hover_text("Frames in a second");
}

fn scroll(ui: &mut Ui, surface: &mut SurfaceSettings) {
    form::row(ui, "Scroll", |ui| {
        let speeds = [&mut surface.scroll.x, &mut surface.scroll.y];
        let [across, down] = speeds.map(|it| ui.add(form::drag(it, ranges::SCROLL, " /s").speed(0.01).max_decimals(3)));
        across.on_hover_text("Copies in a second, across") | down.on_hover_text("Copies in a second, down")
    });
}

/// With none chosen, it shows the one that was `found` by its name.
fn map(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<AssetPath>,
    found: Option<&AssetPath>,
    library: &Library,
) -> Response {
    let automatic =
        found.filter(|_| chosen.is_none()).map_or("Automatic".into(), |path| format!("{} (found)", path.stem()));
    let other = chosen.as_ref().map_or("", AssetPath::file_name).to_owned();
    let listed = library.textures.iter().map(|path| (Some(path.clone()), import::display_name(path).to_owned()));
    form::row(ui, label, |ui| form::menu(ui, chosen, &other, std::iter::once((None, automatic)).chain(listed)))
}
