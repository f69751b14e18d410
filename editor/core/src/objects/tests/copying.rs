use ridgeline_formats::project::{
    object::{Enemy, ObjectKind, Patrol},
    prefab::Prefab,
    waypoint::{PatrolRoute, PatrolStop, Waypoint, WaypointLink},
};

use super::*;

const SWITCH: &str = "when: Used($0), actions: [Open(Object($1)), Toggle(Object($2)), Checkpoint]";

/// A switch that opens a door and toggles a lamp.
fn linked() -> (Fixture, [Id; 3]) {
    let mut fixture = Fixture::new();
    let ids = [10.0, 14.0, 40.0].map(|x| fixture.add_crate(x, 20.0));
    fixture.add_trigger(SWITCH, &ids);
    (fixture, ids)
}

fn paste(fixture: &mut Fixture, prefab: &Prefab, x: f32, z: f32) {
    let read = copy_paste::read("copy", &prefab.to_bytes("copy").unwrap()).unwrap();
    let mut tool = Place::prefab(read.into());
    tool.snap = ON;
    fixture.sweep(&mut tool, &[pointer(from_above(x, z))]);
}

#[test]
fn copies_of_a_switch_and_door_link_to_each_other_no_link_dangles_after_a_delete_and_undo_brings_it_back() {
    let (mut fixture, [switch, door, lamp]) = linked();
    fixture.select(&[switch, door]);
    copy_paste::duplicate(&mut fixture.session, ON);
    let [new_switch, new_door] = fixture.selected()[..] else { panic!("two copies are selected") };
    let triggers = |fixture: &Fixture| fixture.level().triggers.values().cloned().collect::<Vec<_>>();
    let original = trigger(SWITCH, &[switch, door, lamp]);
    assert_eq!(triggers(&fixture), [original.clone(), trigger(SWITCH, &[new_switch, new_door, lamp])]);

    let before = fixture.level().clone();
    fixture.select(&[new_door]);
    assert_eq!(copy_paste::delete(&mut fixture.session), 1);
    let without_door = trigger("when: Used($0), actions: [Toggle(Object($1)), Checkpoint]", &[new_switch, lamp]);
    assert_eq!(triggers(&fixture), [original.clone(), without_door]);
    fixture.select(&[new_switch]);
    copy_paste::delete(&mut fixture.session);
    assert_eq!(triggers(&fixture), [original]);
    fixture.session.document.undo();
    fixture.session.document.undo();
    assert_eq!(fixture.level(), &before);
}

#[test]
fn a_copy_pasted_into_another_level_keeps_its_inner_links_and_names_nothing_that_stayed_behind() {
    let (mut fixture, [switch, door, _]) = linked();
    fixture.select(&[switch, door]);
    let copy = copy_paste::copy(&fixture.session, ON).unwrap();
    let mut other = Fixture::new();
    (0..5).for_each(|_| _ = other.add_crate(50.0, 5.0));
    paste(&mut other, &copy, 30.1, 30.1);
    let pasted = other.selected();
    assert_eq!(*other.last_trigger(), trigger("when: Used($0), actions: [Open(Object($1)), Checkpoint]", &pasted));
    assert_near(other.get(pasted[0]).position, vec3(28.0, 0.0, 30.0));
    assert_near(other.get(pasted[1]).position, vec3(32.0, 0.0, 30.0));
    other.session.document.undo();
    assert_eq!((other.level().objects.len(), other.level().triggers.len()), (6, 0));
}

#[test]
fn each_copy_of_a_prefab_has_its_own_groups_variables_waypoints_and_route() {
    let mut fixture = Fixture::new();
    let [first, second, link, route] = fixture.session.document.step("Add", |edit| {
        let ids @ [first, second, link, route] = [(); 4].map(|()| edit.new_id());
        for (id, x) in [(first, 10.0), (second, 14.0)] {
            edit.set_waypoint(id, Some(Waypoint { position: vec3(x, 0.0, 24.0), ..Waypoint::default() }));
        }
        edit.set_link(link, Some(WaypointLink { from: first, to: second, ..WaypointLink::default() }));
        let stops = [first, second].map(|waypoint| PatrolStop { waypoint, ..PatrolStop::default() }).into();
        edit.set_route(route, Some(PatrolRoute { name: "Beat".into(), stops }));
        ids
    });
    let kind = ObjectKind::Enemy(Enemy { kind: "guard".into(), patrol: Patrol::Route(route) });
    let guard = fixture.add(Object { group: "Guards".into(), ..Object::new(kind, vec3(12.0, 0.0, 24.0)) });
    let switch = fixture.add_crate(10.0, 20.0);
    let script = r#"when: Used($0), conditions: [Equals("tries", 0), Equals("power", 1)],
        actions: [Add("tries", 1), Alert(Group("Guards"))]"#;
    fixture.add_trigger(script, &[switch]);
    fixture.select(&[first, second, guard, switch]);
    let path = copy_paste::save_prefab(&mut fixture.session, "../Post?", ON).unwrap();
    fixture.save();
    assert_eq!(&*path, "prefabs/Post.ron");
    assert_eq!(&*copy_paste::save_prefab(&mut fixture.session, "post", ON).unwrap(), "prefabs/post 2.ron");

    let prefab = copy_paste::read(&path, &std::fs::read(fixture.path("Test Game/prefabs/Post.ron")).unwrap()).unwrap();
    for (number, outer) in [(2, "Post"), (3, "Post 2")] {
        paste(&mut fixture, &prefab, 40.0, number as f32 * 10.0);
        let [new_guard, new_switch, from, to] = fixture.selected()[..] else { panic!("four copies are selected") };
        let own = script.replace("tries", &format!("tries {number}")).replace("Guards", &format!("Guards {number}"));
        assert_eq!(*fixture.last_trigger(), trigger(&own, &[new_switch]));
        assert_eq!(fixture.get(new_guard).group, format!("{outer}/Guards {number}"));
        let ObjectKind::Enemy(enemy) = &fixture.get(new_guard).kind else { panic!() };
        let Patrol::Route(new_route) = enemy.patrol else { panic!() };
        let stops = &fixture.level().routes[&new_route].stops;
        assert_eq!(stops.iter().map(|stop| stop.waypoint).collect::<Vec<_>>(), [from, to]);
        assert!(fixture.session.document.links_of(from).eq(fixture.session.document.links_of(to)));
        assert!(fixture.session.document.links_of(from).all(|id| id != link) && new_route != route);
    }
    assert_eq!(fixture.level().links.len(), 3);
}

#[test]
fn a_duplicated_group_is_a_new_group_and_a_duplicated_member_stays_in_the_old_one() {
    let mut fixture = Fixture::new();
    let members = [10.0, 12.0].map(|x| fixture.add_to_group("Yard/Stack", x));
    fixture.add_to_group("Yard", 30.0);
    fixture.select(&members);
    copy_paste::duplicate(&mut fixture.session, ON);
    assert_eq!((&*fixture.first_selected().group, fixture.first_selected().position.x), ("Yard/Stack 2", 14.0));
    fixture.select(&members[..1]);
    copy_paste::duplicate(&mut fixture.session, ON);
    assert_eq!(fixture.first_selected().group, "Yard/Stack");
}

#[test]
fn what_stood_on_a_slope_stands_on_the_ground_where_it_is_pasted_and_the_start_is_not_doubled() {
    let mut fixture = Fixture::new();
    fixture.slope();
    let ids = [8.0, 16.0].map(|x| fixture.add(crate_at(vec3(x, x * 0.25, 20.0))));
    fixture.select(&ids);
    let copy = copy_paste::copy(&fixture.session, ON).unwrap();
    for target in [&mut fixture, &mut Fixture::new()] {
        paste(target, &copy, 40.0, 40.0);
        assert_eq!(target.selected().len(), 2);
        assert!(target.selected().iter().all(|&id| target.height_above_ground(id).abs() < 0.01));
    }
    fixture.select(&[Id(1)]);
    let before = fixture.level().clone();
    copy_paste::duplicate(&mut fixture.session, ON);
    assert_eq!(fixture.level(), &before);
}

#[test]
fn text_that_is_no_prefab_is_refused_and_references_outside_a_prefab_are_dropped() {
    for text in ["hello", "(version: 9)", "(version: 1)"] {
        assert!(copy_paste::read("odd.ron", text.as_bytes()).unwrap_err().to_string().starts_with("odd.ron"));
    }
    let text = br#"(version: 1, objects: {1: (kind: Zone, position: (0, 0, 0))}, links: {2: (from: 7, to: 8)},
        triggers: {3: (when: Entered(1), actions: [Open(Object(9))]), 4: (when: Used(9), actions: [Win])})"#;
    let prefab = copy_paste::read("odd.ron", text).unwrap();
    assert!(prefab.links.is_empty() && prefab.triggers.len() == 1 && prefab.triggers[&Id(3)].actions.is_empty());
}
