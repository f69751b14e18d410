//! Each layer costs a texture lookup in every pixel, so a patch's shader has only those that can appear on it.

use glam::Vec4;
use ridgeline_formats::project::{Layer, MAX_LAYERS, Terrain};

use super::patch::PatchMesh;

/// A layer that starts at this slope or more is always projected from the side.
const STEEP_DEGREES: f32 = 25.0;
/// The `normal.y` below which the other layers are too. Must match `ground.glsl`.
const CLIFF_UPNESS: f32 = 0.6;
/// How far the ragged borders in the shader reach past a rule.
const UPNESS_BORDER: f32 = 0.06;
const HEIGHT_BORDER: f32 = 2.0;

/// One of the terrain's layers, as a patch shows it.
pub(super) struct Slot {
    pub layer: usize,
    is_ruled: bool,
    /// Among the patch's paint.
    channel: Option<usize>,
}

/// The least and most `normal.y`, then the least and most height.
pub(super) fn rule(layer: &Layer) -> Vec4 {
    let (gentlest, steepest) = layer.slope.unwrap_or((0.0, 90.0));
    let (lowest, highest) = layer.height.unwrap_or((-1e6, 1e6));
    let least = if steepest >= 90.0 { -1.0 } else { steepest.to_radians().cos() };
    let most = if gentlest <= 0.0 { 2.0 } else { gentlest.to_radians().cos() };
    Vec4::new(least, most, lowest, highest)
}

/// `painted` are the layers in the patch's paint.
pub(super) fn slots(terrain: &Terrain, mesh: &PatchMesh, painted: &[usize]) -> Vec<Slot> {
    let altitude = mesh.bounds.min.y.abs().max(mesh.bounds.max.y.abs());
    let border = HEIGHT_BORDER + 2.2 * (1.0 - mesh.upness.0) * (altitude * 0.25).min(20.0);
    let slot = |(index, layer): (usize, &Layer)| {
        let [least, most, lowest, highest] = rule(layer).to_array();
        let by_slope = mesh.upness.1 + UPNESS_BORDER > least && mesh.upness.0 - UPNESS_BORDER < most;
        let by_height = mesh.bounds.max.y + border > lowest && mesh.bounds.min.y - border < highest;
        let is_ruled = index == 0 || (layer.has_rule() && by_slope && by_height);
        let channel = painted.iter().position(|&painted| painted == index);
        (is_ruled || channel.is_some()).then_some(Slot { layer: index, is_ruled, channel })
    };
    terrain.layers.iter().enumerate().take(MAX_LAYERS).filter_map(slot).collect()
}

pub(super) fn defines(terrain: &Terrain, mesh: &PatchMesh, slots: &[Slot]) -> String {
    let code = |(index, slot): (usize, &Slot)| {
        let is_steep = terrain.layers[slot.layer].slope.is_some_and(|(gentlest, _)| gentlest >= STEEP_DEGREES);
        let projection = match (index > 0 && is_steep, slot.channel) {
            (false, _) => "FLAT",
            (true, None) => "STEEP",
            (true, Some(_)) => "EITHER",
        };
        let rule = match (index, slot.is_ruled) {
            (0, _) => " colour = picture;".into(),
            (_, true) => format!(" RULE({index});"),
            (_, false) => String::new(),
        };
        let paint = slot.channel.map(|channel| format!(" PAINT(shares{}[{}]);", channel / 4, channel % 4));
        format!(" LOOK({index}, {projection}({index}, layer{index}));{rule}{}", paint.unwrap_or_default())
    };
    let sheets = slots.iter().filter(|slot| slot.channel.is_some()).count().div_ceil(4);
    let cliffs = if mesh.upness.0 < CLIFF_UPNESS { "#define CLIFFS\n" } else { "" };
    format!(
        "#define SHEETS {sheets}\n{cliffs}#define LAYERS{}\n",
        slots.iter().enumerate().map(code).collect::<String>()
    )
}
