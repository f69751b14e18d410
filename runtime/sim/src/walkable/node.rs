//! The grid's nodes and links.

use std::ops::{BitAnd, BitOr};

use glam::Vec3;
use ridgeline_formats::project::Id;

use super::tile::COLUMN;

/// Valid until `NavGrid::update` drops its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    const INDEX_BITS: u32 = 14;
    pub(super) const MAX_PER_TILE: usize = 1 << Self::INDEX_BITS;

    pub(super) fn new(tile: usize, index: usize) -> Self {
        Self((tile << Self::INDEX_BITS | index) as u32)
    }

    pub(super) fn tile(self) -> usize {
        (self.0 >> Self::INDEX_BITS) as usize
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize % Self::MAX_PER_TILE
    }
}

/// A set of the states that a door, lift, ladder, or breakable, removable or dormant prop can rest in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropStates(u8);

impl PropStates {
    pub const NONE: Self = Self(0);
    /// In play, as it was placed.
    pub const CLOSED: Self = Self(1);
    /// At the far end of its motion.
    pub const OPEN: Self = Self(2);
    /// Broken, removed or dormant.
    pub const GONE: Self = Self(4);
    pub const ANY: Self = Self(7);

    /// Whether the two have a state in common.
    pub fn intersects(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for PropStates {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for PropStates {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Standing,
    Crouching,
    /// At the surface.
    Swimming,
    /// On a floor under deep water.
    Diving,
}

impl Posture {
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Swimming | Self::Diving)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavNode {
    /// Near the middle of its square.
    pub feet: Vec3,
    /// Metres along the side of its square. Squares lie on a grid of their own size.
    pub side: f32,
    pub posture: Posture,
    /// Its square, and all round it, is bare and gentle ground or deep water.
    pub open: bool,
    /// It is on dry ground, with no prop, hole or cliff in reach, so that slopes alone decide where it leads.
    pub(super) is_clear: bool,
    /// It stands on the ground, which is dry, gentle and whole all round its square. Only props can be in its way.
    pub(super) on_gentle_ground: bool,
    /// What it stands on, and in which state, if play can move or remove that.
    pub floor: Option<(Id, PropStates)>,
}

impl NavNode {
    /// In the smallest square, with nothing known of what is round it.
    pub(super) fn standing_at(feet: Vec3) -> Self {
        let posture = Posture::Standing;
        Self { feet, side: COLUMN, posture, open: false, is_clear: false, on_gentle_ground: false, floor: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LinkKind {
    Walk,
    /// Also into the water, and out of it onto a bank.
    Swim,
    /// Off an edge, or down a slope too steep to stand on.
    Drop,
    Jump,
    /// Up or down.
    Ladder,
    /// On a lift, or anything else that moves.
    Ride,
    /// A jump onto or off a platform while it moves.
    Transfer,
}

/// A link from one node to another. One that passes a door is a link like any other, which needs the door open.
#[derive(Clone, Debug, PartialEq)]
pub struct NavLink {
    pub to: NodeId,
    pub kind: LinkKind,
    /// Metres, plus a penalty for what is slow or risky.
    pub cost: f32,
    /// It leaves a node that has a fall beside it.
    pub(super) by_ledge: bool,
    /// Boxed, since most links have none.
    pub(super) detail: Option<Box<LinkDetail>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LinkDetail {
    pub(super) needs: Vec<(Id, PropStates)>,
    pub(super) damage: f32,
    pub(super) via: Option<Vec3>,
    pub(super) run_up: Option<Vec3>,
    pub(super) zones: Vec<Id>,
}

impl NavLink {
    pub(super) fn new(to: NodeId, kind: LinkKind, cost: f32, detail: LinkDetail) -> Self {
        Self { to, kind, cost, by_ledge: false, detail: (detail != LinkDetail::default()).then(|| detail.into()) }
    }

    /// Each of these objects must be in one of its states. A ride names its lift twice, once for each end.
    pub fn required_states(&self) -> &[(Id, PropStates)] {
        self.detail.as_ref().map_or(&[], |detail| &detail.needs)
    }

    /// Whether it can be taken, given the states that each object can be put in.
    pub fn is_passable(&self, states: &dyn Fn(Id) -> PropStates) -> bool {
        self.required_states().iter().all(|&(id, needed)| states(id).intersects(needed))
    }

    /// The damage of the fall. A fall that would kill from full health is no link.
    pub fn damage(&self) -> f32 {
        self.detail.as_ref().map_or(0.0, |detail| detail.damage)
    }

    /// Where a jump, a drop or a climb out of the water lands, or where the foot of a ladder is held.
    pub fn via(&self) -> Option<Vec3> {
        self.detail.as_ref()?.via
    }

    /// The story's zones that a body touches on the way, in order of id. A walk touches only those of its two ends, and
    /// lists none.
    pub fn zones(&self) -> &[Id] {
        self.detail.as_ref().map_or(&[], |detail| &detail.zones)
    }

    /// Where to run from, for a jump too long to make standing.
    pub fn run_up(&self) -> Option<Vec3> {
        self.detail.as_ref()?.run_up
    }
}
