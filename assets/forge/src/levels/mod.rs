//! The templates' levels: the blank project's one, the demo campaign's three, and the gallery's.

mod campaign;
mod gallery;
mod millbrook;
mod red_gorge;
mod template;
#[cfg(test)]
mod tests;
mod tools;
mod valley;
mod wardens_peak;

use ridgeline_formats::{
    Result,
    io::source::Files,
    project::{Level, Project},
};

use crate::random::Random;
use template::Template;
use tools::LevelBuilder;

/// A template, a level's folder in it, and the function that lays the level out.
type Layout = (&'static str, &'static str, fn(&mut LevelBuilder));

const LEVELS: &[Layout] = &[
    ("blank", "valley", valley::lay_out),
    ("demo", "millbrook", millbrook::lay_out),
    ("demo", "red_gorge", red_gorge::lay_out),
    ("demo", "wardens_peak", wardens_peak::lay_out),
    ("gallery", "behaviours", gallery::behaviours::lay_out),
    ("gallery", "scripts", gallery::scripts::lay_out),
    ("gallery", "lights", gallery::lights::lay_out),
];

/// The files of each level whose folder is `wanted`, by their paths below `assets`. With the demo's or the gallery's
/// come its `game.ron` and `definitions.ron`.
pub fn lay_out(seed: u32, wanted: impl Fn(&str) -> bool) -> Result<Files> {
    let mut files = Files::new();
    for layout @ &(template, name, _) in LEVELS {
        if wanted(&format!("{template}/levels/{name}")) {
            let project = project(template)?;
            let mut made = level(seed, &project, layout).to_files(name)?;
            if template != "blank" {
                made.extend(project.to_files()?.into_iter().filter(|(path, _)| path != crate::SETTINGS_FILE));
            }
            files.extend(made.into_iter().map(|(path, bytes)| (format!("{template}/{path}"), bytes)));
        }
    }
    Ok(files)
}

fn project(template: &str) -> Result<Project> {
    let blank = Project::read(&Template::new("blank"))?;
    let levels = LEVELS.iter().filter(|layout| layout.0 == template).map(|layout| layout.1.into());
    Ok(match template {
        "demo" => campaign::project(blank, levels.collect()),
        "gallery" => gallery::project(blank, levels.collect()),
        _ => blank,
    })
}

fn level(seed: u32, project: &Project, &(template, name, lay_out): &Layout) -> Level {
    let kit = Template::new(template).assets(project);
    let mut b = LevelBuilder::new(Random::new(seed, name), project.definitions.clone(), kit);
    lay_out(&mut b);
    b.level.terrain.assign_layer_ids();
    b.level
}
