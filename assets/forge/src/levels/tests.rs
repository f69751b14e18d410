//! Checks the committed levels, reading them as the editor does.

use std::{collections::BTreeSet, fmt::Debug};

use ridgeline_formats::project::{
    Id, Level, Project,
    definitions::{Faction, Items},
    object::{Object, ObjectKind},
    story::{Action, Condition, Trigger},
};

use ridgeline_sim::{
    World,
    walkable::{NavAgent, NavGrid, PropStates, Reachable},
};

use super::{LEVELS, Template, level, project};
use crate::SEED;

const RENEW: &str = "run `cargo run -p ridgeline-forge -- levels` to renew";

fn demo() -> (Project, Vec<Level>) {
    committed("demo")
}

fn committed(template: &str) -> (Project, Vec<Level>) {
    let source = Template::new(template);
    let project = Project::read(&source).unwrap();
    let levels = project.game.levels.iter().map(|name| Level::read(&source, name).unwrap()).collect();
    (project, levels)
}

fn objects(levels: &[Level]) -> impl Iterator<Item = &Object> {
    levels.iter().flat_map(|level| level.objects.values())
}

fn triggers(levels: &[Level]) -> impl Iterator<Item = &Trigger> {
    levels.iter().flat_map(|level| level.triggers.values())
}

/// Fails unless every variant of the enum is among `used`. The reader lists the variants when it refuses another, so
/// one that is added to the format is asked of the templates too.
fn assert_all_variants<'a, T: Debug + serde::de::DeserializeOwned + 'a>(used: impl Iterator<Item = &'a T>) {
    let refusal = ridgeline_formats::text::read::<T>("", b"Unheard").unwrap_err().to_string();
    let (_, expected) = refusal.split_once(", expected").unwrap();
    let all: BTreeSet<String> = expected.split('`').skip(1).step_by(2).map(String::from).collect();
    let name = |value: &T| format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    assert_eq!(used.map(name).collect::<BTreeSet<String>>(), all);
}

#[test]
fn the_committed_levels_are_what_the_forge_lays_out() {
    for template in ["demo", "gallery"] {
        assert!(
            committed(template).0 == project(template).unwrap(),
            "{RENEW} the {template}'s game.ron and definitions.ron"
        );
    }
    for layout @ &(template, name, _) in LEVELS {
        let committed = Level::read(&Template::new(template), name).unwrap();
        assert!(committed == level(SEED, &project(template).unwrap(), layout), "{RENEW} {name}");
    }
}

#[test]
fn the_demo_and_the_gallery_use_every_event_condition_and_action() {
    let levels = [demo().1, committed("gallery").1].concat();
    assert_all_variants(triggers(&levels).map(|trigger| &trigger.when));
    let conditions = || triggers(&levels).flat_map(|trigger| &trigger.conditions);
    let negated = conditions().filter_map(|it| if let Condition::Not(inner) = it { Some(&**inner) } else { None });
    assert_all_variants(conditions().chain(negated));
    assert_all_variants::<Action>(triggers(&levels).flat_map(Trigger::all_actions));
    assert!(triggers(&levels).any(|trigger| trigger.repeats));
    for level in &demo().1 {
        let names: BTreeSet<_> = level.triggers.values().map(|trigger| trigger.name.as_str()).collect();
        assert!(names.len() == level.triggers.len() && !names.contains(""), "{}", level.title);
        assert!(names.iter().any(|name| name.starts_with("Secret")), "{}", level.title);
    }
}

#[test]
fn the_demo_uses_every_kind_of_object_and_ground() {
    let (_, levels) = demo();
    let kinds = || objects(&levels).map(|object| &object.kind);
    let props = || kinds().filter_map(|kind| if let ObjectKind::Prop(prop) = kind { Some(prop) } else { None });
    assert_all_variants(kinds());
    assert_all_variants(
        kinds().filter_map(|kind| if let ObjectKind::Billboard(it) = kind { Some(&it.mode) } else { None }),
    );
    assert_all_variants(
        kinds().filter_map(|kind| if let ObjectKind::Enemy(it) = kind { Some(&it.patrol) } else { None }),
    );
    assert_all_variants(objects(&levels).filter_map(Object::as_shape).map(|shape| &shape.form));
    assert_all_variants(objects(&levels).filter_map(Object::motion).map(|motion| &motion.opens));
    assert!(objects(&levels).filter_map(Object::motion).any(|motion| motion.key.is_some()));
    assert!(props().any(|prop| prop.clip.is_some()) && props().any(|prop| prop.removable));
    let breakables = || props().filter_map(|prop| prop.breakable.as_deref());
    assert!(breakables().any(|it| it.explosion.is_some()) && breakables().any(|it| !it.drops.is_empty()));

    let some_level = |has: fn(&Level) -> bool| levels.iter().any(has);
    assert!(some_level(|level| level.environment.water.is_some()) && some_level(|level| level.loadout.is_some()));
    assert!(some_level(|level| !level.terrain.holes.is_empty()));
    assert!(some_level(|level| level.terrain.layers.iter().any(|layer| !layer.paint.is_empty())));
    assert!(some_level(|level| level.waypoints.values().any(|waypoint| waypoint.cover)));
    assert!(some_level(|level| level.links.values().any(|link| link.one_way)));
}

#[test]
fn the_demo_uses_every_weapon_character_and_pickup_and_tells_a_whole_story() {
    let (Project { game, definitions, .. }, levels) = demo();
    let (mut cast, mut pickups) = (BTreeSet::new(), BTreeSet::new());
    for object in objects(&levels) {
        match &object.kind {
            ObjectKind::Enemy(enemy) => cast.extend([&enemy.kind]),
            ObjectKind::Pickup(pickup) => pickups.extend([&pickup.kind]),
            _ => {}
        }
    }
    assert_eq!(cast, definitions.enemies.keys().collect());
    assert_eq!(pickups, definitions.pickups.keys().collect());
    let items = pickups.iter().map(|&name| &definitions.pickups[name].gives).chain([&definitions.player.loadout]);
    let weapons: BTreeSet<_> = items.flat_map(|items: &Items| &items.weapons).collect();
    assert_eq!(weapons, definitions.weapons.keys().collect());
    let kinds = || definitions.enemies.values();
    assert!(kinds().any(|kind| kind.boss) && kinds().any(|kind| kind.side == Faction::Friendly && kind.follows));

    let skies: BTreeSet<_> = levels.iter().map(|level| &level.environment.sky).collect();
    assert!(skies.len() == 3 && levels.iter().all(|level| !level.briefing.is_empty()));
    assert!(!game.ending.is_empty() && !game.credits.is_empty());
}

/// Where the player can get to, with the objects named `shut` left as they were placed.
fn reach(level: &Level, surfaces: &NavGrid, shut: Option<&str>) -> Reachable {
    let start = level.objects.values().find(|object| object.kind == ObjectKind::Start).unwrap().position;
    let poses = |id| if shut == Some(level.objects[&id].name.as_str()) { PropStates::CLOSED } else { PropStates::ANY };
    surfaces.flood_fill(&[surfaces.nearest(start).unwrap()], &poses, &|| true)
}

/// Every few metres of the way to an object, if there is one.
fn path_to(id: Id, surfaces: &NavGrid, reach: &Reachable) -> Option<Vec<[i32; 3]>> {
    let goal = surfaces.access_nodes(id).into_iter().find(|&location| reach.contains(location))?;
    let points = reach.path_to(surfaces, goal).into_iter().map(|(location, _)| surfaces.node(location).feet.as_ivec3());
    let mut points: Vec<_> = points.collect();
    points.dedup_by(|next, kept| next.distance_squared(*kept) < 25);
    Some(points.into_iter().map(Into::into).collect())
}

#[test]
#[ignore = "surveys three whole levels, which takes half a minute; run it after changing their ground"]
fn there_is_no_way_round_a_gate_and_every_pickup_can_be_reached() {
    let gates: [&[(&str, &str)]; 3] = [
        &[("Drawbridge", "Fort key"), ("Fort gate", "Mast switch")],
        &[("Barricade", "Lower valve"), ("Lift shutter", "Mast switch")],
        &[("Citadel gate", "Master switch")],
    ];
    let (project, levels) = demo();
    let (assets, mut faults) = (Template::new("demo").assets(&project), Vec::new());
    for (level, gates) in levels.iter().zip(gates) {
        let surfaces = NavGrid::new(World::new(level, &project.definitions, &assets).into(), NavAgent::PLAYER);
        let open = reach(level, &surfaces, None);
        for (&id, object) in &level.objects {
            let gate = gates.iter().find(|(_, beyond)| *beyond == object.name).map(|(gate, _)| *gate);
            if (gate.is_some() || matches!(object.kind, ObjectKind::Pickup(_)))
                && path_to(id, &surfaces, &open).is_none()
            {
                faults.push(format!("{}: nothing leads to {}", level.title, object.position));
            }
            let round =
                gate.and_then(|gate| Some((gate, path_to(id, &surfaces, &reach(level, &surfaces, Some(gate)))?)));
            faults.extend(round.map(|(gate, way)| format!("{}: this leads round {gate}: {way:?}", level.title)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
