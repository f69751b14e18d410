//! What every benchmark starts from: the peers, their scene, and that scene as a project.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use ridgeline_editor_core::{Session, project};
use ridgeline_formats::io::store::RealDisk;
use ridgeline_runtime::render::RenderScene;
use ridgeline_tests::programs::TestHome;
use serde_json::Value;

use crate::scene::PeerScene;

/// Sides of 1,632 m against 512 m give 10.2 times the area and objects.
pub(crate) const TENFOLD: f32 = 3.1875;

pub(crate) struct Fixture {
    pub home: TestHome,
    /// Outlasts the run: scenes take a while to make, and the screenshots are there to be looked at.
    pub cache_dir: PathBuf,
    pub scene: PeerScene,
    pub project: PathBuf,
    game: OnceCell<PathBuf>,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let (home, cache_dir) = (TestHome::new(), std::env::temp_dir().join("ridgeline-bench"));
        let (scene, project) = (create_project(&home, &cache_dir, "Scene", 1.0), home.path("Scene"));
        Self { home, cache_dir, scene, project, game: OnceCell::new() }
    }

    /// The project of the same scene, with each side `scale` times as long.
    pub(crate) fn scaled_project(&self, scale: f32) -> PathBuf {
        let name = format!("Scene {scale}");
        if !self.home.path(&name).exists() {
            create_project(&self.home, &self.cache_dir, &name, scale);
        }
        self.home.path(&name)
    }

    pub(crate) fn demo(&self) -> PathBuf {
        if !self.home.path("demo").exists() {
            self.home.succeed(&["new", "demo", "--template", "demo"]);
        }
        self.home.path("demo")
    }

    /// The executable of the exported project.
    pub(crate) fn game(&self) -> &Path {
        self.game.get_or_init(|| {
            self.home.succeed(&["export", "Scene", "--out", "game"]);
            self.home.path("game/Scene")
        })
    }

    pub(crate) fn peer(&self, name: &str, arguments: &[&str]) -> Value {
        json_from(Command::new(peers().join(name)).args(arguments).env("SCENE", &self.scene.folder))
    }
}

pub(crate) fn render_scene(session: &Session) -> RenderScene {
    let scene = RenderScene::default();
    scene.set_level(session.document.level(), &session.document.project().definitions, session.assets());
    scene
}

/// With its finished light, as a game draws it.
pub(crate) fn lit_scene(session: &Session) -> RenderScene {
    let (scene, document) = (render_scene(session), &session.document);
    let mut baker =
        ridgeline_bake::Baker::for_level(document.level(), &document.project().definitions, session.assets());
    baker.finish_cached(&mut |_| true);
    scene.update_light(baker.light().updates());
    scene
}

/// This program again, on a screen like the peer's.
pub(crate) fn under_xvfb() -> Command {
    let mut command = Command::new("xvfb-run");
    command.args(["-a", "-s", "-screen 0 1280x720x24"]).arg(std::env::current_exe().unwrap());
    command
}

pub(crate) fn json_from(command: &mut Command) -> Value {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    serde_json::from_slice(&output.stdout).unwrap()
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().expect("a figure is missing from a report")
}

fn peers() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("bench/peers")
}

fn create_project(home: &TestHome, cache_dir: &Path, name: &str, scale: f32) -> PeerScene {
    let (script, folder) = (peers().join("scene.py"), cache_dir.join(format!("scene-{scale}")));
    let changed = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
    if changed(&folder.join("scene.json")) < changed(&script) {
        json_from(Command::new("python3").arg(script).arg(&folder).arg(format!("--scale={scale}")));
    }
    let scene = PeerScene::read(&folder);
    project::create(&home.path(name), scene.to_project(), &RealDisk).unwrap();
    scene
}
