//! Props that give light.

use ridgeline_formats::project::light::{Flicker, Light};

use crate::{models::paints::*, prelude::*};

pub(super) const ALL: &[NamedFn<ModelBuilder>] = &[
    ("lamp.3ds", lamp),
    ("torch.3ds", torch),
    ("chandelier.3ds", chandelier),
    ("wall_lamp.3ds", wall_lamp),
    ("hanging_lamp.3ds", hanging_lamp),
    ("lantern.3ds", lantern),
    ("brazier.3ds", brazier),
];

const BULB: Light = Light {
    colour: [255, 226, 184],
    brightness: 0.9,
    range: 10.0,
    radius: 0.12,
    cone: None,
    wrap: 0.2,
    flicker: Flicker::Steady,
    switchable: false,
};
pub(super) const FLAME: Light = Light { colour: [255, 198, 134], flicker: Flicker::Flame, ..BULB };
const WHITE_LIGHT: Paint = Paint(0xfff2c8, Pattern::Glow);

/// The lantern's middle is 2.7 m up.
fn lamp(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 128, ColliderKind::Box);
    m.add(STONE, bevel_box([0.46, 0.4, 0.46], 0.05).tapered(0.4).at([0.0, 0.2, 0.0]));
    m.add(IRON, lathe(6, &[[0.4, 0.14], [0.7, 0.08], [2.2, 0.055], [2.34, 0.07], [2.46, 0.19]]));
    m.add(BRASS, lathe(6, &[[0.95, 0.08], [1.0, 0.11], [1.05, 0.08]]));
    m.add(AMBER_LIGHT, lathe(4, &[[2.46, 0.17], [2.92, 0.27]]));
    for z in [-1.0, 1.0] {
        m.pair(IRON, beam([0.12, 2.44, 0.12 * z], [0.19, 2.93, 0.19 * z], 0.04));
    }
    m.add(TEAL, lathe(4, &[[2.9, 0.37], [2.95, 0.38], [3.08, 0.16], [3.2, 0.06]]));
    m.add(BRASS, ball(5, [0.06; 3]).at([0.0, 3.24, 0.0]));
    m.gives(Light { range: 11.0, brightness: 1.2, ..BULB }, [0.0, 2.7, 0.0]);
    m
}

/// Hangs on a wall at +Z.
fn torch(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 64, ColliderKind::None);
    m.add(IRON, bevel_box([0.16, 0.4, 0.04], 0.015).at([0.0, 0.2, 0.14]));
    m.add(IRON, beam([0.0, 0.12, 0.13], [0.0, 0.34, -0.04], 0.04));
    m.add(DARK_TIMBER, lathe(6, &[[0.05, 0.02], [0.5, 0.04]]).at([0.0, 0.0, -0.05]));
    m.add(IRON, lathe(6, &[[0.42, 0.05], [0.56, 0.11]]).faceted().at([0.0, 0.0, -0.05]));
    m.add(FIRE_LIGHT, lathe(6, &[[0.56, 0.08], [0.64, 0.1], [0.72, 0.065]]).at([0.0, 0.0, -0.05]));
    m.add(AMBER_LIGHT, lathe(6, &[[0.72, 0.065], [0.88, 0.0]]).at([0.0, 0.0, -0.05]));
    m.gives(Light { range: 7.0, brightness: 1.0, ..FLAME }, [0.0, 0.8, -0.3]);
    m
}

/// Hangs from a ceiling, 1.1 m above its origin.
fn chandelier(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 128, ColliderKind::None);
    m.add(IRON, lathe(12, &[[0.0, 0.58], [0.0, 0.7], [0.07, 0.7], [0.07, 0.58], [0.0, 0.58]]).faceted());
    m.add(IRON, lathe(6, &[[0.7, 0.05], [0.76, 0.02], [1.04, 0.02], [1.1, 0.14]]));
    for turn in phases(3).map(|turn| [0.0, 360.0 * turn + 30.0, 0.0]) {
        m.add(IRON, beam([0.0, 0.74, 0.0], [0.0, 0.06, 0.63], 0.025).turned(turn));
    }
    for turn in phases(6).map(|turn| [0.0, 360.0 * turn, 0.0]) {
        m.add(CREAM, lathe(5, &[[0.07, 0.035], [0.25, 0.03]]).at([0.0, 0.0, 0.64]).turned(turn));
        m.add(AMBER_LIGHT, lathe(4, &[[0.25, 0.01], [0.29, 0.04], [0.39, 0.0]]).at([0.0, 0.0, 0.64]).turned(turn));
    }
    m.gives(Light { colour: [255, 216, 164], brightness: 0.8, radius: 0.25, ..FLAME }, [0.0, 0.2, 0.0]);
    m
}

/// A caged bulb on a bracket, which hangs on a wall at +Z.
fn wall_lamp(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 64, ColliderKind::Box);
    m.add(IRON, block([0.16, 0.3, 0.03]).at([0.0, 0.3, 0.165]));
    m.add(IRON, beam([0.0, 0.4, 0.16], [0.0, 0.43, -0.03], 0.04));
    m.add(TEAL, lathe(6, &[[0.28, 0.16], [0.35, 0.09], [0.44, 0.04]]).faceted().at([0.0, 0.0, -0.03]));
    m.add(WHITE_LIGHT, lathe(6, &[[0.03, 0.04], [0.09, 0.08], [0.28, 0.08]]).at([0.0, 0.0, -0.03]));
    m.add(IRON, lathe(6, &[[0.15, 0.09], [0.17, 0.09]]).at([0.0, 0.0, -0.03]));
    m.add(IRON, lathe(6, &[[0.0, 0.02], [0.03, 0.05]]).at([0.0, 0.0, -0.03]));
    m.gives(Light { range: 7.0, ..BULB }, [0.0, 0.1, -0.26]);
    m
}

/// A shaded bulb that hangs from a ceiling, 1.1 m above its origin.
fn hanging_lamp(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 64, ColliderKind::Box);
    m.add(IRON, lathe(4, &[[0.36, 0.015], [1.04, 0.015], [1.1, 0.09]]));
    m.add(TEAL, lathe(8, &[[0.1, 0.4], [0.13, 0.4], [0.28, 0.13], [0.38, 0.07]]).faceted());
    m.add(WHITE_LIGHT, lathe(8, &[[0.0, 0.06], [0.07, 0.13], [0.099, 0.34]]));
    m.gives(
        Light { colour: [255, 234, 200], brightness: 1.3, range: 12.0, cone: Some(150.0), ..BULB },
        [0.0, -0.14, 0.0],
    );
    m
}

/// An oil lantern, to stand or to hang by its handle.
fn lantern(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 64, ColliderKind::Box);
    m.add(IRON, lathe(6, &[[0.0, 0.12], [0.07, 0.12], [0.1, 0.07]]).faceted());
    m.add(AMBER_LIGHT, lathe(6, &[[0.1, 0.06], [0.18, 0.09], [0.3, 0.06]]));
    m.add(IRON, lathe(6, &[[0.3, 0.1], [0.37, 0.04]]).faceted());
    m.pair(IRON, beam([0.115, 0.07, 0.0], [0.1, 0.34, 0.0], 0.015));
    m.pair(IRON, beam([0.1, 0.34, 0.0], [0.0, 0.5, 0.0], 0.015));
    m.gives(Light { colour: [255, 214, 156], brightness: 0.8, range: 6.0, ..FLAME }, [0.0, 0.2, 0.0]);
    m
}

/// A bowl of coals on three legs.
fn brazier(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 64, ColliderKind::Box);
    for turn in phases(3).map(|turn| [0.0, 360.0 * turn, 0.0]) {
        m.add(IRON, beam([0.0, 0.0, 0.36], [0.0, 0.78, 0.14], 0.06).turned(turn));
        m.add(AMBER_LIGHT, spike([0.0, 1.0, 0.12], [0.03, 1.3, 0.08], 0.11).turned(turn));
    }
    m.add(IRON, lathe(8, &[[0.7, 0.12], [0.82, 0.34], [1.0, 0.44]]).faceted()).band(
        BRASS.0,
        [0.0, 0.98, 0.0],
        [1.0, 0.05, 1.0],
    );
    m.add(FIRE_LIGHT, lathe(8, &[[1.0, 0.37], [1.09, 0.15]]));
    m.gives(Light { brightness: 1.2, range: 10.0, radius: 0.2, ..FLAME }, [0.0, 1.55, 0.0]);
    m
}
