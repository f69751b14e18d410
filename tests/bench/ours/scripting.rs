//! Scripted objects, against DetourCrowd's agents.

use std::sync::Arc;

use ridgeline_formats::{
    assets::Assets,
    io::source::Files,
    project::{
        Id,
        object::{Object, ObjectKind},
        script::AttachedScript,
    },
};
use ridgeline_sim::{Command, Setup, State, World};
use ridgeline_tests::programs::open_project;

use crate::{
    fixture::{Fixture, number},
    measurement::{Measurement, median, milliseconds, require_equal},
    pathfinding::crowd_of_1000,
};

const FILE: &str = "mine.rhai";
/// On every tick it reads two positions, changes its state and takes a branch.
const SOURCE: &str = r#"
const range = 3.0;
let clock = 0.0;

fn on_tick(seconds) {
    clock += seconds;
    if position(me).distance(position(player)) < range {
        damage(player, seconds);
    } else if clock >= 4.5 {
        clock = 0.0;
        add_variable("beeps", 1);
    }
}"#;
const OBJECTS: usize = 1000;
const TICKS: usize = 600;

pub(crate) fn tick(fixture: &Fixture) -> Vec<Measurement> {
    let (peer, session) = (fixture.peer("nav", &[]), open_project(&fixture.project));
    let mut level = session.document.level().clone();
    level.objects.retain(|_, object| !matches!(object.kind, ObjectKind::Enemy(_)));
    let mut world = World::new(&level, session.world().definitions(), session.assets());
    let assets = Assets::new(Arc::new(Files::from([(FILE.into(), SOURCE.into())])), Default::default());
    let scripts = vec![AttachedScript { file: FILE.into(), ..AttachedScript::default() }];
    for (query, id) in fixture.scene.paths.iter().take(OBJECTS).zip(level.last_id().0 + 1..) {
        let mine =
            Object { scripts: scripts.clone(), ..Object::new(ObjectKind::Prop(Default::default()), query.start) };
        world.set_object(Id(id), Some(&mine), &assets);
    }
    let (mut state, mut events) = (State::new(&world, Setup::default()), Vec::new());
    let ticks: Vec<f64> =
        (0..TICKS).map(|_| milliseconds(|| state.step(&world, &Command::default(), &mut events))).collect();
    require_equal("the beeps of each object", f64::from(state.variable("beeps")) / OBJECTS as f64, 2.0, 0.005);
    let peer = number(&crowd_of_1000(&peer)["median_ms"]);
    vec![Measurement { name: "script_tick", ours: median(ticks), peer, unit: "ms" }]
}
