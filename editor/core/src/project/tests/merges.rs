//! Two people edit clones of one project, and real git merges their work with no settings of its own.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    io::store::RealDisk,
    project::{
        Id, Level, Terrain, TerrainLayer,
        object::{Object, ObjectKind},
        story::{Action, Trigger},
        waypoint::{Waypoint, WaypointLink},
    },
};

use super::versions::{copy_of, released};
use crate::{
    Session,
    checks::{Check, Fix, check_project},
    document::{Document, LevelSettings, Transaction},
    fixture::{Fixture, crate_at},
    objects::copy_paste,
    playtest::play_history::{PlayHistory, designer_wins},
};

fn git(folder: &Path, arguments: &[&str]) -> bool {
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_CONFIG_GLOBAL", folder.join("none")).env("GIT_CONFIG_NOSYSTEM", "1");
    let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "pull.rebase=false"];
    git.args(identity).args(arguments).output().expect("git is installed").status.success()
}

fn commit(clone: &Path) {
    assert!(git(clone, &["add", "--all"]) && git(clone, &["commit", "--allow-empty", "-m", "Edit"]));
}

struct Team {
    clones: [PathBuf; 2],
    _folder: tempfile::TempDir,
}

impl Team {
    fn of(project: &Path) -> Self {
        assert!(git(project, &["init", "-b", "main"]));
        commit(project);
        let folder = tempfile::tempdir().unwrap();
        let clones = ["first", "second"].map(|name| folder.path().join(name));
        for clone in &clones {
            assert!(git(project, &["clone", ".", clone.to_str().unwrap()]));
        }
        Self { clones, _folder: folder }
    }

    fn open(&self, who: usize) -> Document {
        Document::open(&self.clones[who], None, &RealDisk).unwrap()
    }

    /// Opens the editor, edits, saves and commits.
    fn edit(&self, who: usize, change: impl FnOnce(&mut Transaction)) -> Level {
        let mut document = self.open(who);
        document.step("Edit", change);
        document.save(&RealDisk).unwrap();
        commit(&self.clones[who]);
        document.level().clone()
    }

    /// Leaves both clones with the result.
    fn merge(&self) {
        assert!(git(&self.clones[0], &["pull", "--no-edit", "../second", "main"]), "git found a conflict");
        assert!(git(&self.clones[1], &["pull", "--ff-only", "../first", "main"]));
    }
}

fn busy_level() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.session.document.step("Fill", |edit| {
        let mut terrain = Terrain::shaped(65, 65, 1.0, (-64.0, 256.0), |point| (point.x * 0.3).sin() + point.y * 0.1);
        terrain.layers = vec![TerrainLayer::default(); 3];
        edit.set_terrain(terrain);
        for number in 0..12 {
            edit.add_object(crate_at(Vec3::X * number as f32));
        }
    });
    fixture.session.document.save(&RealDisk).unwrap();
    fixture
}

/// Each person has every other item and every other square of ground, so all their edits are next to the other's.
fn edit_randomly(edit: &mut Transaction, who: usize, shared: &Level, may_delete: bool, random: &mut fastrand::Rng) {
    let own = |ids: Vec<&Id>| Vec::from_iter(ids.into_iter().copied().skip(who).step_by(2));
    for id in own(shared.objects.keys().collect()) {
        match random.u8(..5) {
            0 if may_delete => edit.set_object(id, None),
            1 | 2 => edit.set_position(id, Vec3::splat(random.u8(..60).into())),
            _ => {}
        }
    }
    for id in own(shared.waypoints.keys().collect()).into_iter().filter(|_| random.bool()) {
        edit.set_position(id, Vec3::Y * f32::from(id.0 as u8) + Vec3::X * who as f32);
    }
    for id in own(shared.triggers.keys().collect()) {
        let Some(mut trigger) = edit.level().triggers.get(&id).cloned() else { continue };
        trigger.actions.insert(0, Action::Wait(1.0));
        match random.u8(..4) {
            0 if may_delete => edit.set_trigger(id, None),
            1 => edit.set_trigger(id, Some(trigger)),
            _ => {}
        }
    }
    for _ in 0..random.u8(..3) {
        edit.add_object(Object::new(ObjectKind::Zone, Vec3::ONE));
    }
    if random.bool() {
        let [from, to] = [(); 2].map(|()| edit.add_waypoint(Waypoint::default()));
        edit.add_link(WaypointLink { from, to, one_way: false, jump: false });
    }
    if random.bool() {
        edit.add_trigger(Trigger { actions: vec![Action::Checkpoint].into(), ..Trigger::default() });
    }

    let (mut settings, mut terrain) = (LevelSettings::of(edit.level()), edit.level().terrain.clone());
    *[&mut settings.environment.sun_yaw, &mut settings.environment.sun_elevation][who] = random.u8(..90).into();
    edit.set_settings(settings);
    for _ in 0..12 {
        let row = random.usize(..8);
        let (x, z) = ((random.usize(..4) * 2 + (row + who) % 2) * 8 + random.usize(..8), row * 8 + random.usize(..8));
        match random.u8(..3) {
            0 => terrain.heights.set(x, z, random.u16(1..)),
            1 => terrain.layers[1].paint.set(x, z, random.u8(1..)),
            _ => terrain.holes.set(x, z, u8::MAX),
        }
    }
    edit.set_terrain(terrain);
}

/// What a merge that loses nothing gives.
fn combined(base: &Level, [first, second]: [&Level; 2]) -> Level {
    fn pick<'a, T: PartialEq>(base: &T, first: &'a T, second: &'a T) -> &'a T {
        if first == base { second } else { first }
    }
    fn items<T: Clone + PartialEq>([base, first, second]: [&BTreeMap<Id, T>; 3]) -> BTreeMap<Id, T> {
        let merged = |id: &Id| Some((*id, (*pick(&base.get(id), &first.get(id), &second.get(id)))?.clone()));
        first.keys().chain(second.keys()).filter_map(merged).collect()
    }
    let all = [base, first, second];
    let mut level = Level {
        objects: items(all.map(|level| &level.objects)),
        waypoints: items(all.map(|level| &level.waypoints)),
        links: items(all.map(|level| &level.links)),
        triggers: items(all.map(|level| &level.triggers)),
        ..first.clone()
    };
    level.environment.sun_elevation = second.environment.sun_elevation;
    for [x, z] in base.terrain.heights.region().points() {
        let sample = |it: &Terrain| (it.heights.get(x, z), it.layers[1].paint.get(x, z), it.holes.get(x, z));
        let [base, first, second] = all.map(|level| sample(&level.terrain));
        let (height, paint, hole) = *pick(&base, &first, &second);
        level.terrain.heights.set(x, z, height);
        level.terrain.layers[1].paint.set(x, z, paint);
        level.terrain.holes.set(x, z, hole);
    }
    level
}

fn work_and_merge(team: &Team, may_delete: bool, random: &mut fastrand::Rng) {
    let base = team.open(0).level().clone();
    let [first, second] = [0, 1].map(|who| {
        let saves =
            (0..random.u8(1..3)).map(|_| team.edit(who, |it| edit_randomly(it, who, &base, may_delete, random)));
        Vec::from_iter(saves).pop().unwrap()
    });
    team.merge();
    let (merged, wanted) = (team.open(0).level().clone(), combined(&base, [&first, &second]));
    assert!(merged.terrain == wanted.terrain, "{:?}", merged.terrain.conflicts);
    assert_eq!(Level { terrain: Terrain::default(), ..merged }, Level { terrain: Terrain::default(), ..wanted });
}

#[test]
fn separate_edits_merge_whole_round_after_round() {
    for seed in 0..6 {
        let (team, mut random) = (Team::of(busy_level().session.document.root()), fastrand::Rng::with_seed(seed));
        fastrand::seed(seed + 100);
        for _ in 0..5 {
            work_and_merge(&team, true, &mut random);
        }
    }
}

#[test]
fn two_clones_of_a_version_1_project_that_are_upgraded_separately_merge_too() {
    for seed in 0..6 {
        fastrand::seed(seed);
        let (team, mut random) =
            (Team::of(copy_of(&released("version_1_fight")).path()), fastrand::Rng::with_seed(seed));
        work_and_merge(&team, false, &mut random);
        // One of them saves the result, which clears away the spare copies.
        team.edit(0, |_| {});
        team.merge();
        work_and_merge(&team, true, &mut random);
    }
}

#[test]
fn layers_that_both_add_keep_their_own_paint() {
    let team = Team::of(busy_level().session.document.root());
    let added = [0, 1].map(|who| {
        let level = team.edit(who, |edit| {
            let mut terrain = edit.level().terrain.clone();
            terrain.layers.push(TerrainLayer { size: 10.0 + who as f32, ..TerrainLayer::default() });
            terrain.paint(3, |point| 5.0 - point.distance(Vec2::splat(10.0 + 40.0 * who as f32)));
            edit.set_terrain(terrain);
        });
        level.terrain.layers[3].clone()
    });
    team.merge();
    assert!(team.open(0).level().terrain.layers[3..] == added);
}

#[test]
fn an_object_and_a_waypoint_that_were_given_one_id_are_told_apart() {
    let team = Team::of(busy_level().session.document.root());
    team.edit(0, |edit| edit.set_object(Id(250), Some(crate_at(Vec3::ONE))));
    team.edit(1, |edit| {
        edit.set_waypoint(Id(250), Some(Waypoint { position: Vec3::X, ..Waypoint::default() }));
        edit.set_waypoint(Id(251), Some(Waypoint::default()));
        edit.set_link(Id(252), Some(WaypointLink { from: Id(250), to: Id(251), one_way: false, jump: false }));
    });
    team.merge();

    let mut session = Session::new(team.open(0));
    session.selection.insert(Id(250));
    copy_paste::delete(&mut session);
    session.document.save(&RealDisk).unwrap();
    let level = team.open(0).level().clone();
    assert!(!level.objects.contains_key(&Id(250)) && level.waypoints.len() == 2);
    assert_eq!(level.waypoints[&level.links[&Id(252)].from].position, Vec3::X);
}

#[test]
fn an_object_that_both_change_is_named_with_both_versions_kept() {
    let team = Team::of(busy_level().session.document.root());
    for who in [0, 1] {
        team.edit(who, |edit| edit.set_position(Id(1), Vec3::splat(40.5 + who as f32)));
    }
    team.merge();
    let error = Document::open(&team.clones[0], None, &RealDisk).err().unwrap().to_string();
    assert!(error.contains("level.ron, line") && error.contains("1 is listed twice. If two people"), "{error}");
    let text = fs::read_to_string(team.clones[0].join(Level::text_file("test"))).unwrap();
    assert!(text.contains("40.5") && text.contains("41.5"));
}

#[test]
fn ground_that_both_sculpt_keeps_both_versions_until_one_is_chosen() {
    let team = Team::of(busy_level().session.document.root());
    for who in [0, 1] {
        team.edit(who, |edit| {
            let mut terrain = edit.level().terrain.clone();
            terrain.heights.set(20, 20, 100 + who as u16);
            terrain.heights.set(60 * who, 60, 7);
            edit.set_terrain(terrain);
        });
    }
    team.merge();
    let terrain = team.edit(0, |edit| _ = edit.add_object(crate_at(Vec3::ONE))).terrain;
    assert!(terrain == team.open(0).level().terrain && terrain.conflicts.len() == 1);
    let heights = |terrain: &Terrain| [(20, 20), (0, 60), (60, 60)].map(|(x, z)| terrain.heights.get(x, z));
    assert_eq!(heights(&terrain), [100, 7, 7]);

    let conflict = || {
        let findings = check_project(&team.clones[0], &RealDisk).unwrap();
        findings.into_iter().map(|finding| finding.problem).find(|problem| problem.check == Check::MergeConflict)
    };
    let mut document = team.open(0);
    Fix::apply(&mut document, &conflict().filter(|problem| problem.is_error()).unwrap().fixes);
    document.save(&RealDisk).unwrap();
    assert!(conflict().is_none() && heights(&team.open(0).level().terrain) == [101, 7, 7]);
}

#[test]
fn wins_that_both_keep_are_both_kept() {
    let mut fixture = Fixture::new();
    let win = fixture.make_winnable();
    fixture.session.document.save(&RealDisk).unwrap();
    let team = Team::of(fixture.session.document.root());
    let wins = [0, 1].map(|who| {
        let (mut history, mut win) = (PlayHistory::default(), win.clone());
        win.progress.seed = who as u64;
        history.record_win(win.clone()).unwrap();
        history.take_due_win(&Session::new(team.open(who))).unwrap()(&RealDisk).unwrap();
        commit(&team.clones[who]);
        Ok(win)
    });
    team.merge();
    assert_eq!(designer_wins(&*team.open(0).source(), "test"), wins);
}
