//! Draws what the checks found: broken links, and where the player can get to.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Id, Terrain};

use super::{BrokenLink, Check, Problem, ReachMap};
use crate::{
    Session,
    tools::{
        guides::{GuideDrawing, GuideQuad},
        overlay::Rgba,
    },
};

const REACHED: Rgba = [40, 190, 255, 85];
const PIT: Rgba = [255, 40, 40, 190];
const ROUTE: Rgba = [255, 70, 220, 255];
/// Pieces of a route from one arrow to the next.
const ARROW_INTERVAL: usize = 6;
/// Metres from the camera within which tiles are small enough to follow the ground, and are drawn at all.
const NEAR: f32 = 40.0;
const FAR: f32 = 220.0;

impl GuideDrawing {
    /// The selected waypoints, and with `all` the others around `eye`. Broken links are drawn either way.
    pub fn waypoints(&mut self, session: &Session, eye: Vec3, all: bool, broken: &BTreeMap<Id, BrokenLink>) {
        self.waypoint_graph(session, eye, all, |link| broken.contains_key(link));
        self.broken_links(session, eye, broken.iter().map(|(&id, link)| (id, link.place, link.reason)).collect());
    }

    /// The way to a dead end, or by a shortcut.
    pub fn problem_route(&mut self, problem: &Problem) {
        let lifted = Vec::from_iter(problem.route.iter().map(|&feet| feet + Vec3::Y * 0.4));
        for (index, pair) in lifted.windows(2).enumerate() {
            self.overlay.line(pair[0], pair[1], ROUTE);
            if index % ARROW_INTERVAL == 0 {
                self.arrow_head(pair[1], pair[0], ROUTE);
            }
        }
        if let Some(&end) = lifted.last().filter(|_| problem.check == Check::DeadEnd) {
            self.label(end, "Dead end", ROUTE);
        }
    }

    /// Quads over all that the player can get to, in another colour where there is no way out.
    pub fn reach(&mut self, map: &ReachMap, terrain: &Terrain, eye: Vec3) {
        for patch in map.patches(eye.xz(), NEAR, FAR) {
            let ground = |point: Vec2| Vec3::new(point.x, terrain.height_at(point.x, point.y), point.y);
            let (middle, distance) = (patch.centre.xz(), patch.centre.distance(eye));
            let is_on_ground = (ground(middle).y - patch.centre.y).abs() < 0.1 + patch.side * 0.3;
            let at = |point: Vec2| if is_on_ground { ground(point) } else { patch.centre.with_xz(point) };
            let side = patch.side.min(if distance < NEAR { 1.0 } else { (distance / 20.0).max(2.0) });
            let count = (patch.side / side).round() as u8;
            let (half, colour) = (patch.side / f32::from(count) * 0.5, if patch.is_pit { PIT } else { REACHED });
            for step in (0..count).flat_map(|x| (0..count).map(move |z| Vec2::new(x.into(), z.into()))) {
                let point = middle - patch.side * 0.5 + half + step * half * 2.0;
                let sides = [Vec2::X, Vec2::Y].map(|axis| [at(point + axis * half), at(point - axis * half)]);
                // Far ground is drawn coarser than it is, so far tiles lie higher.
                let centre = at(point) + Vec3::Y * (0.06 + half * 0.1 + distance * 0.003);
                let half_axes = sides.map(|[ahead, behind]| (ahead - behind) * 0.5);
                self.quads.push(GuideQuad { centre, half_axes, colour });
            }
        }
    }
}
