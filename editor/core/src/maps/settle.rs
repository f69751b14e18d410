//! What needs the level's collision: dropping things to the floor, waypoints, and a start and an exit if it has none.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    assets::Assets,
    project::{
        Definitions, Id,
        definitions::Locomotion,
        object::{Object, ObjectKind},
        story::{Action, TriggerEvent},
    },
};
use ridgeline_sim::{
    World,
    walk_tester::{StandResult, WalkTester},
};

use super::{
    draft::{Draft, Identity},
    report::ImportReport,
    table::SWIMMING,
};
use crate::waypoints::{Fill, FillError};

/// Metres that anything is dropped, at most.
const MAX_DROP: f32 = 8.0;
/// Metres between waypoints. Rooms are smaller than the open ground that the usual spacing is for.
const SPACING: f32 = 6.0;
/// Floors that are tried for a start or an exit.
const MAX_FLOORS: usize = 64;

/// The place on the floor below, for something that is so many metres from its middle to its edge.
fn on_floor(world: &World, id: Id, place: Vec3, radius: f32) -> Vec3 {
    const LIFT: f32 = 0.25;
    let drop = |aside: Vec3| {
        let hit = world.raycast_ignoring(place + aside * radius + Vec3::Y * LIFT, Vec3::NEG_Y, MAX_DROP, &[id])?;
        (hit.distance > 1e-3).then_some(hit.distance - LIFT)
    };
    // What lies under its middle holds it, unless a ledge or the bars of a grating catch it well before.
    let edge = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().filter_map(drop).reduce(f32::min);
    let drop = match (drop(Vec3::ZERO), edge) {
        (Some(middle), Some(edge)) if middle - edge > 0.6 => edge,
        (middle, edge) => middle.or(edge).unwrap_or(0.0),
    };
    place.with_y(((place.y - drop) * 1000.0).round() / 1000.0 + 0.0)
}

/// Comes down by steps, since a ray would pass through a clip brush that a body rests on.
fn dropped(place: Vec3, mut stand: impl FnMut(Vec3) -> StandResult) -> Option<Vec3> {
    const STEP: f32 = 0.25;
    let tries = (0..(MAX_DROP / STEP) as u16).map(|step| stand(place - Vec3::Y * f32::from(step) * STEP));
    tries.take_while(|it| it.inside.is_none()).find(|it| it.is_supported).map(|it| it.feet)
}

/// The nearest place at which a body is in no solid.
fn with_room(place: Vec3, mut stand: impl FnMut(Vec3) -> StandResult) -> Option<Vec3> {
    let spiral = (0..60u8).map(f32::from).map(|step| Vec2::from_angle(step * 2.4) * step.sqrt() * 0.3);
    let mut places = spiral.flat_map(|aside| [0.0, 0.5, -0.5].map(|up| place + Vec3::new(aside.x, up, aside.y)));
    places.find(|&place| stand(place).inside.is_none())
}

impl Draft {
    /// `progress` gets the fraction done. False if it cancelled.
    pub(super) fn settle(
        &mut self,
        definitions: &Definitions,
        assets: &Assets,
        report: &mut ImportReport,
        progress: &dyn Fn(f32) -> bool,
    ) -> bool {
        let mut world = World::new(&self.level, definitions, assets);
        let mut falling = std::mem::take(&mut self.falling);
        // Props first, since a body must not be left inside one.
        falling.sort_by_key(|id| !matches!(self.level.objects[id].kind, ObjectKind::Prop(_)));
        for id in falling {
            self.drop_object(id, &world, report);
            world.set_object(id, self.level.objects.get(&id), assets);
        }
        self.leave_sunken_buttons_to_touch(&world);
        let mut tester = WalkTester::typical_enemy(&world);
        for waypoint in self.level.waypoints.values_mut() {
            let mut stand = |feet| tester.stand_ignoring_doors(feet);
            let place = with_room(waypoint.position, &mut stand).unwrap_or(waypoint.position);
            waypoint.position = dropped(place, stand).unwrap_or(place);
        }
        let start = self.level.objects.values().find(|object| object.kind == ObjectKind::Start).map(|it| it.position);
        let start = start.or_else(|| self.add_start(&world, report));
        let world = Arc::new(world);
        if self.level.objects.values().any(|object| matches!(object.kind, ObjectKind::Enemy(_))) {
            match Fill::new(&self.level, world.clone(), None, SPACING).plan(progress) {
                Ok(fill) => fill.add_to(&mut self.level),
                Err(FillError::Cancelled) => return false,
                Err(error @ FillError::TooLarge) => report.warn(format!("no waypoints were added: {error}")),
            }
            self.identify_waypoints();
        }
        let changes_level = |action: &Action| matches!(action, Action::ChangeLevel(_));
        if !self.level.objects.values().any(|object| object.kind == ObjectKind::Exit)
            && !self.level.triggers.values().any(|trigger| trigger.all_actions().any(changes_level))
        {
            self.add_exit(&world, start.unwrap_or_default(), report);
        }
        true
    }

    /// Use is aimed at the middle of a button, which may lie inside the wall or the floor.
    fn leave_sunken_buttons_to_touch(&mut self, world: &World) {
        self.level.triggers.retain(|id, trigger| {
            let TriggerEvent::Used(button) = trigger.when else { return true };
            let hit = world.centre_of(button, 0.0).and_then(|at| world.raycast_ignoring(at, Vec3::Y, 0.01, &[button]));
            if hit.is_some() {
                self.identities.remove(id);
            }
            hit.is_none()
        });
    }

    fn drop_object(&mut self, id: Id, world: &World, report: &mut ImportReport) {
        let Some(object) = self.level.objects.get_mut(&id) else { return };
        let (is_dormant, mut walks) = (object.dormant, true);
        if let ObjectKind::Enemy(enemy) = &mut object.kind {
            // Quake lets a fish hang in the air.
            let on_land =
                enemy.kind.strip_prefix(SWIMMING).filter(|kind| world.definitions().enemies.contains_key(*kind));
            if let Some(kind) = on_land.filter(|_| world.water_depth(object.position) < 0.0) {
                enemy.kind = kind.into();
            }
            walks = world.definitions().enemies.get(&enemy.kind).is_none_or(|it| it.locomotion == Locomotion::Walk);
        }
        let player = || (object.kind == ObjectKind::Start).then(|| WalkTester::player(world));
        let Some(mut tester) = WalkTester::character(world, id).or_else(player) else {
            object.position = on_floor(world, id, object.position, 0.45);
            return;
        };
        let mut stand = |feet| if is_dormant { tester.stand_ignoring_doors(feet) } else { tester.stand(feet) };
        match with_room(object.position, &mut stand) {
            Some(place) => object.position = walks.then(|| dropped(place, stand)).flatten().unwrap_or(place),
            None => {
                let [x, y, z] = object.position.to_array();
                report.warn(format!("{} is inside a solid at ({x:.1}, {y:.1}, {z:.1})", object.name));
            }
        }
    }

    /// The middles of the largest floors that the player can stand on, and not in a liquid.
    fn floors(&self, world: &World) -> Vec<Vec3> {
        let mut floors = Vec::new();
        for brush in self.level.objects.values().filter(|object| !object.is_dynamic()).flat_map(Object::brushes) {
            for face in (0..brush.faces().len()).filter(|&face| brush.faces()[face].normal().y > 0.9) {
                let (corners, size) = (brush.polygon(face), brush.bounds().size());
                floors.push((size.x * size.z, corners.clone().sum::<Vec3>() / corners.len() as f32));
            }
        }
        floors.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut tester = WalkTester::player(world);
        let mut open = Vec::from_iter(floors.into_iter().take(MAX_FLOORS).filter_map(|(_, middle)| {
            let place = with_room(middle, |feet| tester.stand(feet))?;
            dropped(place, |feet| tester.stand(feet)).filter(|feet| world.water_depth(*feet + Vec3::Y) < 0.0)
        }));
        // The outside of a sealed map's roof is no place to play.
        let is_roofed = |feet: &Vec3| world.raycast(*feet + Vec3::Y, Vec3::Y, 200.0).is_some();
        if open.iter().any(is_roofed) {
            open.retain(is_roofed);
        }
        open
    }

    fn add_missing(&mut self, what: &str, object: Object, report: &mut ImportReport) {
        let [x, y, z] = object.position.to_array();
        report.notes.push(format!("The map has no {what}, so one was added at ({x:.1}, {y:.1}, {z:.1})"));
        let identity = Identity::new("added", what, None, object.position);
        self.add_object(identity, Object { name: format!("Added {what}"), ..object });
    }

    fn add_start(&mut self, world: &World, report: &mut ImportReport) -> Option<Vec3> {
        let place = *self.floors(world).first()?;
        self.add_missing("start", Object::new(ObjectKind::Start, place), report);
        Some(place)
    }

    /// As far from the start as is likely to be within reach, and not ahead of it, where it would bar the way.
    fn add_exit(&mut self, world: &World, start: Vec3, report: &mut ImportReport) {
        let mut tester = WalkTester::player(world);
        let rings = [24.0, 12.0, 6.0, 3.0].into_iter().flat_map(|metres| (0..16u8).map(move |turn| (metres, turn)));
        let around =
            rings.map(|(metres, turn)| Vec2::from_angle(f32::from(turn) * std::f32::consts::FRAC_PI_8) * metres);
        let facing =
            self.level.objects.values().find(|object| object.kind == ObjectKind::Start).map(Object::orientation);
        let ahead = facing.unwrap_or_default() * Vec3::NEG_Z;
        let around = around.map(|aside| Vec3::new(aside.x, 0.0, aside.y)).filter(|aside| aside.dot(ahead) < 0.01);
        let mut places = around.map(|aside| start + aside);
        let place = places.find(|&place| tester.walk(start, place).is_ok() && tester.stand(place).is_supported);
        let furthest = || self.floors(world).into_iter().max_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
        let place = place.or_else(furthest).unwrap_or(start + Vec3::NEG_Z * 3.0);
        self.add_missing(
            "exit",
            Object { scale: Vec3::new(1.5, 2.0, 1.5), ..Object::new(ObjectKind::Exit, place) },
            report,
        );
    }

    /// Those of the fill are known again only where they are exactly the same.
    fn identify_waypoints(&mut self) {
        let spot = |id: &Id| self.level.waypoints.get(id).map(|it| (it.position * 100.0).round().as_ivec3().to_array());
        for id in self.level.waypoints.keys() {
            self.identities.entry(*id).or_insert(Identity::new("waypoint", spot(id), None, Vec3::ZERO));
        }
        for (id, link) in &self.level.links {
            self.identities.insert(*id, Identity::new("link", [spot(&link.from), spot(&link.to)], None, Vec3::ZERO));
        }
    }
}
