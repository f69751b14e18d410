//! Checks the scripts that are attached to something. One that nothing uses can't spoil the game.

use std::collections::BTreeMap;

use ridgeline_formats::{
    assets::Assets,
    project::{Project, script::AttachedScript},
};
use ridgeline_sim::ScriptError;

use super::{Check, Fix, Problem, context::CheckContext};
use crate::scripts::{self, Owner};

/// Each error once, with all that it is attached to.
fn errors<'a>(
    attached: impl Iterator<Item = (Owner, &'a AttachedScript)>,
    project: &Project,
    assets: &Assets,
) -> Vec<(ScriptError, Vec<Owner>)> {
    let (mut compiled, mut found) = (BTreeMap::new(), Vec::<(ScriptError, Vec<Owner>)>::new());
    for (owner, AttachedScript { file, parameters }) in attached {
        let errors = match compiled.entry(file).or_insert_with(|| scripts::compile(assets, file)) {
            Ok(script) => scripts::faults(script, parameters, project, assets),
            Err(error) => vec![ScriptError { file: file.clone(), line: None, message: error.cause.clone() }],
        };
        for error in errors {
            match found.iter_mut().find(|it| it.0 == error) {
                Some((_, owners)) => owners.push(owner.clone()),
                None => found.push((error, vec![owner.clone()])),
            }
        }
    }
    found
}

fn problem(error: ScriptError, owners: Vec<Owner>, assets: &Assets) -> Problem {
    let objects = owners.iter().filter_map(|owner| if let Owner::Object(id) = owner { Some(*id) } else { None });
    let mut problem = Problem::verbatim(Check::ScriptError, &error).about(objects);
    if assets.script(&error.file).is_ok() {
        problem.source_line = Some((error.file, error.line));
        return problem;
    }
    problem.fix(Fix::new("Detach it", move |edit| {
        owners.iter().for_each(|owner| owner.change(edit, |scripts| scripts.retain(|it| it.file != error.file)));
    }))
}

pub(super) fn check_project(project: &Project, assets: &Assets, found: &mut Vec<Problem>) {
    let definitions = &project.definitions;
    let weapons = definitions.weapons.iter().map(|(name, it)| (Owner::Weapon(name.clone()), &it.scripts));
    let enemies = definitions.enemies.iter().map(|(name, it)| (Owner::Enemy(name.clone()), &it.scripts));
    let owners = weapons.chain(enemies).chain([(Owner::Player, &definitions.player.scripts)]);
    let attached = owners.flat_map(|(owner, scripts)| scripts.iter().map(move |it| (owner.clone(), it)));
    found.extend(errors(attached, project, assets).into_iter().map(|(error, owners)| problem(error, owners, assets)));
}

pub(super) fn check_level(context: &CheckContext, found: &mut Vec<Problem>) {
    let (level, assets) = (&context.level, &*context.assets);
    let of_objects = context.dynamic().flat_map(|(id, it)| it.scripts.iter().map(move |it| (Owner::Object(id), it)));
    let attached = level.scripts.iter().map(|it| (Owner::Level, it)).chain(of_objects);
    for (error, owners) in errors(attached, &context.project, assets) {
        let problem = problem(error, owners, assets);
        let place = problem.items.first().and_then(|&id| context.position(id));
        found.push(problem.at(place));
    }
}
