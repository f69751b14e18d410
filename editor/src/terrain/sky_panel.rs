//! The level's sky, sun, fog, water and weather.

use ridgeline_formats::project::{
    Colour, Environment,
    atmosphere::{Weather, WeatherKind},
};

use crate::{
    assets::{Swatch, Thumbnails, swatch},
    base::prelude::*,
};

const RAIN_SOUND: &str = "assets/loops/rain.wav";

/// A name, the sun's degrees above the horizon, its colour and the ambient light.
const TIMES_OF_DAY: [(&str, f32, Colour, Colour); 5] = [
    ("Noon", 62.0, [255, 246, 226], [156, 172, 204]),
    ("Afternoon", 32.0, [255, 236, 200], [150, 165, 200]),
    ("Sunset", 12.0, [255, 178, 118], [156, 136, 176]),
    ("Night", 38.0, [112, 134, 190], [74, 86, 130]),
    ("Overcast", 50.0, [150, 150, 150], [184, 190, 200]),
];

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, thumbnails: &mut Thumbnails) {
    let mut settings = LevelSettings::of(editor.session.document.level());
    let environment = &mut settings.environment;
    form::section(ui, "Sky", |ui| {
        skies(ui, &editor.session, &editor.library, thumbnails, &mut environment.sky);
        editor.actions.button(ui, TerrainAction::ImportSky);
    });
    form::section(ui, "Light", |ui| light(ui, environment));
    form::section(ui, "Weather", |ui| weather(ui, &editor.library, &mut environment.weather));
    form::section(ui, "Fog and water", |ui| {
        let (start, end) = &mut environment.fog;
        form::number(ui, "Fog begins", start, 0.0..=*end, " m");
        form::number(ui, "Fog hides all", end, start.max(5.0)..=20_000.0, " m").on_hover_text(
            "Fog takes the colour of the sky's horizon. Nothing beyond it is drawn, so nearer is faster.",
        );
        form::optional(ui, "Water", &mut environment.water, 0.5, |ui, height| {
            ui.add(form::drag(height, ranges::POSITION, " m").max_decimals(2).prefix("at "))
        });
    });
    form::section(ui, "Exposure and colour", |ui| super::grade_form::show(ui, &mut environment.grade));
    if settings != LevelSettings::of(editor.session.document.level()) {
        editor.session.document.edit(Gesture::new("Change environment")).set_settings(settings);
    }
}

fn skies(ui: &mut Ui, session: &Session, library: &Library, thumbnails: &mut Thumbnails, sky: &mut Option<AssetPath>) {
    let size = Vec2::splat(swatch::width(ui, 5).min(64.0));
    let missing = sky.clone().filter(|path| session.assets().sky(path).is_err());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(swatch::GAP);
        for path in library.skies.iter().map(Some).chain([None]) {
            let name = &format!("Sky: {}", path.map_or("plain", import::display_name));
            let (asset, is_chosen) = (path.map(|path| (path, AssetKind::Sky)), sky.as_ref() == path);
            let swatch = Swatch { name, asset, icon: icon::CLOUD_SLASH, is_chosen, size };
            if swatch.show(ui, session, thumbnails).clicked() {
                *sky = path.cloned();
            }
        }
    });
    if let Some(path) = missing {
        ui.colored_label(theme::WARNING, format!("{path} can't be loaded"));
    }
}

fn weather(ui: &mut Ui, library: &Library, weather: &mut Option<Weather>) {
    let before = weather.as_ref().map(|weather| weather.kind);
    let mut chosen = before;
    let kinds = [(None, "Nothing"), (Some(WeatherKind::Rain), "Rain"), (Some(WeatherKind::Snow), "Snow")];
    form::choice(ui, "Falling", &mut chosen, kinds).on_hover_text("It stops at the first solid thing that it meets");
    if chosen != before {
        let sound =
            (chosen == Some(WeatherKind::Rain)).then(|| RAIN_SOUND.into()).filter(|it| library.sounds.contains(it));
        *weather = chosen.map(|kind| Weather { kind, sound, ..weather.clone().unwrap_or_default() });
    }
    if let Some(Weather { amount, sound, .. }) = weather {
        form::percent(ui, "Amount", amount);
        form::optional_asset(ui, "Sound", sound, &library.sounds).on_hover_text("It loops, and is duller under a roof");
    }
}

fn light(ui: &mut Ui, environment: &mut Environment) {
    let Environment { sun_yaw, sun_elevation, sunlight, ambient, .. } = environment;
    let mut light = (*sun_elevation, *sunlight, *ambient);
    let times = TIMES_OF_DAY.map(|(name, elevation, sunlight, ambient)| ((elevation, sunlight, ambient), name));
    form::row(ui, "Time of day", |ui| form::menu(ui, &mut light, "Custom", times));
    (*sun_elevation, *sunlight, *ambient) = light;
    form::slider(ui, "Sun direction", sun_yaw, -180.0..=180.0, "°");
    form::slider(ui, "Sun height", sun_elevation, 2.0..=90.0, "°");
    form::colour(ui, "Sunlight", sunlight);
    form::colour(ui, "Ambient light", ambient);
}
