//! What changes from frame to frame, as plain data.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{Affine3A, Vec2, Vec3};
use ridgeline_formats::{
    images::Image,
    model::{Model, Pose},
    project::{Colour, Id, light::Lamp},
};

use super::{camera::Camera, quality::RenderQuality};

/// One frame's camera, and all that is drawn besides the render scene's own objects.
#[derive(Clone, Default)]
pub struct FrameView {
    pub camera: Camera,
    /// Drives wind, water and looping clips.
    pub seconds: f32,
    /// Leaves out the scene's objects that play can change, which then come as `actors`.
    pub playing: bool,
    /// Pushes the fog far back, for looking over a whole level.
    pub distant_fog: bool,
    /// Hides everything above this height, with its shadow. Brushes that it goes through get a plain top.
    pub cut_above: Option<f32>,
    /// Draws the brushes that the game doesn't show, translucent.
    pub shows_clip: bool,
    /// Nothing is darker than a dull day, so that a room with no lamps yet can be worked on.
    pub has_work_light: bool,
    pub actors: Vec<RenderActor>,
    /// Metres by which brushwork's textures are moved along, by its index in `actors`.
    pub texture_shifts: BTreeMap<usize, Vec3>,
    /// Drawn last, with its own projection and depth, so that it never clips into walls.
    pub view_model: Option<ViewModel>,
    pub sprites: Vec<Sprite>,
    /// Those that move or last only a moment. In play they include the level's own moving lamps.
    pub lights: Vec<PointLight>,
    /// In play, the level's switched lamps that are lit.
    pub lit_lamps: BTreeSet<Id>,
    /// In play, how far each door is open, from 0 to 1. A prop that is broken, removed or not yet spawned has 1.
    pub openness: BTreeMap<Id, f32>,
    pub lines: Vec<DebugLine>,
    /// Widens the lines on a dense screen. `RenderScene::paint` sets it.
    pub pixels_per_point: f32,
    pub terrain_overlay: TerrainOverlay,
    pub quality: RenderQuality,
}

/// Slope colours and contour lines, drawn on the terrain in the editor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TerrainOverlay {
    /// Colours the terrain by its slope, and red beyond this many degrees.
    pub max_slope: Option<f32>,
    /// Metres of height between contour lines.
    pub contours: Option<f32>,
}

#[derive(Clone)]
pub struct RenderActor {
    pub model: Arc<Model>,
    pub transform: Affine3A,
    pub pose: Pose,
    /// A colour to mix in, such as the flash of a hit; alpha is its strength.
    pub tint: [u8; 4],
    /// The level's object that it is, which may have a lightmap.
    pub object: Option<Id>,
}

/// The weapon in the player's hands. Its transform and sprites are in the camera's space.
#[derive(Clone)]
pub struct ViewModel {
    pub actor: RenderActor,
    pub sprites: Vec<Sprite>,
    pub vertical_fov_degrees: f32,
}

/// A blended quad: a particle, tracer or decal.
#[derive(Clone)]
pub struct Sprite {
    /// None is a soft round dot.
    pub texture: Option<Arc<Image>>,
    pub centre: Vec3,
    /// Metres across.
    pub size: f32,
    pub facing: SpriteFacing,
    /// sRGB with straight alpha; multiplies the texture.
    pub colour: [u8; 4],
    pub additive: bool,
    /// It takes the light where it is, as smoke and stains do.
    pub is_lit: bool,
}

#[derive(Clone, Copy)]
pub enum SpriteFacing {
    /// Faces the camera, turned about its centre.
    Camera { radians: f32 },
    /// Reaches this far to either side of the centre, along the texture's width.
    Streak { half_length: Vec3 },
    /// A streak that has the texture's middle all along it, and a size of its own at its start.
    Beam { half_length: Vec3, start_size: f32 },
    /// Stands on the centre, and shows the half of a streak that is above it.
    Column { height: f32 },
    /// Lies on a surface, turned about its normal.
    Surface { normal: Vec3, radians: f32 },
    /// Lies flat, and reaches this far from its centre to the middles of two sides.
    Flat { halves: [Vec3; 2] },
    /// A piece of a decal. The centre says only where it is lit from.
    Triangle { corners: [Vec3; 3], uvs: [Vec2; 3] },
}

#[derive(Clone, Copy)]
pub struct PointLight {
    pub position: Vec3,
    pub colour: Colour,
    pub brightness: f32,
    pub range: f32,
    /// A spot light's direction, and the degrees across its beam.
    pub cone: Option<(Vec3, f32)>,
}

impl PointLight {
    /// As it flickers at a moment.
    pub(crate) fn of(&Lamp { light, position, direction, .. }: &Lamp, seconds: f32) -> Self {
        let (brightness, cone) =
            (light.brightness * light.flicker.level(seconds), light.cone.map(|degrees| (direction, degrees)));
        Self { position, colour: light.colour, brightness, range: light.range, cone }
    }
}

/// Shows faintly through whatever is in front of it.
#[derive(Clone, Copy)]
pub struct DebugLine {
    pub ends: [Vec3; 2],
    pub colour: [u8; 4],
}
