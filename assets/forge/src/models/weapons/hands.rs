//! The player's arms: fingerless gloves and teal sleeves.

use crate::{models::paints::*, prelude::*};

#[derive(Clone, Copy)]
pub(super) struct Arm {
    pub(super) hand: usize,
    forearm: usize,
    /// From the wrist to the elbow, which stays out of sight.
    reach: Vec3,
}

impl Arm {
    /// A hand closed round a bar of `radius` that runs along `grip`'s Y axis, with its thumb up and its wrist at +Z.
    /// `side` is 1 for a right hand and -1 for a left.
    pub(super) fn new(m: &mut ModelBuilder, parent: usize, side: f32, grip: Affine3A, radius: f32) -> Self {
        let name = if side > 0.0 { "right" } else { "left" };
        let wrist = grip.transform_point3(vec3(side * radius * 0.8, -0.008, radius + 0.045));
        let hand = m.bone(&format!("{name}_hand"), parent, wrist);
        m.transformed(grip, |m| fist(m, side, radius));
        let (forearm, reach) = (m.bone(&format!("{name}_forearm"), hand, wrist), vec3(0.2 * side - 0.06, -0.3, 0.36));
        let elbow = wrist + reach;
        m.add(LEATHER, rod(wrist, elbow, 8, &[[-0.05, 0.022], [0.0, 0.034], [0.07, 0.036]]));
        m.add(SKIN, rod(wrist, elbow, 8, &[[0.06, 0.031], [0.2, 0.038]])).detail(0.5);
        m.add(Paint(CREAM.0, Pattern::Plain), rod(wrist, elbow, 8, &[[0.17, 0.042], [0.19, 0.052], [0.27, 0.054]]))
            .detail(0.7);
        let sleeve = [[0.26, 0.047], [0.4, 0.058], [0.46, 0.054], [0.6, 0.064], [1.3, 0.07]];
        m.add(Paint(0x2b7f86, Pattern::Plain), rod(wrist, elbow, 8, &sleeve)).detail(0.4);
        Self { hand, forearm, reach }
    }

    /// Points the forearm back at where the elbow rests. Call it once the hand is posed.
    pub(super) fn follow(self, pose: &mut Pose) {
        let wrist = pose.pivot(self.forearm);
        let drift = (pose.position(self.hand, wrist) - wrist) * 0.6;
        pose.aim(self.forearm, wrist + self.reach, wrist + self.reach + drift);
    }
}

fn fist(m: &mut ModelBuilder, side: f32, radius: f32) {
    let around = radius + 0.009;
    let palm = bevel_box([0.04, 0.096, radius + 0.066], 0.014).turned([0.0, -14.0 * side, 0.0]);
    m.add(LEATHER, palm.at([side * (radius + 0.006), -0.002, radius * 0.5 + 0.018]));
    for (y, girth) in [(0.033, 0.0125), (0.01, 0.013), (-0.013, 0.0125), (-0.035, 0.011)] {
        let joint = |(turn, taper): (f32, f32)| {
            let out = heading(turn * (0.03 / around).min(1.0)) * around;
            [side * out.x, y, -out.y, girth * taper]
        };
        let joints = [(0.0, 1.1), (0.14, 1.1), (0.3, 1.0), (0.44, 0.95), (0.5, 0.5)].map(joint);
        m.add(LEATHER, pipe(6, &joints[..2])).detail(0.7);
        m.add(SKIN, pipe(6, &joints[1..])).detail(0.7);
    }
    let thumb = |x: f32, y, z: f32, girth| [side * x * around, y, z * around, girth];
    m.add(
        LEATHER,
        pipe(
            6,
            &[
                [side * radius * 0.8, -0.005, radius + 0.035, 0.03],
                thumb(-0.1, 0.025, 1.3, 0.024),
                thumb(-0.7, 0.042, 0.85, 0.018),
            ],
        ),
    );
    m.add(
        SKIN,
        pipe(
            6,
            &[
                thumb(-0.62, 0.04, 0.9, 0.016),
                thumb(-0.98, 0.055, 0.45, 0.0155),
                thumb(-1.08, 0.07, 0.0, 0.014),
                thumb(-1.05, 0.076, -0.2, 0.007),
            ],
        ),
    );
}
