//! The camera: the player's eye, or a fly-through.

use glam::Vec3;
use ridgeline_formats::project::story::CameraStop;

use crate::{
    TICK,
    maths::{pitch_of, yaw_of},
    state::State,
    view::CameraView,
    world::World,
};

impl State {
    pub fn camera_view(&self, world: &World, blend: f32) -> CameraView {
        let flown = self.story.fly_through.and_then(|(source, seconds)| {
            sample_fly_through(self.story.camera_stops(world, source), (seconds - (1.0 - blend) * TICK).max(0.0))
        });
        let (player, camera) = (&self.player, self.player.camera_at(blend));
        let (position, yaw, pitch, recoil, roll) = match flown {
            Some((position, look_at)) => (position, yaw_of(look_at - position), pitch_of(look_at - position), 0.0, 0.0),
            None => (camera.eye, player.yaw, player.pitch, camera.recoil, camera.roll),
        };
        let under_water = world.water_depth(position) > 0.0;
        let weapon = self.inventory.held.as_ref().and_then(|name| world.definitions().weapons.get(name));
        let zoom = weapon
            .and_then(|it| it.zoom)
            .filter(|_| flown.is_none())
            .map_or(1.0, |it| 1.0 + (it - 1.0) * camera.zoom.clamp(0.0, 1.0));
        CameraView { position, yaw, pitch, recoil, roll, zoom, under_water, scripted: flown.is_some() }
    }
}

/// The camera's position and look-at point, on a spline through the stops that starts and ends at rest.
fn sample_fly_through(stops: &[CameraStop], mut seconds: f32) -> Option<(Vec3, Vec3)> {
    let last = stops.len().checked_sub(1)?;
    let mut index = 0;
    while index < last && seconds >= stops[index].seconds {
        seconds -= stops[index].seconds;
        index += 1;
    }
    let (next, length) = ((index + 1).min(last), stops[index].seconds.max(TICK));
    let t = (seconds / length).min(1.0);
    let curve = |point: fn(&CameraStop) -> Vec3| {
        let tangent = |at: usize| {
            if at == 0 || at == last {
                return Vec3::ZERO;
            }
            let seconds = (stops[at - 1].seconds + stops[at].seconds).max(TICK);
            (point(&stops[at + 1]) - point(&stops[at - 1])) * length / seconds
        };
        let (from, to) = (point(&stops[index]), point(&stops[next]));
        from.lerp(to, t * t * (3.0 - 2.0 * t)) + (tangent(index) * (1.0 - t) - tangent(next) * t) * (t * (1.0 - t))
    };
    Some((curve(|stop| stop.position), curve(|stop| stop.look_at)))
}
