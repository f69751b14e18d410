//! `ridgeline render`.

use std::{error::Error, path::PathBuf, sync::Arc};

use ridgeline_editor_core::{Session, document::Document};
use ridgeline_formats::{
    assets::Assets,
    import,
    import_settings::Imports,
    model::Pose,
    project::{GAME_FILE, Project},
    source::{Folder, Source},
    store::{self, RealDisk},
};
use ridgeline_runtime::{
    play,
    render::{Stage, View},
};

use super::headless;
use crate::studio::{self, Angle};

#[derive(clap::Args)]
pub(super) struct Request {
    #[arg(value_name = "PROJECT|MODEL")]
    subject: PathBuf,
    #[arg(long, value_name = "F.png")]
    out: PathBuf,
    /// The project's level [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The model's clip [default: its resting pose]
    #[arg(long, value_name = "NAME", conflicts_with = "level")]
    clip: Option<String>,
    /// How far into the clip
    #[arg(long, default_value_t = 0.0, requires = "clip")]
    seconds: f32,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|pixels| (1..=8192).contains(pixels));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("give a width and height from 1 to 8192, such as 1280x720")
}

impl Request {
    pub(super) fn perform(&self) -> Result<(), Box<dyn Error>> {
        let is_project = self.subject.is_dir() || self.subject.ends_with(GAME_FILE) || self.level.is_some();
        let (stage, mut view) = if is_project { self.level()? } else { self.model()? };
        view.quality.anti_aliasing = true;
        let picture = headless::with_context(move |gl| stage.capture(gl, self.size, &view))??;
        Ok(store::replace(&RealDisk, &self.out, &picture.to_png()?)?)
    }

    fn level(&self) -> Result<(Stage, View), Box<dyn Error>> {
        let session = Session::new(Document::open(&self.subject, self.level.as_deref(), &RealDisk)?);
        session.asset_problems().iter().for_each(|problem| eprintln!("warning: {problem}"));
        let stage = Stage::default();
        stage.set_level(session.document.level(), &session.document.project().definitions, session.assets());
        Ok((stage, play::first_view(session.world())))
    }

    fn model(&self) -> Result<(Stage, View), Box<dyn Error>> {
        let (folder, path) = import::surroundings(&self.subject)?;
        let (source, imports, path): (Arc<dyn Source>, _, _) = match self.within_project() {
            Some((root, imports, path)) => (Arc::new(root), imports, path.into()),
            None => (Arc::new(folder), Imports::new(), path),
        };
        let assets = Assets::new(source, imports);
        let model = assets.model(&path)?;
        model.warnings.iter().for_each(|warning| eprintln!("warning: {path}: {warning}"));
        let pose = match &self.clip {
            None => Pose::default(),
            Some(name) => {
                let names = model.clips.iter().map(|clip| clip.name.as_str()).collect::<Vec<_>>().join(", ");
                let missing = || format!("{path}: it has no clip \"{name}\"; its clips are: {names}");
                Pose::at(model.clip_named(name).ok_or_else(missing)?, self.seconds)
            }
        };
        Ok((studio::stage(&assets), studio::view(&model, pose, Angle::default())))
    }

    /// A model that is part of a project is drawn with that project's import settings.
    fn within_project(&self) -> Option<(Folder, Imports, String)> {
        let file = self.subject.canonicalize().ok()?;
        let root = file.ancestors().find(|folder| folder.join(GAME_FILE).is_file())?;
        let parts: Option<Vec<&str>> = file.strip_prefix(root).ok()?.iter().map(|part| part.to_str()).collect();
        Some((Folder::new(root), Project::read(&Folder::new(root)).ok()?.imports, parts?.join("/")))
    }
}
