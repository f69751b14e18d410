//! Flood-fills from the start, opening each door whose key or switch it reaches, until nothing more opens.

use std::{cell::RefCell, collections::BTreeMap};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{Kind, Opens},
};
use ridgeline_sim::{
    scout::Scout,
    walkable::{Poses, Posture, Reach, SpotId, Surfaces},
};

use crate::checks::{progress::Progress, subject::Subject};

pub(super) struct Exploration<'a> {
    pub subject: &'a Subject,
    pub surfaces: &'a Surfaces,
    pub start: SpotId,
    pub progress: Progress<'a>,
    pub reach: Reach,
    poses: BTreeMap<Id, Poses>,
    stands: RefCell<BTreeMap<Id, Vec<SpotId>>>,
}

/// The states that each dynamic object can be put in.
pub(super) fn poses(subject: &Subject, progress: &Progress) -> BTreeMap<Id, Poses> {
    let mut poses = BTreeMap::new();
    for (id, object) in subject.cast().filter(|(_, object)| matches!(object.kind, Kind::Prop(_) | Kind::Ladder)) {
        // Whoever needs a door open is standing at it.
        let opens_by_hand = object.motion().is_some_and(|motion| {
            motion.opens != Opens::ByTrigger && motion.key.as_deref().is_none_or(|key| progress.keys.contains(key))
        });
        let is_present = progress.is_present(id);
        let possible = [
            (Poses::CLOSED, is_present),
            (Poses::OPEN, is_present && (opens_by_hand || progress.opened.contains(&id))),
            (Poses::GONE, object.dormant || progress.gone.contains(&id)),
        ];
        poses.insert(id, possible.into_iter().filter(|pose| pose.1).fold(Poses::NONE, |all, pose| all | pose.0));
    }
    poses
}

impl<'a> Exploration<'a> {
    /// None if there is no start with a floor below it.
    pub(super) fn new(subject: &'a Subject, surfaces: &'a Surfaces, go_on: &dyn Fn() -> bool) -> Option<Self> {
        let stance = Scout::player(&subject.world).stand(subject.start()?.1.position);
        let fall = subject.world.cast_ray(stance.feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e5).map(|hit| hit.distance - 0.1);
        let start = surfaces.nearest(stance.feet).or_else(|| surfaces.nearest(stance.feet - Vec3::Y * fall?))?;
        let (mut progress, (reach, poses, stands)) = (Progress::new(subject), Default::default());
        let mut exploration = Self { subject, surfaces, start, progress: Progress::new(subject), reach, poses, stands };
        progress.advance(&|_| false);
        let mut now = self::poses(subject, &progress);
        loop {
            exploration.poses = now;
            exploration.reach = surfaces.reach(&[start], &|id| exploration.poses_of(id), go_on);
            progress.advance(&|id| exploration.gets_to(id));
            now = self::poses(subject, &progress);
            if now == exploration.poses || !exploration.reach.is_complete() {
                return Some(Self { progress, ..exploration });
            }
        }
    }

    pub(super) fn poses_of(&self, id: Id) -> Poses {
        self.poses.get(&id).copied().unwrap_or(Poses::CLOSED)
    }

    /// Where an object is picked up, entered or used from.
    pub(super) fn stands(&self, id: Id) -> Vec<SpotId> {
        let find = || {
            let mut stands = self.surfaces.spots_at(id);
            // What it drops falls where it stood.
            if let Some(object) = self.subject.level.objects.get(&id).filter(|it| matches!(it.kind, Kind::Enemy(_))) {
                stands.extend(self.surfaces.stands_to_pick_up(object.position).iter().map(|stand| stand.spot));
            }
            stands
        };
        self.stands.borrow_mut().entry(id).or_insert_with(find).clone()
    }

    pub(super) fn gets_to(&self, id: Id) -> bool {
        let comes_to_the_player = match &self.subject.level.objects[&id].kind {
            Kind::Enemy(enemy) => (self.subject.definitions().enemies.get(&enemy.kind))
                .is_some_and(|kind| kind.locomotion != Locomotion::Walk),
            Kind::Prop(_)
            | Kind::Billboard(_)
            | Kind::Pickup(_)
            | Kind::Light(_)
            | Kind::Interior(_)
            | Kind::Zone
            | Kind::Ladder
            | Kind::Start
            | Kind::Exit => false,
        };
        comes_to_the_player || self.stands(id).into_iter().any(|spot| self.reach.contains(spot))
    }

    /// The position in `within`, dry and on a static floor, that is nearest to `wanted`.
    pub(super) fn footing_near(&self, within: &Reach, wanted: Vec3) -> Option<Vec3> {
        let is_firm = |&&id: &&SpotId| {
            let spot = self.surfaces.spot(id);
            let is_roomy = || spot.open || self.surfaces.links(id).len() == 8;
            spot.posture == Posture::Standing && spot.floor.is_none() && is_roomy()
        };
        let places = within.spots().iter().filter(is_firm).map(|&id| self.surfaces.place_in(id, wanted));
        places.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    }
}
