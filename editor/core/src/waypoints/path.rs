//! Previews the path that an enemy would take between two points.

use glam::Vec3;
use ridgeline_sim::{PathSearch, World, walk_tester::WalkTester};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathPreview {
    /// From the start on, with the corners cut as an enemy cuts them.
    pub points: Vec<Vec3>,
    /// Otherwise it ends where pathfinding fails and the enemy would steer directly.
    pub is_complete: bool,
}

impl PathPreview {
    pub fn new(world: &World, from: Vec3, to: Vec3, search: &mut PathSearch) -> Self {
        let mut tester = WalkTester::typical_enemy(world);
        if tester.goes_directly(from, to) {
            return Self { points: vec![from, to], is_complete: true };
        }
        let mut waypoints = Vec::new();
        let mut is_complete = tester.plan_path(from, to, search, &mut waypoints);
        waypoints.remove(0);
        // Enemies don't know which links are broken, so they set out along them and get stuck.
        let legs = waypoints.windows(2).enumerate();
        let mut blocked = legs.filter_map(|(leg, ends)| Some((leg, tester.walk(ends[0], ends[1]).err()?)));
        if let Some((leg, obstacle)) =
            blocked.find(|&(leg, _)| !super::can_jump(world, waypoints[leg], waypoints[leg + 1]))
        {
            waypoints.splice(leg + 1.., [obstacle.place]);
            is_complete = false;
        }
        Self { points: tester.cut_corners(from, &waypoints), is_complete }
    }

    pub fn metres(&self) -> f32 {
        self.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
    }
}
