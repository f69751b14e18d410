use std::time::Duration;

use ridgeline_formats::{
    io::{pack::Pack, store::RealDisk},
    project::Level,
};

use super::*;
use crate::{
    document::{Document, autosave::Autosave, kind_info::terrain_cut},
    fixture::crate_at,
    game::level_archive::{LevelExport, LevelImport},
    objects::Scatter,
    terrain::{self, ResizeMode, Sculpt, SculptMode},
};

/// A tunnel into a slope that rises along X, with walls that are off the terrain's grid.
fn tunnel() -> (Board, Id) {
    let mut board =
        Board::on(Terrain::shaped(65, 65, 1.0, (0.0, 32.0), |at| at.x * 0.4 + (at.y * 0.7).sin() * 0.3 + 1.0));
    storeys::go_to(&mut board.fixture.session, 6.0);
    board.in_one_step(|it| {
        assert_eq!(it.clicks(&[[9.5, 20.5], [30.0, 23.0], [30.0, 28.5], [9.5, 26.5], [9.5, 20.5]]), None)
    });
    board.fixture.session.cut_above = None;
    let id = board.newest();
    (board, id)
}

/// Outside the room the ground is where it was, as terrain or as rim, and inside it there is none.
#[track_caller]
fn assert_no_gap(board: &Board, id: Id) {
    let (plan, session, terrain) = (board.plan(), &board.fixture.session, &board.fixture.level().terrain);
    let (room, mut random, mut cut) = (plan.room(id).unwrap(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let at = room.bounds[0] - 2.0 + vec2(random.f32(), random.f32()) * (room.bounds[1] - room.bounds[0] + 4.0);
        let (ground, wall) = (terrain.height_at(at.x, at.y), room.nearest_wall(at).distance_to(at));
        let hit = session.raycast(vec3(at.x, ground + 0.02, at.y), Vec3::NEG_Y, |other| other == id);
        let is_there = hit.is_some_and(|hit| hit.distance < 0.04);
        if wall > 0.02 && (!room.contains(at) || ground > room.ceiling + 0.3) {
            assert!(is_there, "a gap at {at}");
        } else if wall > 0.02 && (room.floor..room.ceiling).contains(&ground) {
            assert!(!is_there, "ground in the room at {at}");
            cut += 1;
        }
    }
    assert!(cut > 100);
}

#[test]
fn a_tunnel_keeps_its_hole_as_it_or_the_ground_changes() {
    let (mut board, id) = tunnel();
    assert_no_gap(&board, id);
    board.in_one_step(|it| it.shift_by(id, vec3(1.5, 0.0, 20.0)));
    assert_no_gap(&board, id);
    assert!(!board.fixture.level().terrain.is_hole_at(16.0, 24.0));
    board.in_one_step(|it| it.fixture.drag(&mut Sculpt::new(SculptMode::Lower), false, &[[24.0, 45.0]; 6]));
    assert_no_gap(&board, id);
    board.in_one_step(|it| {
        let resized = terrain::resize(&it.fixture.level().terrain, [33, 33], 2.0, ResizeMode::Stretch, &|_| true);
        resized.unwrap().apply(&mut it.fixture.session.document);
    });
    assert_no_gap(&board, id);

    board.select(id);
    board.in_one_step(|it| copy_paste::duplicate(&mut it.fixture.session, Snap::default()));
    copy_paste::delete(&mut board.fixture.session);
    board.fixture.refresh();
    assert_no_gap(&board, id);
    board.select(id);
    board.in_one_step(|it| _ = copy_paste::delete(&mut it.fixture.session));
    assert!(board.fixture.level().terrain.holes.is_empty() && board.fixture.level().objects.len() == 1);
}

#[test]
fn a_hole_that_the_designer_cut_outlasts_the_room_over_it() {
    let mut terrain = Terrain::default();
    terrain.cut_hole(vec2(12.0, 12.0), vec2(14.0, 14.0));
    let (holes, mut board) = (terrain.holes.clone(), Board::on(terrain));
    let id = board.room([10.0, 10.0], [16.0, 16.0]);
    assert!(
        board.fixture.level().terrain.is_hole_at(15.5, 10.5) && terrain_cut(board.get(id)).unwrap().rim == Id::NONE
    );
    board.in_one_step(|it| properties::set_cuts_terrain(&mut it.fixture.session, false));
    assert_eq!(board.fixture.level().terrain.holes, holes);
}

#[test]
fn the_terrain_is_removed_and_added_and_a_level_without_it_is_edited_and_saved() {
    let (mut board, id) = tunnel();
    board.in_one_step(|it| terrain::remove(&mut it.fixture.session.document));
    assert_eq!(terrain_cut(board.get(id)), Some(&Default::default()));
    board.shift_by(id, vec3(-40.0, -6.0, -40.0));
    let mut scatter = Scatter::default();
    (scatter.mix, scatter.density) = (vec![crate_at(Vec3::ZERO)], 8.0);
    storeys::go_to(&mut board.fixture.session, 0.0);
    board.in_one_step(|it| it.fixture.drag(&mut scatter, false, &[[-20.0, -15.0]]));
    let (&scattered, object) = board.fixture.level().objects.last_key_value().unwrap();
    assert!(
        object.position.y.abs() < 0.01 && board.plan().rooms[0].contains(vec2(object.position.x, object.position.z))
    );
    // It is not dropped onto ground that isn't there.
    board.fixture.session.document.step("Loosen", |edit| edit.change_object(scattered, |it| it.fixed = false));
    board.shift_by(scattered, Vec3::Z * -30.0);
    assert!(board.get(scattered).position.y.abs() < 0.01);
    board.fixture.save();
    assert!(board.fixture.reopen().level() == board.fixture.level());

    board.in_one_step(|it| _ = terrain::add(&mut it.fixture.session, Default::default));
    assert!(board.get(id).position.x > 64.0 && board.get(scattered).position.y.abs() < 0.01);
    assert!(board.fixture.level().terrain.is_hole_at(board.get(id).position.x, board.get(id).position.z));
}

#[test]
fn a_level_with_no_terrain_is_autosaved_added_and_passed_on_in_an_archive() {
    let (mut board, _) = Board::with_door();
    let (folder, file) = (board.fixture.path("recovery"), board.fixture.path("rooms.ridgelevel"));
    let document = &mut board.fixture.session.document;
    let mut autosave = Autosave::new(&folder, Duration::from_secs(60));
    autosave.write_now(document).unwrap();
    let mut written = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let copy = Pack::open(&written.find(|path| path.extension().is_some_and(|it| it == "recovery")).unwrap()).unwrap();
    assert!(Document::from_recovery_snapshot(&copy, &RealDisk).unwrap().level() == document.level());

    let added = add_level(document, ridgeline_assets::blank).unwrap();
    LevelExport::new(document, &added).write(&file, &RealDisk, &|_| true).unwrap();
    let other = &mut Fixture::new();
    let other = &mut other.session.document;
    let name = LevelImport::read(&file, &*other.source(), other.project(), &|_| true).unwrap().add_to(other).unwrap();
    let level = Level::read(&*other.source(), &name).unwrap();
    let floor = &level.objects.values().find_map(Object::as_room).unwrap().style.floor.picture;
    assert!(level.terrain.is_absent && other.source().read(floor).is_ok());
}
