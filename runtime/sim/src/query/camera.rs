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
        let flown = self.story.fly_through.and_then(|(cue, seconds)| {
            sample_fly_through(cue.camera_stops(world), (seconds - (1.0 - blend) * TICK).max(0.0))
        });
        if let Some((position, look_at)) = flown {
            let (yaw, pitch) = (yaw_of(look_at - position), pitch_of(look_at - position));
            return CameraView {
                position,
                yaw,
                pitch,
                recoil: 0.0,
                roll: 0.0,
                under_water: world.water_depth(position) > 0.0,
                scripted: true,
            };
        }
        let (player, camera) = (&self.player, self.player.camera_at(blend));
        CameraView {
            position: camera.eye,
            yaw: player.yaw,
            pitch: player.pitch,
            recoil: camera.recoil,
            roll: camera.roll,
            under_water: world.water_depth(camera.eye) > 0.0,
            scripted: false,
        }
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
        let tangent = |at: usize| match at {
            _ if at == 0 || at == last => Vec3::ZERO,
            _ => {
                (point(&stops[at + 1]) - point(&stops[at - 1])) * length
                    / (stops[at - 1].seconds + stops[at].seconds).max(TICK)
            }
        };
        let (from, to) = (point(&stops[index]), point(&stops[next]));
        from.lerp(to, t * t * (3.0 - 2.0 * t)) + (tangent(index) * (1.0 - t) - tangent(next) * t) * (t * (1.0 - t))
    };
    Some((curve(|stop| stop.position), curve(|stop| stop.look_at)))
}
