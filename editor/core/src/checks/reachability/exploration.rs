//! Flood-fills from the start, opening each door whose key or switch it reaches, until nothing more opens.

use std::{cell::RefCell, collections::BTreeMap};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{ObjectKind, OpenMode},
};
use ridgeline_sim::{
    nav_grid::{NavGrid, NodeId, Posture, PropStates, Reachable},
    walk_tester::WalkTester,
};

use crate::checks::{context::CheckContext, story_analysis::StoryAnalysis};

pub(super) struct Exploration<'a> {
    pub subject: &'a CheckContext,
    pub surfaces: &'a NavGrid,
    pub start: NodeId,
    pub progress: StoryAnalysis<'a>,
    pub reach: Reachable,
    poses: BTreeMap<Id, PropStates>,
    access_nodes: RefCell<BTreeMap<Id, Vec<NodeId>>>,
}

/// The states that each dynamic object can be put in.
pub(super) fn poses(subject: &CheckContext, progress: &StoryAnalysis) -> BTreeMap<Id, PropStates> {
    let mut poses = BTreeMap::new();
    for (id, object) in
        subject.cast().filter(|(_, object)| matches!(object.kind, ObjectKind::Prop(_) | ObjectKind::Ladder))
    {
        // Whoever needs a door open is standing at it.
        let opens_by_hand = object.motion().is_some_and(|motion| {
            motion.opens != OpenMode::ByTrigger && motion.key.as_deref().is_none_or(|key| progress.keys.contains(key))
        });
        let is_present = progress.is_present(id);
        let possible = [
            (PropStates::CLOSED, is_present),
            (PropStates::OPEN, is_present && (opens_by_hand || progress.opened.contains(&id))),
            (PropStates::GONE, object.dormant || progress.gone.contains(&id)),
        ];
        poses.insert(id, possible.into_iter().filter(|pose| pose.1).fold(PropStates::NONE, |all, pose| all | pose.0));
    }
    poses
}

impl<'a> Exploration<'a> {
    /// None if there is no start with a floor below it.
    pub(super) fn new(subject: &'a CheckContext, surfaces: &'a NavGrid, go_on: &dyn Fn() -> bool) -> Option<Self> {
        let stance = WalkTester::player(&subject.world).stand(subject.start()?.1.position);
        let fall = subject.world.raycast(stance.feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e5).map(|hit| hit.distance - 0.1);
        let start = surfaces.nearest(stance.feet).or_else(|| surfaces.nearest(stance.feet - Vec3::Y * fall?))?;
        let (mut progress, (reach, poses, stands)) = (StoryAnalysis::new(subject), Default::default());
        let mut exploration = Self {
            subject,
            surfaces,
            start,
            progress: StoryAnalysis::new(subject),
            reach,
            poses,
            access_nodes: stands,
        };
        progress.advance(&|_| false);
        let mut now = self::poses(subject, &progress);
        loop {
            exploration.poses = now;
            exploration.reach = surfaces.flood_fill(&[start], &|id| exploration.states_of(id), go_on);
            progress.advance(&|id| exploration.can_reach(id));
            now = self::poses(subject, &progress);
            if now == exploration.poses || !exploration.reach.is_complete() {
                return Some(Self { progress, ..exploration });
            }
        }
    }

    pub(super) fn states_of(&self, id: Id) -> PropStates {
        self.poses.get(&id).copied().unwrap_or(PropStates::CLOSED)
    }

    /// Where an object is picked up, entered or used from.
    pub(super) fn access_nodes(&self, id: Id) -> Vec<NodeId> {
        let find = || {
            let mut stands = self.surfaces.access_nodes(id);
            // What it drops falls where it stood.
            if let Some(object) =
                self.subject.level.objects.get(&id).filter(|it| matches!(it.kind, ObjectKind::Enemy(_)))
            {
                stands.extend(self.surfaces.pickup_access_points(object.position).iter().map(|stand| stand.node));
            }
            stands
        };
        self.access_nodes.borrow_mut().entry(id).or_insert_with(find).clone()
    }

    pub(super) fn can_reach(&self, id: Id) -> bool {
        let comes_to_the_player = match &self.subject.level.objects[&id].kind {
            ObjectKind::Enemy(enemy) => (self.subject.definitions().enemies.get(&enemy.kind))
                .is_some_and(|kind| kind.locomotion != Locomotion::Walk),
            ObjectKind::Prop(_)
            | ObjectKind::Billboard(_)
            | ObjectKind::Pickup(_)
            | ObjectKind::Light(_)
            | ObjectKind::Interior(_)
            | ObjectKind::Zone
            | ObjectKind::Ladder
            | ObjectKind::Start
            | ObjectKind::Exit => false,
        };
        comes_to_the_player || self.access_nodes(id).into_iter().any(|spot| self.reach.contains(spot))
    }

    /// The position in `within`, dry and on a static floor, that is nearest to `wanted`.
    pub(super) fn safe_place_near(&self, within: &Reachable, wanted: Vec3) -> Option<Vec3> {
        let is_firm = |&&id: &&NodeId| {
            let spot = self.surfaces.node(id);
            let is_roomy = || spot.open || self.surfaces.links(id).len() == 8;
            spot.posture == Posture::Standing && spot.floor.is_none() && is_roomy()
        };
        let places = within.nodes().iter().filter(is_firm).map(|&id| self.surfaces.closest_point(id, wanted));
        places.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    }
}
