//! Sets up imported characters: their clips, footing, facing and what they hold.
//!
//! Every guess is written into the import settings, where the designer can change it and where no later guess will.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    assets::import,
    import_settings::{Axis, ImportSettings, Origin},
    io::source::Source,
    model::{BoneName, Model, Pose, Side},
    project::Project,
};

use super::{clip_libraries::Rigs, model_fit, new_enemy};

/// Sets up the models among `imported`, and joins characters and clips, whichever came first. Says what was joined.
pub fn after_import(source: &Arc<dyn Source>, project: &mut Project, imported: &[AssetPath]) -> Vec<String> {
    let mut has_bones = false;
    for path in imported {
        let mut settings = project.imports.get(path).cloned().unwrap_or_default();
        let Ok(Some(rig)) = Model::load_rig(&**source, path, &settings) else { continue };
        if settings.clip_names.is_empty() && settings.clips.is_empty() {
            settings.clip_names.clone_from(&rig.choices.clip_names);
        }
        set_up(&mut settings, rig);
        store(project, path, settings);
        has_bones = true;
    }
    if !has_bones {
        return Vec::new();
    }
    let (rigs, mut messages) = (Rigs::load(&**source, &project.imports), Vec::new());
    for (path, rig) in &rigs.0 {
        // Any other gets its clips when it is made an enemy. Mixamo's files may each hold the whole character.
        let is_enemy = project.definitions.enemies.values().any(|enemy| enemy.model == *path);
        if is_enemy || rig.outline.clips.is_empty() && rig.outline.is_creature() {
            let mut files = rigs.clip_files_for(path, project.imports.get(path).map_or(&[], |it| &it.clip_files));
            files.retain(|file| imported.contains(file) || imported.contains(path));
            messages.extend(take_clips(source, project, path, &files));
        }
    }
    messages
}

/// Adds clip files to a character, and fits its enemies to them. Says so, unless there were none.
pub fn take_clips(
    source: &Arc<dyn Source>,
    project: &mut Project,
    path: &AssetPath,
    files: &[AssetPath],
) -> Option<String> {
    let (before, mut settings) = (project.imports.clone(), project.imports.get(path).cloned().unwrap_or_default());
    let new = files.iter().filter(|file| !settings.clip_files.contains(file)).cloned().collect::<Vec<_>>();
    if new.is_empty() {
        return None;
    }
    let message = now_plays(path, &new);
    settings.clip_files.extend(new);
    store(project, path, settings);
    new_enemy::refit(source, project, path, before);
    Some(message)
}

fn now_plays(path: &AssetPath, files: &[AssetPath]) -> String {
    format!("{} now plays the clips of {}", import::display_name(path), file_names(files))
}

/// The changes to a model's settings that its designer should hear of.
pub fn describe_setup(path: &AssetPath, before: &ImportSettings, after: &ImportSettings) -> Vec<String> {
    let (name, hidden) = (import::display_name(path), after.hidden_parts.join(", "));
    let changes = [
        (before.clip_files != after.clip_files, now_plays(path, &after.clip_files)),
        (
            before.hidden_parts != after.hidden_parts,
            format!("{name} no longer holds {hidden}; see Parts in its import settings"),
        ),
        (before.scale != after.scale, format!("{name} was given a person's height; see Height in its import settings")),
    ];
    changes.into_iter().filter(|(changed, _)| *changed).map(|(_, message)| message).collect()
}

/// For a sentence.
pub fn file_names(files: &[AssetPath]) -> String {
    match files {
        [one] => import::display_name(one).into(),
        [one, other] => format!("{} and {}", import::display_name(one), import::display_name(other)),
        _ => format!("{} files", files.len()),
    }
}

pub(super) fn store(project: &mut Project, path: &AssetPath, settings: ImportSettings) {
    if settings != ImportSettings::default() {
        project.imports.insert(path.clone(), settings);
    }
}

/// Leaves whatever the designer has set.
pub(super) fn set_up(settings: &mut ImportSettings, mut rig: Model) {
    if !rig.is_creature() || rig.has_only_clips() {
        return;
    }
    settings.best_clips |= !rig.clips.is_empty();
    if settings.hidden_parts.is_empty() {
        settings.hidden_parts = model_fit::spare_items(&rig);
    }
    if !rig.bone_names().iter().any(BoneName::is_leg) {
        return;
    }
    if settings.origin == Origin::Automatic {
        settings.origin = Origin::Feet;
    }
    // A fighter may idle side on, and a bind pose may face any way, so the two must agree.
    let up = settings.up.or(rig.choices.default_up).unwrap_or(Axis::Y).direction();
    let idling = facing(&rig, up);
    rig.resting_clip = None;
    if settings.facing.is_none() && idling == facing(&rig, up) && idling != rig.choices.default_facing {
        settings.facing = idling;
    }
}

/// The file's axis that it looks along at rest, by where its left and right are.
fn facing(rig: &Model, up: Vec3) -> Option<Axis> {
    let (names, bones) = (rig.bone_names(), rig.bone_transforms(&Pose::default()));
    let middle = |side| {
        let on_side = names.iter().zip(&bones).filter(|(name, _)| name.is_body && name.side == Some(side));
        let joints: Vec<Vec3> = on_side.map(|(_, bone)| bone.translation.into()).collect();
        joints.iter().sum::<Vec3>() / joints.len() as f32
    };
    let ahead = up.cross(middle(Side::Right) - middle(Side::Left)).try_normalize()?;
    Axis::ALL.into_iter().find(|axis| axis.direction().dot(ahead) > 0.8)
}
