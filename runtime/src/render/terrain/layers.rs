//! Which layers can appear on a patch, and the few shaders that blend them.

use glam::Vec4;
use ridgeline_formats::project::{MAX_LAYERS, Terrain, TerrainLayer};

use super::patch::PatchMesh;
use crate::render::driver::Driver;

pub(in crate::render) const MAX_LAYOUTS: usize = 3;
/// A layer that starts at this slope or more is always projected from the side.
const STEEP_DEGREES: f32 = 25.0;
/// How far the shader's noisy borders reach past a layer's slope and height rule.
const NORMAL_Y_BORDER: f32 = 0.06;
const HEIGHT_BORDER: f32 = 2.0;

/// One of the terrain's layers, as a patch shows it.
#[derive(Clone, Copy)]
pub(super) struct PatchLayer {
    pub layer: usize,
    pub rule_applies: bool,
    /// Its channel in the patch's splat maps.
    channel: Option<usize>,
}

impl PatchLayer {
    /// Fills a slot that the patch has no use for.
    pub(super) const UNUSED: Self = Self { layer: 0, rule_applies: false, channel: None };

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

/// The layers that can appear on a patch, in order. `painted` are those in its splat maps.
pub(super) fn shown(terrain: &Terrain, mesh: &PatchMesh, painted: &[usize]) -> Vec<PatchLayer> {
    let altitude = mesh.bounds.min.y.abs().max(mesh.bounds.max.y.abs());
    let border = HEIGHT_BORDER + 2.2 * (1.0 - mesh.normal_y_range.0) * (altitude * 0.25).min(20.0);
    let shown = |(index, layer): (usize, &TerrainLayer)| {
        let [least, most, lowest, highest] = rule(layer).to_array();
        let by_slope =
            mesh.normal_y_range.1 + NORMAL_Y_BORDER > least && mesh.normal_y_range.0 - NORMAL_Y_BORDER < most;
        let by_height = mesh.bounds.max.y + border > lowest && mesh.bounds.min.y - border < highest;
        let rule_applies = index == 0 || (layer.has_rule() && by_slope && by_height);
        let channel = painted.iter().position(|&painted| painted == index);
        (rule_applies || channel.is_some()).then_some(PatchLayer { layer: index, rule_applies, channel })
    };
    terrain.layers.iter().enumerate().take(MAX_LAYERS).filter_map(shown).collect()
}

/// The layers that one variant of the terrain's shader has room for.
pub(super) struct LayerLayout {
    slots: Vec<Slot>,
    pub defines: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// For the first layer, or one with a rule. These must keep their order.
    Layer(usize),
    /// For any of the layers that are only painted.
    Painted,
}

impl LayerLayout {
    /// Smallest first: for level ground, for ground with little paint, and for every layer in use.
    pub(super) fn all(terrain: &Terrain) -> Vec<Self> {
        let layers = terrain.layers.iter().enumerate().take(MAX_LAYERS);
        let ruled: Vec<usize> =
            layers.clone().filter(|(index, it)| *index == 0 || it.has_rule()).map(|it| it.0).collect();
        let painted = layers.filter(|(index, layer)| !ruled.contains(index) && !layer.paint.is_empty()).count();
        let sizes: [_; MAX_LAYOUTS] =
            [(ruled.len().min(1), painted.min(2)), (ruled.len(), painted / 2), (ruled.len(), painted)];
        let mut sizes = sizes.to_vec();
        sizes.sort_unstable();
        sizes.dedup();
        let layout = |(rules, painted): (usize, usize)| {
            let slots = ruled[..rules].iter().map(|&layer| Slot::Layer(layer));
            Self::new(terrain, slots.chain(std::iter::repeat_n(Slot::Painted, painted)).collect())
        };
        sizes.into_iter().map(layout).collect()
    }

    /// Those that are compiled. The smaller ones save a software renderer much, and a graphics card nothing that matters.
    pub(super) fn for_driver<'a>(all: &'a [Self], driver: &Driver) -> &'a [Self] {
        if driver.is_software { all } else { &all[all.len() - 1..] }
    }

    fn new(terrain: &Terrain, slots: Vec<Slot>) -> Self {
        let (mut code, mut painted) = (String::new(), 0_usize);
        for (index, &slot) in slots.iter().enumerate() {
            let (is_steep, rule, reads_paint) = match slot {
                Slot::Layer(0) => (false, " colour = texel;".into(), !terrain.layers[0].paint.is_empty()),
                Slot::Layer(layer) => {
                    let TerrainLayer { slope, paint, .. } = &terrain.layers[layer];
                    let is_steep = slope.is_some_and(|(gentlest, _)| gentlest >= STEEP_DEGREES);
                    (is_steep, format!(" RULE({index})"), !paint.is_empty())
                }
                Slot::Painted => (false, String::new(), true),
            };
            let projection = match (is_steep, reads_paint) {
                (false, _) => "FLAT",
                (true, false) => "STEEP",
                (true, true) => "EITHER",
            };
            let paint = if reads_paint { format!(" PAINT({index})") } else { String::new() };
            code += &format!(" SAMPLE_LAYER({index}, {projection}({index}, layer{index})){rule}{paint}");
            painted += usize::from(reads_paint);
        }
        Self { slots, defines: format!("#define SPLAT_MAPS {}\n#define LAYERS{code}\n", painted.div_ceil(4)) }
    }

    /// What goes in each slot, or None if there is no room for all that is `shown`.
    pub(super) fn fill(&self, terrain: &Terrain, shown: &[PatchLayer]) -> Option<Vec<PatchLayer>> {
        let mut filled = vec![None; self.slots.len()];
        for &shown in shown {
            let has_own_slot = shown.layer == 0 || terrain.layers[shown.layer].has_rule();
            let wanted = if has_own_slot { Slot::Layer(shown.layer) } else { Slot::Painted };
            let (_, free) = self.slots.iter().zip(&mut filled).find(|(slot, it)| **slot == wanted && it.is_none())?;
            *free = Some(shown);
        }
        Some(filled.into_iter().map(|layer| layer.unwrap_or(PatchLayer::UNUSED)).collect())
    }
}
