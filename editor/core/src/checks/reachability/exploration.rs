//! Flood-fills from the start, opening each door whose key or switch it reaches, until nothing more opens.

use std::{cell::RefCell, collections::BTreeMap};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{Object, ObjectKind, OpenMode},
};
use ridgeline_sim::{
    walk_tester::WalkTester,
    walkable::{NavGrid, NodeId, Posture, PropStates, Reachable},
};

use crate::checks::{context::CheckContext, story_analysis::StoryAnalysis};

pub(super) struct Exploration<'a> {
    pub context: &'a CheckContext,
    pub grid: &'a NavGrid,
    pub start: NodeId,
    pub story: StoryAnalysis<'a>,
    pub reach: Reachable,
    states: BTreeMap<Id, PropStates>,
    access_cache: RefCell<BTreeMap<Id, Vec<NodeId>>>,
}

/// The states that each dynamic object can be put in.
pub(super) fn states(context: &CheckContext, story: &StoryAnalysis) -> BTreeMap<Id, PropStates> {
    let mut states = BTreeMap::new();
    for (id, object) in context.dynamic().filter(|(_, it)| matches!(it.kind, ObjectKind::Prop(_) | ObjectKind::Ladder))
    {
        // Whoever needs a door open is standing at it.
        let opens_by_hand = object.motion().is_some_and(|motion| {
            motion.opens != OpenMode::ByTrigger && motion.key.as_deref().is_none_or(|key| story.keys.contains(key))
        });
        let is_present = story.is_present(id);
        let possible = [
            (PropStates::CLOSED, is_present),
            (PropStates::OPEN, is_present && (opens_by_hand || story.opened.contains(&id))),
            (PropStates::GONE, object.dormant || story.gone.contains(&id)),
        ];
        let possible = possible.into_iter().filter(|state| state.1);
        states.insert(id, possible.fold(PropStates::NONE, |all, state| all | state.0));
    }
    states
}

impl<'a> Exploration<'a> {
    /// None if there is no start with a floor below it.
    pub(super) fn new(context: &'a CheckContext, grid: &'a NavGrid, keep_going: &dyn Fn() -> bool) -> Option<Self> {
        let placed = WalkTester::player(&context.world).stand(context.start()?.1.position);
        let fall = context.world.raycast(placed.feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e5).map(|hit| hit.distance - 0.1);
        let start = grid.nearest(placed.feet).or_else(|| grid.nearest(placed.feet - Vec3::Y * fall?))?;
        let (story, reach) = (StoryAnalysis::new(context), Reachable::default());
        let mut exploration =
            Self { context, grid, start, story, reach, states: BTreeMap::new(), access_cache: RefCell::default() };
        let mut story = StoryAnalysis::new(context);
        story.advance(&|_| false);
        let mut now = self::states(context, &story);
        loop {
            exploration.states = now;
            exploration.reach = grid.flood_fill(&[start], &|id| exploration.states_of(id), keep_going);
            story.advance(&|id| exploration.can_reach(id));
            now = self::states(context, &story);
            if now == exploration.states || !exploration.reach.is_complete() {
                return Some(Self { story, ..exploration });
            }
        }
    }

    pub(super) fn states_of(&self, id: Id) -> PropStates {
        self.states.get(&id).copied().unwrap_or(PropStates::CLOSED)
    }

    /// Where an object is picked up, entered or used from.
    pub(super) fn access_nodes(&self, id: Id) -> Vec<NodeId> {
        let find = || {
            let mut access_nodes = self.grid.access_nodes(id);
            // What it drops falls where it stood.
            if let Some(Object { kind: ObjectKind::Enemy(_), position, .. }) = self.context.level.objects.get(&id) {
                access_nodes.extend(self.grid.pickup_access_points(*position).iter().map(|access| access.node));
            }
            access_nodes
        };
        self.access_cache.borrow_mut().entry(id).or_insert_with(find).clone()
    }

    pub(super) fn can_reach(&self, id: Id) -> bool {
        use ObjectKind::*;
        let comes_to_the_player = match &self.context.level.objects[&id].kind {
            ObjectKind::Enemy(enemy) => (self.context.definitions().enemies.get(&enemy.kind))
                .is_some_and(|kind| kind.locomotion != Locomotion::Walk),
            Prop(_) | Billboard(_) | Pickup(_) | Light(_) | Interior(_) | Zone | Ladder | Start | Exit => false,
        };
        comes_to_the_player || self.access_nodes(id).into_iter().any(|node| self.reach.contains(node))
    }

    /// The position in `within`, dry and on a static floor, that is nearest to `wanted`.
    pub(super) fn safe_place_near(&self, within: &Reachable, wanted: Vec3) -> Option<Vec3> {
        let is_firm = |&&id: &&NodeId| {
            let node = self.grid.node(id);
            let is_roomy = || node.open || self.grid.links(id).len() == 8;
            node.posture == Posture::Standing && node.floor.is_none() && is_roomy()
        };
        let places = within.nodes().iter().filter(is_firm).map(|&id| self.grid.closest_point(id, wanted));
        places.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    }
}
