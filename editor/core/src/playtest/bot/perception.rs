//! What the bot knows on one tick.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::PlayerConfig,
    object::{Breakable, DoorMotion, ObjectKind},
};
use ridgeline_sim::{
    State, World,
    view::{CameraView, PlayerView},
    walkable::{NavGrid, NodeId, PropStates},
};

use crate::playtest::level::PlaytestLevel;

pub(super) struct Perception<'a> {
    pub(super) level: &'a PlaytestLevel,
    /// The exits and finishing triggers that it is not to leave by.
    pub(super) avoided_exits: &'a BTreeSet<Id>,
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
    pub(super) fn new(level: &'a PlaytestLevel, avoided_exits: &'a BTreeSet<Id>, state: &'a State) -> Self {
        let (world, grid) = (&**level.world(), &level.grid);
        let CameraView { position: eye, recoil, scripted, .. } = state.camera_view(world, 1.0);
        let (kind, now) = (&world.definitions().player, state.tick() as f32 * ridgeline_sim::TICK);
        let player = state.player(world);
        Self { level, avoided_exits, world, grid, state, kind, player, eye, recoil, scripted, now }
    }

    /// The cost of coming within `margin` of an exit to avoid, or of a harmful zone of those that `count`.
    pub(super) fn hazard_cost(&self, feet: Vec3, margin: f32, counts: impl Fn(Id) -> bool) -> f32 {
        self.level.hazard_cost(feet, margin, counts) + self.level.avoided_exit_cost(self.avoided_exits, feet, margin)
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
        self.level.objects.get(&id)?.motion()
    }

    pub(super) fn breakable(&self, id: Id) -> Option<&'a Breakable> {
        let ObjectKind::Prop(prop) = &self.level.objects.get(&id)?.kind else { return None };
        prop.breakable.as_deref()
    }

    /// The state that an object is in, or is on its way to.
    pub(super) fn prop_state(&self, id: Id) -> PropStates {
        match self.state.is_in_play(id) {
            false => PropStates::GONE,
            true if self.state.motion_of(id).opening => PropStates::OPEN,
            true => PropStates::CLOSED,
        }
    }

    pub(super) fn is_moving(&self, id: Id) -> bool {
        let motion = self.state.motion_of(id);
        self.state.is_in_play(id) && motion.open != f32::from(motion.opening)
    }

    /// The key that a door needs and the player lacks.
    pub(super) fn missing_key(&self, id: Id) -> Option<&'a String> {
        let is_missing =
            |key: &&String| !self.state.motion_of(id).unlocked && !self.state.inventory().keys.contains(*key);
        self.motion(id)?.key.as_ref().filter(is_missing)
    }

    /// The node that the player is on. Those that a closed door covers come last.
    pub(super) fn player_node(&self) -> Option<NodeId> {
        let is_there = |floor: Option<(Id, PropStates)>| floor.is_none_or(|(id, state)| self.prop_state(id) == state);
        let is_free = |id: NodeId| self.grid.links(id).iter().any(|link| link.is_passable(&|id| self.prop_state(id)));
        let (feet, waist) = (self.player.feet, Vec3::Y * self.kind.crouched_height * 0.6);
        let is_in_view = |id: NodeId| self.is_clear(feet + waist, self.grid.closest_point(id, feet) + waist, None);
        let free = self.grid.nearest_where(feet, |id, node| is_there(node.floor) && is_free(id) && is_in_view(id));
        free.or_else(|| self.grid.nearest_where(feet, |_, node| is_there(node.floor)))
    }
}
