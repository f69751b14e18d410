//! A small project on disk, for tests.

use std::path::PathBuf;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    import_settings::ImportSettings,
    io::{
        source::{Files, Source},
        store::RealDisk,
    },
    player::replay::Replay,
    project::{
        Definitions, Id, Level, Project, Terrain,
        object::{Object, ObjectKind, Prop},
    },
};
use ridgeline_sim::{Command, record};

use crate::{
    Session,
    checks::LiveChecks,
    document::Document,
    project,
    tools::{Phase, Pointer, Tool, picking::Ray},
};

/// A cube of two metres.
pub(crate) const CRATE: &str = "assets/crate.obj";
const CUBE: &str = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv -1 2 -1\nv 1 2 -1\nv 1 2 1\nv -1 2 1
f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

pub(crate) struct Fixture {
    pub session: Session,
    /// If set, they are told of each change that the fixture makes.
    pub checks: Option<LiveChecks>,
    folder: tempfile::TempDir,
}

impl Fixture {
    /// Flat ground, 64 metres square, with a start in one corner.
    pub(crate) fn new() -> Self {
        // New ids are random, and characters take turns by theirs.
        fastrand::seed(1);
        let mut project = Project::default();
        project.game.levels = vec!["test".into()];
        let (author, licence) = ("Box works".into(), "CC0".into());
        project
            .imports
            .insert(CRATE.into(), ImportSettings { scale: Some(1.0), author, licence, ..Default::default() });
        let mut level = Level::default();
        level.objects.insert(Id(1), Object::new(ObjectKind::Start, Vec3::new(60.0, 0.0, 60.0)));
        let mut files = project.to_files().unwrap();
        files.extend(level.to_files("test").unwrap());
        files.insert(CRATE.into(), CUBE.into());
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("Test Game");
        project::create(&root, files, &RealDisk).unwrap();
        Self { session: Session::new(Document::open(&root, None, &RealDisk).unwrap()), checks: None, folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn level(&self) -> &Level {
        self.session.document.level()
    }

    pub(crate) fn reopen(&self) -> Document {
        Document::open(self.session.document.root(), None, &RealDisk).unwrap()
    }

    pub(crate) fn save(&mut self) {
        self.session.document.save(&RealDisk).unwrap();
    }

    pub(crate) fn define(&mut self, change: impl FnOnce(&mut Definitions)) {
        self.session.document.step("Define", |edit| edit.change_definitions(change));
    }

    pub(crate) fn set_terrain(&mut self, terrain: Terrain) {
        self.session.document.step("Ground", |edit| edit.set_terrain(terrain));
        self.session.refresh();
    }

    pub(crate) fn add(&mut self, object: Object) -> Id {
        let id = self.session.document.step("Add", |edit| edit.add_object(object));
        self.session.refresh();
        id
    }

    pub(crate) fn add_crate(&mut self, x: f32, z: f32) -> Id {
        self.add(crate_at(Vec3::new(x, 0.0, z)))
    }

    /// Drags through points on the map, seen from straight above, a tenth of a second apart.
    pub(crate) fn drag(&mut self, tool: &mut dyn Tool, invert: bool, points: &[[f32; 2]]) {
        let phases = [Phase::Press].into_iter().chain(points.iter().map(|_| Phase::Drag)).chain([Phase::Release]);
        for (phase, &point) in phases.zip(points.first().into_iter().chain(points).chain(points.last())) {
            tool.pointer(&mut self.session, phase, &Pointer { invert, ..pointing_at(point) });
            self.refresh();
        }
    }

    pub(crate) fn refresh(&mut self) {
        let refresh = self.session.refresh();
        if let Some(checks) = &self.checks {
            checks.apply_changes(&self.session, &refresh);
        }
    }

    /// Puts an exit north of the start, and returns a run that reaches it.
    pub(crate) fn make_winnable(&mut self) -> Replay {
        self.add(cube(ObjectKind::Exit, Vec3::new(60.0, 0.0, 45.0), 3.0));
        self.walk_north()
    }

    pub(crate) fn walk_north(&self) -> Replay {
        record("test", self.session.world(), Default::default(), [Command::default().moving(1.0, 0.0); 400])
    }
}

/// Every file in `folder`, at any depth.
pub(crate) fn files_in(source: &dyn Source, folder: &str) -> Files {
    let mut files = Files::new();
    for entry in source.list(folder) {
        let path = AssetPath::join(folder, &entry.name);
        if entry.is_folder {
            files.extend(files_in(source, &path));
        } else {
            files.insert(path.to_string(), source.read(&path).unwrap());
        }
    }
    files
}

pub(crate) fn cube(kind: ObjectKind, position: Vec3, side: f32) -> Object {
    Object { scale: Vec3::splat(side), ..Object::new(kind, position) }
}

pub(crate) fn crate_at(position: Vec3) -> Object {
    Object::new(ObjectKind::Prop(Prop { model: CRATE.into(), ..Prop::default() }), position)
}

pub(crate) fn pointing_at([x, z]: [f32; 2]) -> Pointer {
    let origin = Vec3::new(32.0, 9000.0, 32.0);
    let ray = Ray { origin, direction: (Vec3::new(x, 0.0, z) - origin).normalize() };
    Pointer { ray, invert: false, smooth: false, seconds: 0.1 }
}
