//! Which layers can appear on a patch, and the shader code that blends them.

use glam::Vec4;
use ridgeline_formats::project::{MAX_LAYERS, Terrain, TerrainLayer};

use super::patch::PatchMesh;

/// A layer that starts at this slope or more is always projected from the side.
const STEEP_DEGREES: f32 = 25.0;
/// How far the shader's noisy borders reach past a layer's slope and height rule.
const NORMAL_Y_BORDER: f32 = 0.06;
const HEIGHT_BORDER: f32 = 2.0;

/// One of the terrain's layers, as a patch shows it.
pub(super) struct LayerSlot {
    pub layer: usize,
    pub rule_applies: bool,
    /// Its channel in the patch's splat maps.
    channel: Option<usize>,
    reads_paint: bool,
}

impl LayerSlot {
    /// For each splat map, the mask that selects this layer's weight.
    pub(super) fn channels(&self) -> [Vec4; 2] {
        let on_map = |map: usize| self.channel.filter(|channel| channel / 4 == map);
        [0, 1].map(|map| on_map(map).map_or(Vec4::ZERO, |channel| Vec4::AXES[channel % 4]))
    }
}

/// The least and most `normal.y`, then the least and most height.
pub(super) fn rule(layer: &TerrainLayer) -> Vec4 {
    let (gentlest, steepest) = layer.slope.unwrap_or((0.0, 90.0));
    let (lowest, highest) = layer.height.unwrap_or((-1e6, 1e6));
    let least = if steepest >= 90.0 { -1.0 } else { steepest.to_radians().cos() };
    let most = if gentlest <= 0.0 { 2.0 } else { gentlest.to_radians().cos() };
    Vec4::new(least, most, lowest, highest)
}

/// `painted` are the layers in the patch's splat maps. With `only_shown`, layers that can't appear on it are left out.
pub(super) fn slots(terrain: &Terrain, mesh: &PatchMesh, painted: &[usize], only_shown: bool) -> Vec<LayerSlot> {
    let altitude = mesh.bounds.min.y.abs().max(mesh.bounds.max.y.abs());
    let border = HEIGHT_BORDER + 2.2 * (1.0 - mesh.normal_y_range.0) * (altitude * 0.25).min(20.0);
    let slot = |(index, layer): (usize, &TerrainLayer)| {
        let [least, most, lowest, highest] = rule(layer).to_array();
        let by_slope =
            mesh.normal_y_range.1 + NORMAL_Y_BORDER > least && mesh.normal_y_range.0 - NORMAL_Y_BORDER < most;
        let by_height = mesh.bounds.max.y + border > lowest && mesh.bounds.min.y - border < highest;
        let rule_applies = index == 0 || (layer.has_rule() && by_slope && by_height);
        let channel = painted.iter().position(|&painted| painted == index);
        let reads_paint = if only_shown { channel.is_some() } else { !layer.paint.is_empty() };
        let is_kept = rule_applies || channel.is_some() || !only_shown;
        is_kept.then_some(LayerSlot { layer: index, rule_applies, channel, reads_paint })
    };
    terrain.layers.iter().enumerate().take(MAX_LAYERS).filter_map(slot).collect()
}

/// Differences between patches go in uniforms where possible, so that few shader variants serve many patches.
pub(super) fn defines(terrain: &Terrain, slots: &[LayerSlot]) -> String {
    let code = |(index, slot): (usize, &LayerSlot)| {
        let layer = &terrain.layers[slot.layer];
        let is_steep = index > 0 && layer.slope.is_some_and(|(gentlest, _)| gentlest >= STEEP_DEGREES);
        let projection = match (is_steep, slot.reads_paint) {
            (false, _) => "FLAT",
            (true, false) => "STEEP",
            (true, true) => "EITHER",
        };
        let rule = match (index, layer.has_rule()) {
            (0, _) => " colour = texel;".into(),
            (_, true) => format!(" RULE({index})"),
            (_, false) => String::new(),
        };
        let paint = if slot.reads_paint { format!(" PAINT({index})") } else { String::new() };
        format!(" SAMPLE_LAYER({index}, {projection}({index}, layer{index})){rule}{paint}")
    };
    let maps = slots.iter().filter(|slot| slot.reads_paint).count().div_ceil(4);
    format!("#define SPLAT_MAPS {maps}\n#define LAYERS{}\n", slots.iter().enumerate().map(code).collect::<String>())
}
