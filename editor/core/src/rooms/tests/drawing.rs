use ridgeline_formats::{io::store::RealDisk, project::object::ObjectKind};

use super::*;

#[test]
fn an_outline_at_any_angle_becomes_a_named_lit_room() {
    let mut board = Board::new();
    board
        .in_one_step(|it| assert_eq!(it.clicks(&[[-0.1, 0.1], [8.0, -2.0], [9.0, 6.0], [0.0, 4.0], [0.1, 0.0]]), None));
    let first = board.newest();
    assert_eq!((board.get(first).name.as_str(), board.area(first)), ("Hall", 51.0));
    let members = board.fixture.session.document.object_index().members("Hall");
    assert_eq!(members.iter().filter(|&&id| matches!(board.get(id).kind, ObjectKind::Light(_))).count(), 1);
    // A corner near the slanting wall lands on it, off the grid.
    board.clicks(&[[8.5, 1.0], [14.0, 1.0], [14.0, 6.0], [9.1, 6.1], [9.1, 6.1]]);
    let (second, plan) = (board.newest(), board.plan());
    assert_eq!(board.get(second).name, "Hall 2");
    let wall = [vec2(8.0, -2.0), vec2(9.0, 6.0)];
    assert_eq!(plan.room(second).unwrap().outline.iter().filter(|&&it| outline::is_on(wall, it)).count(), 2);
    assert_eq!(board.drag(DOORWAY, &[[8.7, 3.5]]), None);
    board.assert_walks(&[vec3(6.0, 0.0, 3.85), vec3(12.0, 0.0, 3.1)]);
}

#[test]
fn outlines_that_make_no_room_are_refused() {
    let mut board = Board::new();
    board.room([0.0, 0.0], [6.0, 6.0]);
    let before = board.fixture.level().clone();
    assert_eq!(board.clicks(&[[10.0, 0.0], [16.0, 6.0], [16.0, 0.0], [10.0, 6.0]]), Some(Refusal::Crosses));
    assert_eq!(
        board.clicks(&[[10.0, 0.0], [16.0, 0.0], [10.0, 6.0], [16.0, 6.0], [10.0, 0.0]]),
        Some(Refusal::Crosses)
    );
    assert_eq!(board.drag(PlanMode::Room, &[[1.0, 1.0], [4.0, 4.0]]), Some(Refusal::Taken));
    assert_eq!(board.drag(PlanMode::Room, &[[-2.0, -2.0], [8.0, 8.0]]), Some(Refusal::Surrounds));
    assert_eq!(board.drag(PlanMode::Room, &[[10.0, 0.0], [16.0, 0.0]]), Some(Refusal::TooSmall));
    assert_eq!(board.drag(PlanMode::Room, &[[10.0, 0.0], [900.0, 9.0]]), Some(Refusal::TooLarge));
    assert!(*board.fixture.level() == before);
}

#[test]
fn a_new_room_is_trimmed_to_its_neighbours_and_never_overlaps_one() {
    let mut board = Board::new();
    board.room([0.0, 0.0], [6.0, 6.0]);
    let corner = board.room([4.0, 4.0], [10.0, 10.0]);
    assert_eq!((board.area(corner), board.stored(corner).outline.len()), (32.0, 6));
    board.room([-4.0, 1.0], [9.0, 3.0]);
    assert_eq!(board.plan().rooms.len(), 4, "a passage through a room is two");

    let mut random = fastrand::Rng::with_seed(3);
    for turn in 0..40 {
        let mut point = || [0, 1].map(|_| random.f32() * 40.0 - 15.0);
        let (first, second, third) = (point(), point(), point());
        match turn % 4 {
            0 => board.clicks(&[first, second, third, first]),
            1 => board.drag(PlanMode::Round, &[first, [first[0] + 3.0, first[1]]]),
            2 => board.drag(PlanMode::Room, &[first, [first[0] + 7.0, first[1] + 5.0]]),
            _ => {
                let corner = board.plan().rooms[turn % 3].outline[0];
                board.drag(PlanMode::Adjust, &[corner.into(), (corner + Vec2::from(third) * 0.1).into()])
            }
        };
    }
    let rooms = board.plan().rooms;
    assert!(rooms.len() > 20 && rooms.iter().all(|room| outline::is_simple(&room.outline)));
    for _ in 0..5000 {
        let point = vec2(random.f32(), random.f32()) * 45.0 - 15.0;
        let is_within = |room: &&crate::plan::PlacedRoom| {
            room.contains(point) && room.nearest_wall(point).distance_to(point) > 0.02
        };
        assert!(rooms.iter().filter(is_within).count() < 2, "{point}");
    }
}

#[test]
fn a_round_room_meets_a_wall_with_a_side_that_takes_an_arch() {
    for centre in [3.0, 4.0] {
        let mut board = Board::new();
        let square = board.room([-8.0, -4.0], [0.0, 4.0]);
        assert_eq!(board.drag(PlanMode::Round, &[[centre, 0.0], [centre, 4.0]]), None);
        let round = board.newest();
        assert_eq!(board.drag(ARCH, &[[0.1, 0.3]]), None);
        assert_eq!([square, round].map(|id| board.stored(id).openings[0].width), [2.5; 2]);
        board.assert_walks(&[vec3(-3.0, 0.0, 0.5), vec3(3.0, 0.0, 0.5)]);
    }
}

#[test]
fn an_opening_is_moved_resized_changed_and_removed_on_both_sides() {
    let (mut board, rooms) = Board::with_door();
    assert_eq!(
        (rooms.map(|id| board.openings(id)), board.doors()),
        ([0, 1].map(|_| vec![vec2(0.0, -1.0)]), vec![Vec3::NEG_Z])
    );
    // It stops clear of the smaller room's corner.
    board.in_one_step(|it| _ = it.drag(DOOR, &[[0.1, -1.0], [0.1, 0.0], [0.1, 1.75]]));
    assert_eq!((board.openings(rooms[0]), board.doors()), (vec![vec2(0.0, 0.85)], vec![Vec3::Z * 0.85]));
    board.in_one_step(|it| _ = it.drag(DOOR, &[[0.1, 0.15], [0.1, -1.45]]));
    assert_eq!(rooms.map(|id| board.stored(id).openings[0].width), [3.1; 2]);
    let door = board.get(board.stored(rooms[0]).openings[0].door);
    assert!((door.brush_bounds().unwrap().size().x - 3.1).abs() < 0.01 && door.motion().unwrap().pivot.x < -1.4);
    board.in_one_step(|it| _ = it.drag(ARCH, &[[0.1, 0.0]]));
    assert!(board.doors().is_empty() && rooms.iter().all(|&id| board.stored(id).openings[0].arched));
    board.shift = true;
    board.in_one_step(|it| _ = it.drag(ARCH, &[[0.1, 0.0]]));
    assert!(rooms.iter().all(|&id| board.openings(id).is_empty()));
}

#[test]
fn a_door_swings_away_from_the_side_that_the_player_comes_from() {
    for side in [-0.1, 0.1] {
        // The start is at 60, 60.
        let mut board = Board::new();
        board.room([56.0, 56.0], [64.0, 64.0]);
        board.room([64.0, 56.0], [70.0, 64.0]);
        board.drag(DOOR, &[[64.0 + side, 60.0]]);
        let door = board.fixture.level().objects.values().find(|it| it.motion().is_some()).unwrap();
        assert!(door.transform_when_open(1.0).translation.x > 64.5);
    }
}

#[test]
fn stairs_open_the_floor_above_and_can_be_walked_up_and_off() {
    let mut board = Board::new();
    let lower = board.room([-8.0, -8.0], [8.0, 8.0]);
    board.drag(PlanMode::Spiral, &[[-4.0, 0.0]]);
    let spiral = *board.fixture.session.selection.first().unwrap();
    assert_eq!(storeys::step(&mut board.fixture.session, true, 3.5), 4.0);
    board.shift = true;
    board.drag(PlanMode::Room, &[[0.0, 0.0]]);
    let upper = board.newest();
    board.shift = false;
    storeys::step(&mut board.fixture.session, false, 3.5);
    assert_eq!(board.fixture.session.raycast_point(Vec3::Y * 30.0, Vec3::NEG_Y, &[]).map(|it| it.y.round()), Some(0.0));
    board.in_one_step(|it| _ = it.drag(PlanMode::Stairs, &[[4.0, 3.0], [4.0, -2.0]]));

    board.assert_walks(&[vec3(4.0, 0.0, 5.0), vec3(4.0, 4.0, -4.0), vec3(0.0, 4.0, -4.0)]);
    let on_step = |step: i8, radius: f32| {
        let round = Vec2::from_angle((f32::from(step) + 0.5) * 22.5_f32.to_radians()) * radius;
        vec3(round.x - 4.0, (f32::from(step + 1) * 0.25).clamp(0.0, 4.0), -round.y)
    };
    for radius in [0.8, 1.2, 1.55] {
        board.assert_walks(&Vec::from_iter((-2..17).map(|step| on_step(step, radius)).chain([vec3(0.0, 4.0, -4.0)])));
    }

    board.shift_by(spiral, Vec3::Z * 3.0);
    assert_eq!([board.stored(lower).ceiling_holes.len(), board.stored(upper).floor_holes.len()], [3; 2]);
    board.in_one_step(|it| _ = copy_paste::delete(&mut it.fixture.session));
    assert_eq!([board.stored(lower).ceiling_holes.len(), board.stored(upper).floor_holes.len()], [1; 2]);
}

#[test]
fn the_indoor_template_passes_its_checks_and_has_every_style() {
    let (files, folder) = (indoor_template(ridgeline_assets::blank()).unwrap(), tempfile::tempdir().unwrap());
    for style in &STYLES {
        let ridgeline_formats::project::room::RoomStyle { floor, walls, ceiling, trim } = style.room_style();
        let mut textures = [floor, walls, style.door()].into_iter().chain(ceiling).chain(trim);
        assert!(textures.all(|it| files.contains_key(&*it.picture)) && Style::of(&style.room_style()) == Some(style));
    }
    crate::project::create(folder.path(), files, &RealDisk).unwrap();
    assert!(crate::checks::check_project(folder.path(), &RealDisk).unwrap().is_empty());
}
