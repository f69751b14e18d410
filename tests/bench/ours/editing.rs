//! A dab of the brush and the move of an object or a face, in a large level against a small one.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
};

use eframe::glow;
use glam::Vec3;
use ridgeline_editor_core::{
    Session,
    brushes::FacePull,
    checks::LiveChecks,
    document::Gesture,
    objects::{Snap, transform::TransformDrag},
    project,
    terrain::{Sculpt, SculptMode},
    tools::{Phase, Pointer, Tool, face_picking::pick_face, picking::Ray},
};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceTexture},
    io::store::RealDisk,
    project::{
        Heights, Id, Level,
        object::{Object, ObjectKind},
    },
};
use ridgeline_runtime::{
    render::{Camera, FrameView, RenderQuality, RenderScene},
    window,
};
use ridgeline_tests::programs::open_project;
use serde_json::json;

use crate::{
    fixture::{self, Fixture, TENFOLD, json_from, number, under_xvfb},
    measurement::{Measurement, median, milliseconds},
};

pub(crate) const FLAG: &str = "--edit";
const STEPS: usize = 300;
/// Where the work is done, in every level.
const EDIT_POSITION: Vec3 = Vec3::new(256.0, 0.0, 256.0);

pub(crate) fn brush(fixture: &Fixture) -> Vec<Measurement> {
    let large = changed_project(fixture, &fixture.project, "4097", |level| {
        let (small, last) = (&level.terrain.heights, level.terrain.heights.width() - 1);
        let mirrored = |at: usize| last - (at % (2 * last)).abs_diff(last);
        level.terrain.heights = Heights::from_fn(4097, 4097, |x, z| small.get(mirrored(x), mirrored(z)));
    });
    compare(fixture, ["brush", "brush_of_frame"], &fixture.project, &large)
}

pub(crate) fn edit(fixture: &Fixture) -> Vec<Measurement> {
    let with_objects = |from: &Path, count: usize| {
        changed_project(fixture, from, &count.to_string(), |level| {
            let trees = level.objects.values().filter(|object| matches!(object.kind, ObjectKind::Billboard(_)));
            let (trees, first): (Vec<_>, _) = (trees.cloned().collect(), level.last_id().0 + 1);
            let more = trees.into_iter().cycle().take(count - level.objects.len().min(count));
            level.objects.extend((first..).map(Id).zip(more));
            while level.objects.len() > count {
                level.objects.pop_last();
            }
        })
    };
    let small = with_objects(&fixture.project, 5_000);
    let large = with_objects(&fixture.scaled_project(TENFOLD), 50_000);
    compare(fixture, ["edit", "edit_of_frame"], &small, &large)
}

/// Walls stand in a grid round the one that is edited, so it has the same neighbours in both levels.
pub(crate) fn face_edit(fixture: &Fixture) -> Vec<Measurement> {
    let [small, large] = [(20, 20), (80, 50)].map(|(columns, rows)| {
        changed_project(fixture, &fixture.project, &format!("{} brushes", columns * rows), |level| {
            level.objects.retain(|_, object| matches!(object.kind, ObjectKind::Start | ObjectKind::Exit));
            let first = level.last_id().0 + 1;
            for (id, index) in (first..).map(Id).zip(0..columns * rows) {
                let [x, z] = [index % columns - columns / 2, index / columns - rows / 2].map(|cell| cell as f32 * 4.0);
                let place = EDIT_POSITION + Vec3::new(x, 0.0, z);
                let foot = place.with_y(level.terrain.height_at(place.x, place.z).round());
                let wall = Aabb { min: foot - Vec3::new(2.0, 2.0, 0.5), max: foot + Vec3::new(2.0, 3.0, 0.5) };
                let brush = Brush::cuboid(wall, &FaceTexture::default()).unwrap();
                level.objects.insert(id, Object::from_brushes(&[brush]).unwrap());
            }
        })
    });
    let times = json_from(under_xvfb().args([FLAG, "face_edit"]).args([small, large]));
    vec![Measurement { name: "face_edit", ours: number(&times[1]), peer: number(&times[0]), unit: "ms" }]
}

pub(crate) fn changed_project(fixture: &Fixture, from: &Path, name: &str, change: impl FnOnce(&mut Level)) -> PathBuf {
    let folder = fixture.home.path(name);
    if !folder.exists() {
        let (mut files, mut level) = (fixture.scene.to_project(), open_project(from).document.level().clone());
        change(&mut level);
        files.extend(level.to_files("scene").unwrap());
        project::create(&folder, files, &RealDisk).unwrap();
    }
    folder
}

fn compare(fixture: &Fixture, [name, of_frame]: [&'static str; 2], small: &Path, large: &Path) -> Vec<Measurement> {
    let frame = number(&fixture.peer("frame", &[])["median_ms"]);
    let times = json_from(under_xvfb().args([FLAG, name]).args([small, large]));
    let (peer, ours) = (number(&times[0]), number(&times[1]));
    vec![Measurement { name, ours, peer, unit: "ms" }, Measurement { name: of_frame, ours, peer: frame, unit: "ms" }]
}

/// Prints the median step in each project. They take turns, so that both meet the same machine.
pub(crate) fn time_edits(kind: &str, projects: [&Path; 2]) {
    let work = |gl: &Arc<glow::Context>| {
        let mut editors = projects.map(|project| EditLoop::new(project, kind));
        let mut times = [Vec::new(), Vec::new()];
        for step in 0..STEPS {
            // An order with no period, since the driver's own periodic work would always fall on one side.
            let first = step.count_ones() as usize % 2;
            [first, 1 - first].into_iter().for_each(|side| times[side].push(editors[side].step(gl, step)));
        }
        times.map(median)
    };
    println!("{}", json!(window::with_hidden_window(work).unwrap()));
}

/// What the editor updates after an edit.
struct EditLoop {
    session: Session,
    scene: RenderScene,
    view: FrameView,
    checks: LiveChecks,
    reports: mpsc::Receiver<()>,
    work: Work,
}

enum Work {
    Sculpt(Box<Sculpt>),
    Move(Box<TransformDrag>),
    Face(FacePull),
}

impl EditLoop {
    fn new(project: &Path, kind: &str) -> Self {
        let (mut session, (announce, reports)) = (open_project(project), mpsc::channel());
        let (level, scene) = (session.document.level(), fixture::render_scene(&session));
        let ground = level.terrain.height_at(EDIT_POSITION.x, EDIT_POSITION.z);
        let position = (EDIT_POSITION + Vec3::Z * 40.0).with_y(ground + 40.0);
        let camera = Camera { position, pitch: -45.0, ..Camera::default() };
        let view = FrameView { camera, quality: RenderQuality::MEDIUM, ..FrameView::default() };
        let boxes = level.objects.iter().filter(|(_, object)| matches!(object.kind, ObjectKind::Prop(_)));
        let nearest = *boxes.min_by_key(|(_, object)| object.position.distance(EDIT_POSITION).to_bits()).unwrap().0;
        session.selection.insert(nearest);
        let work = match kind {
            "brush" => Work::Sculpt(Sculpt::new(SculptMode::ALL[0]).into()),
            "face_edit" => {
                let top = pick_face(&session, Ray { origin: EDIT_POSITION.with_y(500.0), direction: Vec3::NEG_Y });
                Work::Face(FacePull::new(&session, top.unwrap().id, false).unwrap())
            }
            _ => Work::Move(TransformDrag::new(&session, Gesture::new("Move")).unwrap().into()),
        };
        let checks = LiveChecks::start(&session, move || _ = announce.send(()));
        checks.wait_for_report();
        Self { session, scene, view, checks, reports, work }
    }

    /// Milliseconds from the pointer's move until the card has the change and the checks have reported on it.
    fn step(&mut self, gl: &Arc<glow::Context>, step: usize) -> f64 {
        let (sin, cos) = (step as f32 * 0.05).sin_cos();
        let offset = Vec3::new(cos, 0.0, sin) * 12.0;
        // Untimed, so that the cost of switching from the other level is not taken for the edit's.
        self.scene.capture(gl, [16, 9], &self.view).unwrap();
        self.reports.try_iter().for_each(drop);
        let edit = milliseconds(|| {
            match &mut self.work {
                Work::Move(grab) => grab.move_by(&mut self.session, offset, Snap { enabled: false, ..Snap::default() }),
                Work::Face(pull) => pull.pull(&mut self.session, 0.1 + (step % 20) as f32 * 0.1).unwrap(),
                Work::Sculpt(sculpt) => {
                    let ray = Ray { origin: (EDIT_POSITION + offset).with_y(500.0), direction: Vec3::NEG_Y };
                    let phase = if step == 0 { Phase::Press } else { Phase::Drag };
                    let pointer = Pointer { ray, invert: false, smooth: false, seconds: 1.0 / 60.0 };
                    sculpt.pointer(&mut self.session, phase, &pointer);
                }
            }
            let refresh = self.session.refresh();
            assert!(refresh.anything, "step {step} changed nothing");
            self.checks.apply_changes(&self.session, &refresh);
            let (document, assets) = (&self.session.document, self.session.assets());
            if refresh.heights.is_some() {
                self.scene.set_terrain(&document.level().terrain, refresh.heights, assets);
            }
            for id in &refresh.objects {
                self.scene.set_object(*id, document.level().objects.get(id), &document.project().definitions, assets);
            }
            self.reports.recv().unwrap();
        });
        // Terrain and brushes are uploaded when they are next drawn: that is what one tiny frame takes longer than the next.
        let frame = || milliseconds(|| self.scene.capture(gl, [16, 9], &self.view).unwrap());
        if matches!(self.work, Work::Move(_)) { edit } else { edit + frame() - frame() }
    }
}
