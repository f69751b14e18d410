//! Checks for missing assets, parts and clips, and for definitions that name what is not defined.

use std::collections::BTreeMap;

use ridgeline_formats::{
    AssetPath,
    assets::{AssetKind, Assets},
    model::ClipRole,
    project::{
        Id, Project, Visit,
        definitions::{EnemyConfig, Locomotion},
        object::{Object, ObjectKind},
    },
};

use super::{Check, Fix, Problem, context::CheckContext, references::undefined_items};
use crate::game::{characters, clip_libraries::Rigs};

/// What is wrong with one asset.
fn asset_problems(assets: &Assets, kind: AssetKind, path: &AssetPath) -> Vec<Problem> {
    // Scripts have a check of their own.
    if kind == AssetKind::Script {
        return Vec::new();
    }
    if let Err(error) = assets.validate(kind, path) {
        return vec![Problem::verbatim(Check::MissingAsset, error)];
    }
    let unreadable = assets.settings(path).clip_files.iter().find_map(|file| assets.model(file).err());
    if let Some(error) = unreadable {
        return vec![Problem::verbatim(Check::MissingAsset, format!("{path} takes clips from {error}"))];
    }
    // Other warnings say how a file was read, and the designer can do nothing about them.
    let model = (kind == AssetKind::Model).then(|| assets.model(path).ok()).flatten();
    let warnings = model.iter().flat_map(|model| &model.texture_warnings);
    warnings.map(|warning| Problem::verbatim(Check::MissingTexture, format!("{path}: {warning}"))).collect()
}

pub(super) fn check_project(project: &Project, assets: &Assets, found: &mut Vec<Problem>) {
    let definitions = &project.definitions;
    for (kind, path) in [project.game.asset_paths(), definitions.asset_paths()].concat() {
        found.extend(asset_problems(assets, kind, &path));
    }
    for path in ridgeline_import::unconverted_files(assets.source()) {
        let message = format!("{path} can't be used until it is imported, which converts it");
        found.push(Problem::verbatim(Check::NotImported, message));
    }
    if let Some(name) = undefined_items(definitions, &definitions.player.loadout) {
        let fix = Fix::definitions("Leave it out", |it| {
            it.player.loadout.weapons.retain(|name| it.weapons.contains_key(name))
        });
        let message = format!("the player begins with {name}, which is not defined");
        found.push(Problem::new(Check::Undefined, message).fix(fix));
    }
    for (pickup, kind) in &definitions.pickups {
        if let Some(name) = undefined_items(definitions, &kind.gives) {
            let message = format!("the pickup \"{pickup}\" gives {name}, which is not defined");
            found.push(Problem::new(Check::Undefined, message));
        }
    }
    for (enemy, kind) in &definitions.enemies {
        if let Some(drop) = kind.drops.iter().find(|drop| !definitions.pickups.contains_key(*drop)) {
            let message = format!("the enemy \"{enemy}\" drops the pickup \"{drop}\", which is not defined");
            let drop = drop.clone();
            let fix = enemy_fix("Don't drop it", enemy, move |kind| kind.drops.retain(|name| *name != drop));
            found.push(Problem::new(Check::Undefined, message).fix(fix));
        }
        check_clips(enemy, kind, assets, found);
        found.extend(unused_clip_files(enemy, &kind.model, project, assets));
    }
}

fn enemy_fix(label: &str, name: &str, change: impl Fn(&mut EnemyConfig) + Send + Sync + 'static) -> Fix {
    let name = name.to_owned();
    Fix::definitions(label, move |definitions| {
        if let Some(enemy) = definitions.enemies.get_mut(&name) {
            change(enemy);
        }
    })
}

fn check_clips(enemy: &str, kind: &EnemyConfig, assets: &Assets, found: &mut Vec<Problem>) {
    let path = &kind.model;
    let Ok(model) = assets.model(path) else { return };
    for clip in kind.attacks.iter().filter_map(|attack| attack.clip.clone()) {
        if model.clip_named(&clip).is_none() {
            let message = format!("an attack of the enemy \"{enemy}\" plays the clip \"{clip}\", which {path} lacks");
            let fix = enemy_fix("Use its usual attack clip", enemy, move |kind| {
                kind.attacks.iter_mut().for_each(|attack| _ = attack.clip.take_if(|name| *name == clip));
            });
            found.push(Problem::new(Check::MissingClip, message).fix(fix));
        }
    }
    // A model with no clips at all, such as a turret, is meant to be static.
    let has = |role| model.clips.is_empty() || model.clips_for(role).next().is_some();
    let walks = kind.locomotion == Locomotion::Walk && kind.walk_speed.max(kind.run_speed) > 0.0;
    let fights = !kind.attacks.is_empty();
    let needs = [
        ("Walk", walks && !has(ClipRole::Walk) && !has(ClipRole::Run)),
        ("Attack", kind.attacks.iter().any(|attack| attack.clip.is_none()) && !has(ClipRole::Attack)),
        ("Death", fights && !has(ClipRole::Death)),
    ];
    let lacking: Vec<_> = needs.into_iter().filter(|(_, lacks)| *lacks).map(|(role, _)| role).collect();
    if !lacking.is_empty() {
        let message = format!("the enemy \"{enemy}\" has no clip with the role {} in {path}", lacking.join(" or "));
        found.push(Problem::new(Check::MissingClip, message));
    }
}

/// An enemy that stands like a statue, though the project has clips for it.
fn unused_clip_files(enemy: &str, path: &AssetPath, project: &Project, assets: &Assets) -> Option<Problem> {
    assets.model(path).ok().filter(|model| model.clips.is_empty() && model.is_creature())?;
    let (files, path) = (Rigs::load(assets.source(), &project.imports).clip_files_for(path, &[]), path.clone());
    let names = (!files.is_empty()).then(|| characters::file_names(&files))?;
    let message = format!("the enemy \"{enemy}\" has no clips, though those of {names} fit its skeleton");
    let fix = Fix::new("Use those clips", move |edit| {
        edit.change_project(|source, project| characters::take_clips(source, project, &path, &files));
    });
    Some(Problem::new(Check::MissingClip, message).fix(fix))
}

fn displayed_asset(object: &Object) -> Option<&AssetPath> {
    use ObjectKind::*;
    match &object.kind {
        ObjectKind::Prop(prop) => Some(&prop.model).filter(|_| !prop.is_brushwork()),
        ObjectKind::Billboard(billboard) => Some(&billboard.texture),
        Emitter(emitter) => emitter.texture.as_ref(),
        Decal(decal) => Some(&decal.texture),
        Sound(sound) => Some(&sound.sound),
        Enemy(_) | Pickup(_) | Light(_) | Interior(_) | Zone | Ladder | Start | Exit => None,
    }
}

pub(super) fn check_level(context: &CheckContext, found: &mut Vec<Problem>) {
    let (objects, shared) = (&context.level.objects, context.definitions().asset_paths());
    for (kind, path) in context.level.asset_paths().into_iter().filter(|named| !shared.contains(named)) {
        for problem in asset_problems(&context.assets, kind, &path) {
            let users = objects.iter().filter(|(_, object)| displayed_asset(object) == Some(&path));
            found.push(with_users(context, problem, users.map(|(&id, _)| id).collect()));
        }
    }
    let mut pieces: BTreeMap<_, Vec<Id>> = BTreeMap::new();
    for (&id, object) in objects {
        if let (ObjectKind::Prop(prop), Some((path, part))) = (&object.kind, object.model(context.definitions()))
            && (part.is_some() || prop.clip.is_some() || path.is_empty())
        {
            pieces.entry((path, part, prop.clip.as_deref())).or_default().push(id);
        }
    }
    for ((path, part, clip), users) in pieces {
        match (context.assets.model_part(path, part), clip) {
            _ if path.is_empty() => {
                let problem = Problem::new(Check::MissingAsset, format!("{} has no model", context.name(users[0])));
                found.push(with_users(context, problem, users));
            }
            (Err(error), _) if context.assets.model(path).is_ok() => {
                found.push(with_users(context, Problem::verbatim(Check::MissingAsset, error), users));
            }
            (Ok(model), Some(clip)) if model.clip_named(clip).is_none() => {
                found.extend(users.into_iter().map(|id| missing_clip(context, id, clip)));
            }
            _ => {}
        }
    }
}

fn missing_clip(context: &CheckContext, id: Id, clip: &str) -> Problem {
    let fix = Fix::prop("Play no clip", id, |prop| prop.clip = None);
    let message = format!("{} plays the clip \"{clip}\", which its model lacks", context.name(id));
    Problem::new(Check::MissingClip, message).about([id]).at(context.position(id)).fix(fix)
}

fn with_users(context: &CheckContext, problem: Problem, users: Vec<Id>) -> Problem {
    let label = match users.len() {
        1 => "Delete the object".to_owned(),
        count => format!("Delete the {count} objects"),
    };
    let fix = (problem.is_error() && !users.is_empty()).then(|| Fix::deleting(&label, users.clone()));
    problem.at(users.first().and_then(|&id| context.position(id))).about(users).fix(fix)
}
