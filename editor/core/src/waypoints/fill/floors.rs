//! Which spots are to be filled, and the clearance at each.

use ridgeline_sim::nav_grid::AreaGraph;

use crate::waypoints::union_find::UnionFind;

/// The clearance of a spot with nothing near it, in squares from a wall or a drop.
pub(super) const MAX_CLEARANCE: u8 = 3;

pub(super) struct Floors<'a> {
    pub plan: &'a AreaGraph<'a>,
    /// Whether each spot is to be filled. Roofs and the tops of crates are not.
    pub wanted: Vec<bool>,
    pub clearance: Vec<u8>,
}

impl<'a> Floors<'a> {
    /// Selects the floors that `spawn_points` are on, and also the widest floor if there are none or with `widest_too`.
    pub(super) fn new(plan: &'a AreaGraph<'a>, homes: &mut Vec<u32>, widest_too: bool) -> Self {
        let (spots, mut partition) = (plan.nodes(), UnionFind::new(plan.nodes().len()));
        let numbers = 0..spots.len() as u32;
        for spot in numbers.clone() {
            plan.neighbours(spot).iter().for_each(|&other| _ = partition.union(spot as usize, other as usize));
        }
        let floors: Vec<usize> = (0..spots.len()).map(|spot| partition.find(spot)).collect();
        if homes.is_empty() || widest_too {
            let mut areas = vec![0.0; spots.len()];
            floors.iter().zip(spots).for_each(|(&floor, spot)| areas[floor] += spot.side * spot.side);
            let widest = numbers.clone().max_by_key(|&floor| f32::to_bits(areas[floor as usize]));
            // Its most open spot, since the first may be a nook that no link can reach.
            let on_widest = numbers.clone().filter(|&spot| Some(floors[spot as usize] as u32) == widest);
            homes.extend(on_widest.max_by_key(|&spot| (spots[spot as usize].side.to_bits(), !plan.is_edge(spot))));
        }
        let mut is_home = vec![false; spots.len()];
        homes.iter().for_each(|&spot| is_home[floors[spot as usize]] = true);

        let mut room: Vec<u8> =
            numbers.clone().map(|spot| if plan.is_edge(spot) { 0 } else { MAX_CLEARANCE }).collect();
        for level in 1..MAX_CLEARANCE {
            for spot in numbers.clone() {
                if room[spot as usize] == level - 1 {
                    let small = plan.neighbours(spot).iter().filter(|&&other| spots[other as usize].side < 2.0);
                    small.for_each(|&other| room[other as usize] = room[other as usize].min(level));
                }
            }
        }
        Self { plan, wanted: floors.into_iter().map(|floor| is_home[floor]).collect(), clearance: room }
    }
}
