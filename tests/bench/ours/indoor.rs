//! A frame in a Quake map against one in the demo's village, or in the same map with few of its lights. Each is drawn
//! along the way from the start to the exit.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use eframe::{
    App, Frame, NativeOptions,
    egui::{Ui, ViewportCommand},
};
use glam::Vec3;
use ridgeline_editor_core::{Session, document::Document};
use ridgeline_formats::{
    io::store::RealDisk,
    project::object::{Object, ObjectKind},
};
use ridgeline_runtime::{
    play,
    render::{Camera, FrameView, RenderScene},
    window,
};
use ridgeline_sim::{
    angles::yaw_of,
    walkable::{NavAgent, NavGrid, PropStates},
};
use ridgeline_test_support::find_corpus;

use crate::{
    fixture::{self, Fixture, json_from, number, under_xvfb},
    measurement::{Measurement, median},
};

pub(crate) const FLAG: &str = "--walk";
pub(crate) const LIGHTS_FLAG: &str = "--walk-with-lights";
pub(crate) const LEVEL: &str = "lq_e1m1";
const FEW_LIGHTS: usize = 10;
const MAP: &str = "maps/librequake/lq1/maps/src/e1/lq_e1m1.map";
const FRAMES: usize = 100;
/// Frames of one level before the other has its turn, so that a busy machine slows both alike.
const TURN: usize = 10;
/// Frames that are not timed. They are spread along both routes.
const WARM_UP: usize = 40;
/// The least metres that count as a walk through a level.
const SHORTEST_ROUTE: f32 = 80.0;

/// The project into which the map has been imported. None without the corpus.
pub(crate) fn map_project(fixture: &Fixture) -> Option<PathBuf> {
    let (corpus, home, project) = (find_corpus()?, &fixture.home, fixture.home.path("indoor"));
    if !project.exists() {
        home.succeed(&["new", "indoor"]);
        home.succeed(&["import", "indoor", corpus.join(MAP).to_str().unwrap()]);
    }
    Some(project)
}

pub(crate) fn lights(fixture: &Fixture) -> Vec<Measurement> {
    let Some(project) = map_project(fixture) else { return Vec::new() };
    let times = json_from(under_xvfb().arg(LIGHTS_FLAG).arg(project).arg(&fixture.cache_dir));
    vec![Measurement { name: "frame_lights", ours: number(&times[0]), peer: number(&times[1]), unit: "ms" }]
}

pub(crate) fn frame(fixture: &Fixture) -> Vec<Measurement> {
    let Some(project) = map_project(fixture) else { return Vec::new() };
    let times = json_from(under_xvfb().arg(FLAG).arg(project).arg(fixture.demo()).arg(&fixture.cache_dir));
    vec![Measurement { name: "frame_indoor", ours: number(&times[0]), peer: number(&times[1]), unit: "ms" }]
}

struct Walk {
    name: &'static str,
    scene: RenderScene,
    views: Vec<FrameView>,
}

impl Walk {
    fn new(session: &Session, name: &'static str) -> Self {
        let (first, route) = (play::first_view(session.world()), route(session));
        let eye = Vec3::Y * (first.camera.position.y - route[0].y);
        let view = |frame: usize| {
            let at = frame * (route.len() - 1) / FRAMES;
            let ahead = route[at..].iter().find(|point| point.distance(route[at]) > 3.0).or(route.last()).unwrap();
            let camera = Camera { position: route[at] + eye, yaw: yaw_of(*ahead - route[at]), ..first.camera };
            FrameView { camera, seconds: frame as f32 / 60.0, ..first.clone() }
        };
        let scene = fixture::lit_scene(session);
        Self { name, scene, views: (0..FRAMES).map(view).collect() }
    }
}

pub(crate) fn open(project: &Path, level: &str) -> Session {
    Session::new(Document::open(project, Some(level), &RealDisk).unwrap())
}

fn lamp_count(session: &Session) -> usize {
    session.document.level().objects.values().filter_map(Object::lamp).count()
}

/// Those that stay are spread evenly through the level's list. A prop that loses its light is still drawn.
fn keep_few_lights(session: &mut Session) {
    let lamps = session.document.level().objects.iter().filter(|(_, object)| object.lamp().is_some());
    let lamps = Vec::from_iter(lamps.map(|(&id, object)| (id, object.clone())));
    let kept = Vec::from_iter((0..FEW_LIGHTS).map(|nth| lamps[nth * lamps.len() / FEW_LIGHTS].0));
    session.document.step("Remove lights", |edit| {
        for (id, object) in lamps.into_iter().filter(|(id, _)| !kept.contains(id)) {
            edit.set_object(id, Some(Object { light: None, ..object }).filter(|object| object.lamp().is_none()));
        }
    });
    session.refresh();
    assert_eq!(lamp_count(session), FEW_LIGHTS);
}

/// The player's shortest way to the exit with every door open, as points about 10 cm apart.
fn route(session: &Session) -> Vec<Vec3> {
    let objects = &session.document.level().objects;
    let place_of = |kind| objects.values().find(|object| object.kind == kind).unwrap().position;
    let (grid, exit) = (NavGrid::new(session.world().clone(), NavAgent::PLAYER), place_of(ObjectKind::Exit));
    let reach = grid.flood_fill(&[grid.nearest(place_of(ObjectKind::Start)).unwrap()], &|_| PropStates::ANY, &|| true);
    let goal = reach.nodes().iter().min_by_key(|&&node| grid.node(node).feet.distance(exit).to_bits()).unwrap();
    let mut points = Vec::new();
    for (from, link) in reach.path_to(&grid, *goal) {
        let [from, to] = [from, link.to].map(|node| grid.node(node).feet);
        let steps = (from.distance(to) * 10.0).ceil();
        points.extend((0..steps as usize).map(|step| from.lerp(to, step as f32 / steps)));
    }
    let (length, left) = (points.len() as f32 / 10.0, grid.node(*goal).feet.distance(exit));
    eprintln!("A route of {length:.0} m ends {left:.0} m from the exit of {}", session.document.level_name());
    assert!(length > SHORTEST_ROUTE, "unequal work: that is too short");
    points
}

struct Walks<'a> {
    walks: Vec<Walk>,
    screenshots: &'a Path,
    frame_starts: Vec<Instant>,
}

pub(crate) fn walk(indoor: &Path, demo: &Path, screenshots: &Path) {
    let walks = [(indoor, LEVEL), (demo, "millbrook")].map(|(project, level)| Walk::new(&open(project, level), level));
    time_walks(walks.into(), screenshots);
}

pub(crate) fn walk_with_lights(indoor: &Path, screenshots: &Path) {
    let mut session = open(indoor, LEVEL);
    eprintln!("{LEVEL} has {} lights", lamp_count(&session));
    let all = Walk::new(&session, "all-lights");
    keep_few_lights(&mut session);
    time_walks(vec![all, Walk::new(&session, "few-lights")], screenshots);
}

/// Prints the two median frame times, and saves some of the views.
fn time_walks(walks: Vec<Walk>, screenshots: &Path) {
    let app = Walks { walks, screenshots, frame_starts: Vec::new() };
    let options = NativeOptions { vsync: false, ..window::options("Walk", [1280.0, 720.0]) };
    eframe::run_native("Walk", options, Box::new(|_| Ok(Box::new(app)))).unwrap();
}

impl App for Walks<'_> {
    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let count = self.frame_starts.len();
        self.frame_starts.push(Instant::now());
        if count < WARM_UP + FRAMES * 2 {
            let (side, view) = match count.checked_sub(WARM_UP) {
                Some(timed) => (timed / TURN % 2, timed / TURN / 2 * TURN + timed % TURN),
                None => (count % 2, count * FRAMES / WARM_UP),
            };
            self.walks[side].scene.paint(ui, ui.max_rect(), self.walks[side].views[view].clone());
        } else if count == WARM_UP + FRAMES * 2 {
            let lengths = self.frame_starts[WARM_UP..].windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3);
            let of_side = |side| lengths.clone().enumerate().filter(move |(timed, _)| timed / TURN % 2 == side);
            println!("{}", serde_json::json!([0, 1].map(|side| median(of_side(side).map(|(_, length)| length)))));
            for Walk { name, scene, views } in self.walks.drain(..) {
                for (index, view) in views.iter().step_by(FRAMES / 12).enumerate() {
                    let image = scene.capture(frame.gl().unwrap(), [640, 360], view).unwrap();
                    let file = self.screenshots.join(format!("{name}-{index:02}.png"));
                    std::fs::write(file, image.to_png().unwrap()).unwrap();
                }
            }
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
        ui.request_repaint();
    }
}
