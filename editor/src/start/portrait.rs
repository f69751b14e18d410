//! A picture of a template's first level, drawn by the game's own renderer so that it is never out of date.

use std::{sync::Arc, task::Poll};

use eframe::{
    egui::{Context, TextureHandle, TextureOptions},
    glow,
};
use ridgeline_formats::{
    assets::Assets,
    project::{Level, Project},
};
use ridgeline_runtime::{
    play,
    render::{Stage, View},
};
use ridgeline_sim::World;

use crate::{job::Job, panels::thumbnails, template::Template};

const SIZE: [u32; 2] = [640, 360];

#[derive(Default)]
pub(super) enum Portrait {
    #[default]
    NotBegun,
    Loading(Job<Option<(Stage, View)>>),
    Done(Option<TextureHandle>),
}

fn load(template: Template) -> Option<(Stage, View)> {
    let files = template.files();
    let project = Project::read(&files).ok()?;
    let level = Level::read(&files, project.game.levels.first()?).ok()?;
    let (assets, stage) = (Assets::new(Arc::new(files), project.imports), Stage::default());
    stage.set_level(&level, &project.definitions, &assets);
    Some((stage, play::first_view(&World::new(&level, &project.definitions, &assets))))
}

impl Portrait {
    /// None until it is ready, and where there is no renderer.
    pub(super) fn get(
        &mut self,
        context: &Context,
        gl: Option<&Arc<glow::Context>>,
        template: Template,
    ) -> Option<TextureHandle> {
        let gl = gl?;
        match self {
            Self::NotBegun => *self = Self::Loading(Job::start(context, move |_| load(template))),
            Self::Loading(job) => {
                let Poll::Ready(loaded) = job.poll() else { return None };
                let picture = loaded.flatten().and_then(|(stage, view)| stage.capture(gl, SIZE, &view).ok());
                *self =
                    Self::Done(picture.map(|picture| thumbnails::upload(context, &picture, TextureOptions::LINEAR)));
                context.request_repaint();
            }
            Self::Done(texture) => return texture.clone(),
        }
        None
    }
}
