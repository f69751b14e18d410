//! Makes a working enemy of a model: with clips, a body, an attack and sounds.

use std::{mem::discriminant, ops::RangeInclusive, sync::Arc};

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{Assets, import},
    import_settings::ImportTable,
    io::source::Source,
    model::{ClipRole, Model, split_words},
    project::{
        Definitions, Project, Visit,
        definitions::{Attack, Delivery, EnemyConfig, EnemySounds, Faction, Locomotion, Shot},
    },
};

use super::{characters, clip_libraries::Rigs, definition_edits::title_for, model_fit};
use crate::document::{Transaction, naming::unused_name};

/// A figure with arms that is far from a person's height was most likely modelled to no scale.
const LIKELY_HEIGHTS: RangeInclusive<f32> = 0.3..=3.5;
const PERSON_HEIGHT: f32 = 1.9;

/// Returns the name of the new kind. The model's import settings are set up too, unless an enemy relies on them.
pub(crate) fn add(edit: &mut Transaction, path: &AssetPath) -> Result<String> {
    let is_placed = edit.level().asset_paths().iter().any(|(_, placed)| placed == path);
    edit.change_project(|source, project| {
        let kind = from_model(source, project, path, is_placed)?;
        let name = unused_name(import::display_name(path), |name| project.definitions.enemies.contains_key(name));
        project.definitions.enemies.insert(name.clone(), EnemyConfig { title: title_for(&name), ..kind });
        Ok(name)
    })
}

/// A model that `is_placed` keeps its size, which the designer has seen in the level.
fn from_model(
    source: &Arc<dyn Source>,
    project: &mut Project,
    path: &AssetPath,
    is_placed: bool,
) -> Result<EnemyConfig> {
    let mut settings = project.imports.get(path).cloned().unwrap_or_default();
    let rig = Model::load_rig(&**source, path, &settings)?;
    if rig.as_ref().is_some_and(Model::has_only_clips) {
        return Err(Error::new(path, "this file has only clips; choose the character that plays them"));
    }
    let is_in_use = project.definitions.enemies.values().any(|enemy| enemy.model == *path);
    if let Some(rig) = rig.filter(|rig| rig.is_creature() && !is_in_use) {
        let has_arms = rig.bone_names().iter().any(|name| name.part == "upperarm" || name.part == "lowerarm");
        if let Some(height) = rig.bounds.map(|bounds| bounds.size().y).filter(|height| *height > 0.0)
            && has_arms
            && !is_placed
            && !LIKELY_HEIGHTS.contains(&height)
            && settings.scale.is_none_or(|scale| scale == rig.choices.guessed_scale)
        {
            settings.scale = Some(rig.choices.guessed_scale * PERSON_HEIGHT / height);
        }
        characters::set_up(&mut settings, rig);
        if settings.clip_files.is_empty() {
            settings.clip_files = Rigs::load(&**source, &project.imports).clip_files_for(path, &[]);
        }
        characters::store(project, path, settings);
        add_gaits(source, project, path)?;
    }
    let model = load(source, project.imports.clone(), path)?;
    let mut kind = EnemyConfig { model: path.clone(), ..EnemyConfig::default() };
    fit_movement(&mut kind, &model);
    fit_attack(&mut kind, &model, &project.definitions);
    model_fit::enemy(&mut kind, &model);
    kind.sounds = sounds_for(&kind, &project.definitions);
    Ok(kind)
}

/// Fits the enemies of a model whose clips have changed since `before`, in all that the designer has left as it was.
pub(super) fn refit(source: &Arc<dyn Source>, project: &mut Project, path: &AssetPath, before: ImportTable) {
    let others = project.definitions.clone();
    if others.enemies.values().all(|enemy| enemy.model != *path) || add_gaits(source, project, path).is_err() {
        return;
    }
    let (Ok(old), Ok(new)) = (load(source, before, path), load(source, project.imports.clone(), path)) else { return };
    for kind in project.definitions.enemies.values_mut().filter(|enemy| enemy.model == *path) {
        let is_as_fitted = |fit: fn(&mut EnemyConfig, &Model)| {
            let mut fitted = kind.clone();
            fit(&mut fitted, &old);
            fitted == *kind
        };
        let (fits_movement, fits_body) = (is_as_fitted(fit_movement), is_as_fitted(model_fit::enemy));
        if fits_movement {
            fit_movement(kind, &new);
        }
        if matches!(&kind.attacks[..], [only] if Attack { sound: None, ..only.clone() } == model_fit::attack(&old)) {
            fit_attack(kind, &new, &others);
        }
        if fits_body {
            model_fit::enemy(kind, &new);
        }
    }
}

fn load(source: &Arc<dyn Source>, imports: ImportTable, path: &AssetPath) -> Result<Arc<Model>> {
    Assets::new(source.clone(), imports).model(path)
}

/// Gives its walk and run their footsteps and ground speeds.
fn add_gaits(source: &Arc<dyn Source>, project: &mut Project, path: &AssetPath) -> Result<()> {
    let model = load(source, project.imports.clone(), path)?;
    let mut settings = project.imports.get(path).cloned().unwrap_or_default();
    let clips = [ClipRole::Walk, ClipRole::Run].into_iter().filter_map(|role| model.clips_for(role).next());
    for gait in clips.filter_map(|clip| model_fit::gait(&model, clip)) {
        if settings.clips.iter().all(|clip| clip.name != gait.name) {
            settings.clips.push(gait);
        }
    }
    characters::store(project, path, settings);
    Ok(())
}

/// As near to the speeds of its clips as still makes a fight.
fn fit_movement(kind: &mut EnemyConfig, model: &Model) {
    let (usual, first) = (EnemyConfig::default(), |role| model.clips_for(role).next().map(|clip| &model.clips[clip]));
    let speed = |role| first(role)?.ground_speed.map(|speed| (speed * 10.0).round() / 10.0);
    kind.walk_speed = speed(ClipRole::Walk).map_or(usual.walk_speed, |speed| speed.clamp(0.8, 2.0));
    let hurried = speed(ClipRole::Walk).map(|walk| walk * 2.0).filter(|_| first(ClipRole::Run).is_none());
    kind.run_speed = speed(ClipRole::Run).or(hurried).map_or(usual.run_speed, |speed| speed.clamp(3.0, 5.0));
    let flies =
        first(ClipRole::Walk).is_some_and(|clip| split_words(&clip.name).iter().any(|it| it.starts_with("fly")));
    kind.locomotion = if flies { Locomotion::Fly } else { Locomotion::Walk };
}

fn is_alike(shot: &Shot, other: &Shot) -> bool {
    discriminant(&shot.delivery) == discriminant(&other.delivery)
}

/// With the sound of an attack or a weapon of the same kind.
fn fit_attack(kind: &mut EnemyConfig, model: &Model, definitions: &Definitions) {
    let mut attack = model_fit::attack(model);
    let of_enemies = definitions.enemies.values().flat_map(|it| &it.attacks).map(|it| (&it.shot, &it.sound));
    let of_weapons = definitions.weapons.values().map(|weapon| (&weapon.shot, &weapon.sounds.fire));
    let mut heard: Vec<_> = of_enemies.chain(of_weapons).collect();
    // A swung weapon suits any blow, and a beast's snarl doesn't.
    if attack.shot.delivery == Delivery::Melee {
        heard.reverse();
    }
    attack.sound = heard.into_iter().filter(|(shot, _)| is_alike(shot, &attack.shot)).find_map(|it| it.1.clone());
    kind.attacks = vec![attack];
}

/// Those of the enemy that is most like it, and then of the others and the player for any that are missing.
fn sounds_for(kind: &EnemyConfig, definitions: &Definitions) -> EnemySounds {
    let mut others: Vec<&EnemyConfig> = definitions.enemies.values().collect();
    let unlikeness = |other: &EnemyConfig| {
        let centimetres = ((other.height - kind.height).abs() * 100.0) as u32;
        (other.side != Faction::Hostile, other.locomotion != kind.locomotion, other.boss, centimetres)
    };
    others.sort_by_key(|other| unlikeness(other));
    let first = |sound: fn(&EnemySounds) -> &Option<AssetPath>| others.iter().find_map(|it| sound(&it.sounds).clone());
    let player = &definitions.player.sounds;
    EnemySounds {
        alert: first(|sounds| &sounds.alert),
        pain: first(|sounds| &sounds.pain).or(player.hurt.clone()),
        death: first(|sounds| &sounds.death).or(player.death.clone()),
        footstep: first(|sounds| &sounds.footstep).or(player.footsteps.first().cloned()),
    }
}
