//! The points at which a target's light is measured: one for each texel or probe.

mod links;
mod probes;
mod surface;

pub(crate) use probes::PROBE_REACH;
pub(crate) use surface::GROUND_LIFT;

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_scene::light::probes::Walls;

use crate::trace::{Occluder, Skip};

/// The chart of a texel that no surface reaches.
const UNUSED: u32 = u32::MAX;

/// What lies between a texel and the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Link {
    /// They are not of one chart.
    #[default]
    None,
    Open,
    Wall,
    Door(Id),
}

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub position: Vec3,
    /// Zero for a probe.
    pub normal: Vec3,
    pub chart: u32,
    /// To the next along the row, and along the column.
    pub links: [Link; 2],
    /// Just inside a wall.
    pub is_buried: bool,
}

impl Sample {
    const UNUSED: Self = Self { chart: UNUSED, ..Self::new(Vec3::ZERO, Vec3::ZERO) };

    const fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, chart: 0, links: [Link::None; 2], is_buried: false }
    }

    pub(crate) fn is_used(&self) -> bool {
        self.chart != UNUSED
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum SampleKind {
    /// With its object, unless it is a chunk.
    Surface(Option<Id>),
    Ground,
    Scenery,
    #[default]
    Probes,
}

#[derive(Default)]
pub(crate) struct Samples {
    pub kind: SampleKind,
    pub size: [u32; 2],
    /// Metres between texels.
    pub spacing: f32,
    pub has_directions: bool,
    pub all: Vec<Sample>,
    /// The indices of those at which bounced light is gathered.
    pub gathering: Vec<u32>,
    /// The others, each with the two that it is midway between, in an order in which those are known.
    pub between: Vec<[u32; 3]>,
    /// The corners of each square that filtering must not carry light across, and what parts them.
    parted: Vec<([u32; 4], Link)>,
    pub places: Vec<u32>,
    pub walls: Vec<Walls>,
    /// For scenery, the metres round each probe that its object fills.
    pub radii: Vec<f32>,
}

impl Samples {
    pub(crate) fn is_surface(&self) -> bool {
        matches!(self.kind, SampleKind::Surface(_) | SampleKind::Ground)
    }

    pub(crate) fn owner(&self) -> Option<Id> {
        if let SampleKind::Surface(owner) = self.kind { owner } else { None }
    }

    /// What the rays from one of them pass through.
    #[inline]
    pub(crate) fn skip(&self, index: usize, occluder: &Occluder) -> Skip {
        match self.kind {
            SampleKind::Scenery if occluder.object == Some(Id(self.places[index])) => Skip::All,
            SampleKind::Surface(_) => Skip::Nothing,
            // These are far apart, so one inside a rock would darken all that is round the rock.
            SampleKind::Ground | SampleKind::Scenery | SampleKind::Probes if !occluder.is_architecture() => Skip::Backs,
            SampleKind::Ground | SampleKind::Scenery | SampleKind::Probes => Skip::Nothing,
        }
    }

    /// The four beside a texel, each with the link to it.
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = (usize, Link)> {
        let steps = [1, self.size[0] as usize].into_iter().enumerate();
        let both_ways = steps.flat_map(move |(axis, step)| {
            let before = index.checked_sub(step).map(|before| (before, self.all[before].links[axis]));
            before.into_iter().chain([(index + step, self.all[index].links[axis])])
        });
        both_ways.filter(|(_, link)| *link != Link::None)
    }
}
