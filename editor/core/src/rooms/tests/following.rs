use ridgeline_formats::project::object::ObjectKind;

use super::*;
use crate::objects::Place;

#[test]
fn a_dragged_wall_or_corner_takes_its_neighbour_its_door_and_its_fittings_along() {
    let (mut board, [west, east]) = Board::with_door();
    let sign =
        board.fixture.add(Object { rotation: Vec3::Y * 90.0, ..crate::fixture::crate_at(vec3(-0.5, 2.0, -2.0)) });
    board.in_one_step(|it| assert_eq!(it.drag(PlanMode::Adjust, &[[-0.1, 1.0], [0.9, 1.0], [1.9, 1.0]]), None));
    assert_eq!(([board.area(west), board.area(east)], board.doors()), ([80.0, 24.0], vec![vec3(2.0, 0.0, -1.0)]));
    assert_eq!([board.openings(west), board.openings(east)], [0, 1].map(|_| vec![vec2(2.0, -1.0)]));
    assert_eq!(board.get(sign).position, vec3(1.5, 2.0, -2.0));
    let lights = board.fixture.level().objects.values().filter(|it| matches!(it.kind, ObjectKind::Light(_)));
    assert_eq!(Vec::from_iter(lights.map(|it| it.position.x)), [-3.0, 4.0]);

    board.in_one_step(|it| assert_eq!(it.drag(PlanMode::Adjust, &[[2.0, -4.0], [0.0, -4.0]]), None));
    assert_eq!(([board.area(west), board.area(east)], board.doors()), ([74.0, 30.0], vec![vec3(1.0, 0.0, -1.0)]));
    assert_eq!(board.openings(west), board.openings(east));
    let outwards = board.plan().room(west).unwrap().nearest_wall(vec2(1.0, -1.0)).outwards;
    assert!((board.get(sign).orientation() * Vec3::Z).abs_diff_eq(vec3(outwards.x, 0.0, outwards.y), 1e-3));
    // It goes no further than leaves the room sound.
    assert!(board.drag(PlanMode::Adjust, &[[6.0, 0.0], [5.0, 0.0], [-5.0, 0.0]]).is_some());
    assert_eq!(board.area(east), 24.0);

    board.shift = true;
    board.in_one_step(|it| _ = it.drag(PlanMode::Adjust, &[[-8.0, 0.0], [-10.0, 0.0]]));
    assert_eq!(board.area(west), 82.0);
    board.in_one_step(|it| _ = it.drag(PlanMode::Adjust, &[[-10.0, 0.0]]));
    assert_eq!(board.area(west), 74.0);
}

#[test]
fn the_ordinary_tools_leave_no_stale_opening_or_door() {
    let changes: [fn(&mut Board, Id); 4] = [
        |board, id| board.shift_by(id, Vec3::X * 5.0),
        |board, _| transform::rotate(&mut board.fixture.session, 30.0),
        |board, _| _ = copy_paste::delete(&mut board.fixture.session),
        |board, _| {
            let session = &mut board.fixture.session;
            let drag = transform::TransformDrag::new(session, crate::document::Gesture::new("Scale")).unwrap();
            drag.scale_by(session, vec3(0.5, 1.0, 1.0));
            session.document.finish();
        },
    ];
    for change in changes {
        let (mut board, [_, east]) = Board::with_door();
        board.select(east);
        board.in_one_step(|it| change(it, east));
        assert!(board.plan().rooms.iter().all(|room| room.openings.is_empty()) && board.doors().is_empty());
    }

    let (mut board, [west, east]) = Board::with_door();
    board.shift_by(east, Vec3::Z);
    assert_eq!([board.openings(west), board.openings(east)], [0, 1].map(|_| vec![vec2(0.0, -1.0)]));
    board.fixture.session.selection = [west, east].into();
    transform::nudge(&mut board.fixture.session, Vec3::X, Snap::default());
    assert_eq!(board.doors(), [vec3(0.5, 0.0, -1.0)]);
    let door = board.stored(west).openings[0].door;
    board.select(door);
    copy_paste::delete(&mut board.fixture.session);
    assert_eq!([west, east].map(|id| board.stored(id).openings[0].door), [Id::NONE; 2]);
}

#[test]
fn a_copy_keeps_its_outer_doors_and_loses_those_that_led_to_a_neighbour() {
    let (mut board, [west, east]) = Board::with_door();
    board.drag(DOOR, &[[3.0, -3.9]]);
    board.select(east);
    board.in_one_step(|it| copy_paste::duplicate(&mut it.fixture.session, Snap::default()));
    let copy = board.newest();
    assert_eq!((board.get(copy).name.as_str(), board.openings(copy)), ("Hall 3", vec![vec2(9.0, -4.0)]));
    assert_eq!(board.doors(), [Vec3::NEG_Z, vec3(3.0, 0.0, -4.0), vec3(9.0, 0.0, -4.0)]);

    board.fixture.session.selection = [west, east].into();
    let both = copy_paste::copy(&board.fixture.session, Snap::default()).unwrap();
    board.fixture.drag(&mut Place::prefab(both.into()), false, &[[-40.0, -40.0]]);
    let pasted = properties::selected(&board.fixture.session);
    assert_eq!((board.doors().len(), board.get(pasted[0]).position.y), (5, 0.0));
    assert_eq!(board.stored(pasted[0]).openings[0].door, board.stored(pasted[1]).openings[0].door);
}

#[test]
fn a_room_drawn_behind_a_doorway_gets_it_and_one_made_brushes_keeps_it() {
    let mut board = Board::new();
    let first = board.room([0.0, 0.0], [6.0, 6.0]);
    board.drag(DOOR, &[[5.9, 3.0]]);
    let second = board.room([6.0, 0.0], [12.0, 6.0]);
    assert_eq!(board.openings(second), [vec2(6.0, 3.0)]);
    let plain = board.get(second).with_brushes(&board.get(second).brushes());
    board.fixture.session.document.step("Convert", |edit| edit.set_object(second, plain));
    assert_eq!((board.openings(first).len(), board.doors().len()), (1, 1));
}

#[test]
fn lights_and_props_hang_where_they_are_aimed_and_others_stand() {
    let mut board = Board::new();
    board.tool.height = 6.0;
    board.room([-8.0, -8.0], [0.0, 0.0]);
    board.fixture.session.cut_above = None;
    let mut place = |object: Object, direction: Vec3| {
        let ray = Ray { origin: vec3(-4.0, 3.0, -4.0), direction };
        let (pointer, mut tool) = (Pointer { ray, invert: false, smooth: false, seconds: 0.0 }, Place::new(object));
        let ghost = tool.ghosts(&board.fixture.session, &pointer).remove(0);
        tool.pointer(&mut board.fixture.session, Phase::Release, &pointer);
        ((ghost.position * 100.0).round() / 100.0, ghost.rotation.y)
    };
    let (light, start) =
        (Object::new(ObjectKind::Light(Default::default()), Vec3::ZERO), Object::new(ObjectKind::Start, Vec3::ZERO));
    assert_eq!(place(crate::fixture::crate_at(Vec3::ZERO), Vec3::X), (vec3(-1.25, 2.0, -4.0), 90.0));
    assert_eq!(place(crate::fixture::crate_at(Vec3::ZERO), Vec3::Y).0, vec3(-4.0, 4.0, -4.0));
    assert_eq!(place(light.clone(), Vec3::NEG_Z).0, vec3(-4.0, 3.0, -7.35));
    assert_eq!(place(light, Vec3::Y).0, vec3(-4.0, 5.6, -4.0));
    assert_eq!([Vec3::X, Vec3::Y].map(|way| place(start.clone(), way).0.y), [0.0; 2]);
}
