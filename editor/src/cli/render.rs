//! `ridgeline render`.

use std::{error::Error, path::PathBuf, sync::Arc};

use glam::Vec3;
use ridgeline_editor_core::{Session, document::Document};
use ridgeline_formats::{
    assets::{Assets, import},
    import_settings::ImportTable,
    io::{
        source::{FolderSource, Source},
        store::{self, RealDisk},
    },
    model::Pose,
    project::{GAME_FILE, Project},
};
use ridgeline_import::{Converted, Overlay};
use ridgeline_runtime::{
    atmosphere::{self, Atmosphere},
    play,
    render::{Camera, FrameView, RenderScene},
};

use super::headless;
use crate::assets::model_preview::{self, OrbitAngle};

#[derive(clap::Args)]
pub(super) struct Request {
    /// A project's folder, or a model's file
    #[arg(value_name = "PROJECT|MODEL")]
    subject: PathBuf,
    /// Several views are numbered: F-1.png, F-2.png and so on
    #[arg(long, value_name = "F.png")]
    out: PathBuf,
    /// The project's level [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Where the camera is in the level, and what it looks at. Repeat it for more views [default: the player's first]
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = camera_argument, allow_hyphen_values = true)]
    camera: Vec<[Vec3; 2]>,
    /// The model's clip [default: its resting pose]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "camera"])]
    clip: Option<String>,
    /// How far into the clip, or into the motion of water, plants and textures. A list gives a view for each
    #[arg(long, default_value = "0", value_delimiter = ',', value_parser = number)]
    seconds: Vec<f32>,
    /// Degrees to walk round the model by. A list gives a view for each
    #[arg(long, default_value = "0", value_delimiter = ',', value_parser = number, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["level", "camera"])]
    turn: Vec<f32>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|pixels| (1..=8192).contains(pixels));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("give a width and height from 1 to 8192, such as 1280x720")
}

fn number(text: &str) -> Result<f32, &'static str> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.abs() <= 100_000.0);
    number.ok_or("give a number within 100000 of zero")
}

fn camera_argument(text: &str) -> Result<[Vec3; 2], &'static str> {
    let point = |text: &str| {
        let numbers: Vec<f32> = text.split(',').map(number).collect::<Result<_, _>>().ok()?;
        <[f32; 3]>::try_from(numbers).ok().map(Vec3::from)
    };
    let ends = text.split_once(':').and_then(|(from, at)| Some([point(from)?, point(at)?]));
    ends.filter(|[from, at]| from != at)
        .ok_or("give a position and another point to look at, such as 96,20,140:96,2,60")
}

fn look_at([position, target]: [Vec3; 2], camera: Camera) -> Camera {
    let way = target - position;
    let (yaw, pitch) = ((-way.x).atan2(-way.z), way.y.atan2(way.with_y(0.0).length()));
    Camera { position, yaw: yaw.to_degrees(), pitch: pitch.to_degrees(), ..camera }
}

impl Request {
    pub(super) fn perform(&self) -> Result<(), Box<dyn Error>> {
        let is_project = self.subject.is_dir() || self.subject.ends_with(GAME_FILE);
        let (scene, views) =
            if is_project || self.level.is_some() || !self.camera.is_empty() { self.level()? } else { self.model()? };
        let count = views.len();
        headless::with_context(move |gl| {
            views.into_iter().zip(1..).try_for_each(|(mut view, number)| {
                view.quality.anti_aliasing = true;
                let image = scene.capture(gl, self.size, &view)?;
                let file = if count == 1 { self.out.clone() } else { self.numbered(number) };
                Ok(store::replace(&RealDisk, &file, &image.to_png()?)?)
            })
        })?
    }

    fn numbered(&self, number: usize) -> PathBuf {
        let mut name = self.out.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.png"));
        self.out.with_file_name(name)
    }

    fn level(&self) -> Result<(RenderScene, Vec<FrameView>), Box<dyn Error>> {
        let session = Session::new(Document::open(&self.subject, self.level.as_deref(), &RealDisk)?);
        session.asset_problems().iter().for_each(|problem| eprintln!("warning: {problem}"));
        let scene = RenderScene::default();
        scene.set_level(session.document.level(), &session.document.project().definitions, session.assets());
        let document = &session.document;
        let mut baker =
            ridgeline_bake::Baker::for_level(document.level(), &document.project().definitions, session.assets());
        baker.finish_cached(&mut |_| true);
        scene.update_light(baker.light().updates());
        let first = play::first_view(session.world());
        let from = |&line| FrameView { camera: look_at(line, first.camera), view_model: None, ..first.clone() };
        let mut views =
            if self.camera.is_empty() { vec![first.clone()] } else { self.camera.iter().map(from).collect() };
        let level = session.document.level();
        let (atmosphere, is_on) =
            (Atmosphere::new(level, session.assets()), |id| atmosphere::starts_on(&level.objects[&id]));
        views.iter_mut().for_each(|view| atmosphere.draw(view, session.world(), &is_on));
        let moments = |view: FrameView| self.seconds.iter().map(move |&seconds| FrameView { seconds, ..view.clone() });
        Ok((scene, views.into_iter().flat_map(moments).collect()))
    }

    fn model(&self) -> Result<(RenderScene, Vec<FrameView>), Box<dyn Error>> {
        let (folder, path) = import::source_around(&self.subject)?;
        let (source, imports, path): (Arc<dyn Source>, _, _) = match self.within_project() {
            Some((root, imports, path)) => (Arc::new(root), imports, path.into()),
            None => (Arc::new(folder), ImportTable::new(), path),
        };
        let (source, path): (Arc<dyn Source>, _) = match ridgeline_import::model::convert(&*source, &path)? {
            Some(Converted { path, files, warnings }) => {
                warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
                (Arc::new(Overlay { files, source }), path)
            }
            None => (source, path),
        };
        let assets = Assets::new(source, imports);
        let model = assets.model(&path)?;
        model.warnings.iter().for_each(|warning| eprintln!("warning: {path}: {warning}"));
        let poses = match &self.clip {
            None => vec![Pose::default(); self.seconds.len()],
            Some(name) => {
                let names = model.clips.iter().map(|clip| clip.name.as_str()).collect::<Vec<_>>().join(", ");
                let missing = || format!("{path}: it has no clip \"{name}\"; its clips are: {names}");
                let clip = model.clip_named(name).ok_or_else(missing)?;
                self.seconds.iter().map(|&seconds| Pose::at(clip, seconds)).collect()
            }
        };
        let angles =
            self.turn.iter().map(|turn| OrbitAngle { yaw: OrbitAngle::default().yaw + turn, ..OrbitAngle::default() });
        let views = angles.flat_map(|angle| poses.iter().zip(&self.seconds).map(move |moment| (moment, angle)));
        let views =
            views.map(|((&pose, &seconds), angle)| FrameView { seconds, ..model_preview::view(&model, pose, angle) });
        Ok((model_preview::scene(&assets), views.collect()))
    }

    /// A model that is part of a project is drawn with that project's import settings.
    fn within_project(&self) -> Option<(FolderSource, ImportTable, String)> {
        let file = self.subject.canonicalize().ok()?;
        let root = file.ancestors().find(|folder| folder.join(GAME_FILE).is_file())?;
        let parts: Option<Vec<&str>> = file.strip_prefix(root).ok()?.iter().map(|part| part.to_str()).collect();
        Some((FolderSource::new(root), Project::read(&FolderSource::new(root)).ok()?.imports, parts?.join("/")))
    }
}
