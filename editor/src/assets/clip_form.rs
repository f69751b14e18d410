//! The form for the clip that the asset viewer is playing.

use ridgeline_formats::{
    import_settings::ClipSettings,
    model::{Clip, ClipRole, Marker, MarkerKind},
};

use crate::base::prelude::*;

const ROLES: [(ClipRole, &str); 9] = [
    (ClipRole::Idle, "Idle"),
    (ClipRole::Walk, "Walk"),
    (ClipRole::Run, "Run"),
    (ClipRole::Jump, "Jump"),
    (ClipRole::Attack, "Attack"),
    (ClipRole::Pain, "Pain"),
    (ClipRole::Death, "Death"),
    (ClipRole::Draw, "Draw"),
    (ClipRole::Reload, "Reload"),
];

pub(super) fn show(
    ui: &mut Ui,
    all: &mut Vec<ClipSettings>,
    model: &Model,
    playing: &mut Option<String>,
    library: &Library,
) {
    if model.choices.frames < 2 {
        return;
    }
    form::section(ui, "Clips", |ui| {
        form::name_or(ui, "Clip", playing, "None", model.clips.iter().map(|clip| &clip.name));
        let clip = playing.as_deref().and_then(|name| model.clip_named(name)).map(|index| &model.clips[index]);
        if let Some(clip) = clip {
            let place = all.iter().position(|settings| settings.name == clip.name);
            let before =
                place.map_or(ClipSettings { name: clip.name.clone(), ..Default::default() }, |at| all[at].clone());
            let mut settings = before.clone();
            edit(ui, &mut settings, clip, model, library);
            if settings != before {
                *playing = Some(settings.name.clone());
                all.splice(place.map_or(all.len()..all.len(), |at| at..at + 1), [settings]);
            }
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button(format!("{}  Cut a new clip", icon::SCISSORS)).clicked() {
                let is_taken = |name: &str| all.iter().any(|it| it.name == name) || model.clip_named(name).is_some();
                let name = unused_name("clip", is_taken);
                let frames = clip.map_or((0, model.choices.frames - 1), frames_of);
                *playing = Some(name.clone());
                all.push(ClipSettings { name, frames: Some(frames), ..Default::default() });
            }
            if all.iter().any(|settings| settings.hidden) && ui.button("Bring back those left out").clicked() {
                all.iter_mut().for_each(|settings| settings.hidden = false);
            }
        });
    });
}

fn frames_of(clip: &Clip) -> (usize, usize) {
    (clip.first_frame, clip.first_frame + clip.frame_count.saturating_sub(1))
}

/// Shows the value that is in effect, and stores an override only once it is changed.
fn overriding<T: Clone + PartialEq>(stored: &mut Option<T>, in_effect: T, control: impl FnOnce(&mut T)) {
    let shown = stored.clone().unwrap_or(in_effect);
    let mut value = shown.clone();
    control(&mut value);
    if value != shown {
        *stored = Some(value);
    }
}

fn edit(ui: &mut Ui, settings: &mut ClipSettings, clip: &Clip, model: &Model, library: &Library) {
    // A name is what ties settings to one of the file's own clips, so only a cut one can be renamed.
    if settings.frames.is_some() {
        let mut name = settings.name.clone();
        form::text(ui, "Name", &mut name);
        if model.clip_named(&name).is_none() {
            settings.name = name;
        }
    }
    overriding(&mut settings.frames, frames_of(clip), |(first, last)| {
        form::row(ui, "Frames", |ui| {
            ui.add(form::drag(first, 0..=*last, "")) | ui.add(form::drag(last, *first..=model.choices.frames - 1, ""))
        });
    });
    overriding(&mut settings.speed, 1.0, |speed| _ = form::number(ui, "Speed", speed, 0.05..=20.0, "×"));
    overriding(&mut settings.looping, clip.looping, |looping| _ = form::toggle(ui, "Loops", looping));
    let guessed = ROLES.iter().find(|(role, _)| Some(*role) == clip.role).filter(|_| settings.role.is_none());
    let guessed = guessed.map_or("By its name".into(), |(_, name)| format!("By its name ({name})"));
    let roles = std::iter::once((None, guessed)).chain(ROLES.map(|(role, name)| (Some(role), name.to_owned())));
    form::choice(ui, "Role", &mut settings.role, roles);
    if let Some(blend) = clip.blend {
        overriding(&mut settings.blend, blend, |[first, second]| {
            form::slider(ui, "Blend", first, 0.0..=1.0, "");
            form::slider(ui, "Second blend", second, 0.0..=1.0, "");
        });
    }
    overriding(&mut settings.markers, clip.markers.clone(), |markers| {
        form::list(ui, markers, |ui, marker| marker_rows(ui, marker, clip, library));
        ui.horizontal(|ui| {
            if ui.button(format!("{}  Add a marker", icon::PLUS)).clicked() {
                markers.push(Marker { frame: clip.frame_count / 2, kind: MarkerKind::Strike });
            }
            settings.hidden |= ui.button("Leave this clip out").clicked();
        });
    });
}

fn marker_rows(ui: &mut Ui, marker: &mut Marker, clip: &Clip, library: &Library) {
    let sound = if let MarkerKind::Sound(path) = &marker.kind { path.clone() } else { Default::default() };
    let kinds = [
        (MarkerKind::Strike, "Hits or fires"),
        (MarkerKind::Footstep, "Footstep"),
        (MarkerKind::Sound(sound), "Sounds"),
    ];
    form::choice(ui, "Marker", &mut marker.kind, kinds);
    form::number(ui, "At frame", &mut marker.frame, 0..=clip.frame_count.saturating_sub(1), "");
    if let MarkerKind::Sound(path) = &mut marker.kind {
        form::asset(ui, "Sound", path, &library.sounds);
    }
}
