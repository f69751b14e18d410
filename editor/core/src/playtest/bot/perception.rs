//! What the bot knows on one tick.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::PlayerConfig,
    object::{Breakable, DoorMotion},
};
use ridgeline_sim::{
    State, World,
    view::{CameraView, PlayerView},
    walkable::{LinkKind, NavGrid, NavLink, NavNode, NodeId, Posture, PropStates},
};

use super::leg::Constraints;
use crate::{
    playtest::{level::PlaytestLevel, skill::Skill},
    story::Survey,
};

/// Metres: the most that a walk steps down, and how far ahead of a beam a rider ducks.
const STEP_DOWN: f32 = 1.3;
const DUCKING_DISTANCE: f32 = 2.5;

/// What stays the same for a whole run.
#[derive(Clone, Copy)]
pub(in crate::playtest) struct Briefing<'a> {
    pub level: &'a PlaytestLevel,
    pub survey: &'a Survey,
    /// The exits and finishing triggers that it is not to leave by.
    pub avoided_exits: &'a BTreeSet<Id>,
    pub skill: Skill,
    pub keep_going: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy)]
pub(super) struct Perception<'a> {
    pub(super) level: &'a PlaytestLevel,
    pub(super) avoided_exits: &'a BTreeSet<Id>,
    pub(super) constraints: &'a Constraints,
    pub(super) skill: Skill,
    pub(super) keep_going: &'a dyn Fn() -> bool,
    pub(super) survey: &'a Survey,
    pub(super) world: &'a World,
    pub(super) grid: &'a NavGrid,
    pub(super) state: &'a State,
    pub(super) kind: &'a PlayerConfig,
    pub(super) player: PlayerView,
    pub(super) eye: Vec3,
    pub(super) recoil: f32,
    pub(super) scripted: bool,
    /// Seconds into the level.
    pub(super) now: f32,
}

impl<'a> Perception<'a> {
    pub(super) fn new(briefing: Briefing<'a>, constraints: &'a Constraints, state: &'a State) -> Self {
        let Briefing { level, survey, avoided_exits, skill, keep_going } = briefing;
        let (world, grid) = (&**level.world(), &level.grid);
        let CameraView { position: eye, recoil, scripted, .. } = state.camera_view(world, 1.0);
        let (kind, now) = (&world.definitions().player, state.tick() as f32 * ridgeline_sim::TICK);
        let player = state.player(world);
        Self {
            level,
            avoided_exits,
            constraints,
            skill,
            keep_going,
            survey,
            world,
            grid,
            state,
            kind,
            player,
            eye,
            recoil,
            scripted,
            now,
        }
    }

    pub(super) fn is_at_avoided_exit(&self, feet: Vec3, margin: f32) -> bool {
        self.avoided_exits.iter().any(|&exit| self.level.is_near_exit(exit, feet, margin))
    }

    /// Whether a node is within `margin` of a zone that it must keep out of, or a step from walking or falling into one.
    pub(super) fn is_near_danger(&self, id: NodeId, margin: f32) -> bool {
        let (avoided, graph, node) = (&self.constraints.avoided, &self.survey.graph, self.grid.node(id));
        let falls_in = |link: &NavLink| {
            let below = graph.region_of(link.to).into_iter().flat_map(|region| &graph[region].label.zones);
            matches!(link.kind, LinkKind::Walk | LinkKind::Drop)
                && below.chain(link.zones()).any(|zone| avoided.contains(zone))
        };
        let is_near = |feet| self.grid.zones_near(feet, node.posture, margin).iter().any(|zone| avoided.contains(zone));
        let is_edge =
            || !node.open && self.grid.links(id).iter().filter(|link| link.kind == LinkKind::Walk).count() < 8;
        !avoided.is_empty()
            && (is_near(node.feet)
                || (is_edge() && is_near(node.feet - Vec3::Y * STEP_DOWN))
                || self.grid.links(id).iter().any(falls_in))
    }

    pub(super) fn is_carried_under_danger(&self) -> bool {
        let near = |posture| self.grid.zones_near(self.player.feet, posture, DUCKING_DISTANCE);
        self.state.floor_object().is_some_and(|floor| self.is_moving(floor))
            && near(Posture::Standing)
                .iter()
                .any(|it| self.constraints.avoided.contains(it) && !near(Posture::Crouching).contains(it))
    }

    /// Whether a place is well clear of all that it must keep out of, and in all that it must keep in.
    pub(super) fn is_safe_at(&self, feet: Vec3) -> bool {
        let zones = |margin: f32| self.grid.zones_near(feet, Posture::Standing, margin);
        // A straight walk may step down off the side of a low bridge.
        let below = self.grid.zones_near(feet - Vec3::Y * STEP_DOWN, Posture::Standing, 1.0);
        zones(1.0).iter().chain(&below).all(|zone| !self.constraints.avoided.contains(zone))
            && self.constraints.kept.iter().all(|zone| zones(-0.3).contains(zone))
            && !self.is_at_avoided_exit(feet, 1.0)
    }

    pub(super) fn top_speed(&self) -> f32 {
        self.kind.speed * self.kind.run_factor.max(1.0)
    }

    pub(super) fn is_supported(&self) -> bool {
        (self.player.on_ground || self.player.swimming) && !self.player.climbing
    }

    pub(super) fn centre_of(&self, id: Id) -> Vec3 {
        self.state.position_of(self.world, id).unwrap_or(self.player.feet)
    }

    /// Whether there is line of sight between two points. A hit on `object` itself counts as clear.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3, object: Option<Id>) -> bool {
        self.state.raycast_between(self.world, from, to).is_none_or(|hit| object.is_some() && hit.object == object)
    }

    pub(super) fn motion(&self, id: Id) -> Option<&'a DoorMotion> {
        self.world.object(id)?.motion()
    }

    pub(super) fn breakable(&self, id: Id) -> Option<&'a Breakable> {
        self.world.object(id)?.breakable()
    }

    /// The state that an object is in, or is on its way to.
    pub(super) fn prop_state(&self, id: Id) -> PropStates {
        match self.state.is_in_play(id) {
            false => PropStates::GONE,
            true if self.is_looping(id) => PropStates::CLOSED | PropStates::OPEN,
            true if self.state.motion_of(id).opening => PropStates::OPEN,
            true => PropStates::CLOSED,
        }
    }

    /// It goes round a path and never stops, so it is boarded and left by jumping.
    pub(super) fn is_circling(&self, id: Id) -> bool {
        self.motion(id).is_some_and(|motion| motion.is_looping() && motion.distance() > 0.0)
    }

    /// It has no ends to wait for.
    pub(super) fn is_looping(&self, id: Id) -> bool {
        self.motion(id).is_some_and(DoorMotion::is_looping)
    }

    pub(super) fn is_moving(&self, id: Id) -> bool {
        let motion = self.state.motion_of(id);
        self.state.is_in_play(id)
            && motion.open != f32::from(motion.opening)
            && (self.is_circling(id) || !self.is_looping(id))
    }

    /// The key that a door needs and the player lacks.
    pub(super) fn missing_key(&self, id: Id) -> Option<&'a String> {
        let is_missing =
            |key: &&String| !self.state.motion_of(id).unlocked && !self.state.inventory().keys.contains(*key);
        self.motion(id)?.key.as_ref().filter(is_missing)
    }

    /// The node of the survey that the player is on. Those that a closed door covers, or that are on the other side of
    /// a zone's edge, come last.
    pub(super) fn player_node(&self) -> Option<NodeId> {
        let label = |id: NodeId| Some(&self.survey.graph[self.survey.graph.region_of(id)?].label);
        let is_there = |id: NodeId, node: &NavNode| {
            label(id).is_some() && node.floor.is_none_or(|(id, state)| self.prop_state(id).intersects(state))
        };
        let is_free = |id: NodeId| self.grid.links(id).iter().any(|link| link.is_passable(&|id| self.prop_state(id)));
        let (feet, waist) = (self.player.feet, Vec3::Y * self.kind.crouched_height * 0.6);
        let is_in_view = |id: NodeId| self.is_clear(feet + waist, self.grid.closest_point(id, feet) + waist, None);
        let inside =
            Vec::from_iter(self.state.zones().iter().filter(|zone| self.survey.slice.zones.contains_key(zone)));
        let agrees = |id: NodeId| {
            let zones = label(id).into_iter().flat_map(|label| &label.zones);
            let absent = zones.clone().filter(|&&zone| !self.state.is_in_play(zone));
            zones.clone().count() == inside.len() + absent.count()
                && inside.iter().all(|it| zones.clone().any(|zone| zone == *it))
        };
        let best = |id: NodeId, node: &NavNode| is_there(id, node) && is_free(id) && is_in_view(id);
        (self.grid.nearest_where(feet, |id, node| agrees(id) && best(id, node)))
            .or_else(|| self.grid.nearest_where(feet, best))
            .or_else(|| self.grid.nearest_where(feet, is_there))
    }
}
