//! The baked light of one patch, from the tiles that it covers.

use std::sync::{Arc, Weak};

use glam::{Vec2, Vec4};
use ridgeline_formats::project::{Region, TILE, Terrain};
use ridgeline_scene::light::{Channel, ChannelLevels, Irradiance, Lightmap, LightmapKey, linear};
use three_d::{Context, Program};

use super::patch::PatchKey;
use crate::render::{baked_light::BakedLight, light_texture::LightTexture};

pub(super) struct PatchLight {
    texture: LightTexture,
    /// Maps world x and z to the texture: an offset in x and y, and a scale in z.
    transform: Vec4,
    /// What it was made from.
    revision: u64,
    tiles: Vec<Weak<Lightmap>>,
    channels: Vec<(Channel, f32)>,
    open_air: [u8; 4],
}

fn tiles_under<'a>(key: PatchKey, terrain: &Terrain, baked: &BakedLight<'a>) -> Vec<&'a Arc<Lightmap>> {
    let ([width, depth], span) = (terrain.heights.region().max.map(|sample| sample as i32), key.span());
    let touches = key.corner[0] <= width && key.corner[1] <= depth && key.corner.iter().all(|&first| first + span >= 0);
    let Region { min, max } = key.samples(terrain);
    let tiles = Region { min: min.map(|sample| sample.saturating_sub(1)), max }.tiles().points().filter(|_| touches);
    tiles.filter_map(|tile| baked.scene.light.get(LightmapKey::Ground(tile.map(|index| index as u32)))).collect()
}

impl PatchLight {
    /// Makes it anew if what it shows has changed.
    pub(super) fn update<'a>(
        slot: &'a mut Option<Self>,
        context: &Context,
        key: PatchKey,
        terrain: &Terrain,
        baked: &BakedLight,
    ) -> &'a Self {
        // From afar, flicker is not worth the work.
        let levels =
            ChannelLevels { seconds: if key.stride == 1 { baked.levels.seconds } else { 0.0 }, ..baked.levels };
        let open_air =
            Irradiance { colour: linear(baked.scene.environment.ambient), sun: 1.0, ..Irradiance::default() }.texel();
        let revision = baked.scene.light.revision();
        let is_current = |light: &mut Self| {
            let has_same_tiles = || {
                tiles_under(key, terrain, baked).into_iter().map(Arc::as_ptr).eq(light.tiles.iter().map(Weak::as_ptr))
            };
            (light.revision == revision || has_same_tiles())
                && light.open_air == open_air
                && light.channels.iter().all(|&(channel, level)| levels.of(channel) == level)
        };
        let light = match slot.take_if(is_current) {
            Some(current) => current,
            None => Self::new(
                slot.take().map(|old| old.texture),
                context,
                (key, terrain),
                &BakedLight { levels, ..*baked },
                open_air,
            ),
        };
        slot.insert(Self { revision, ..light })
    }

    fn new(
        old: Option<LightTexture>,
        context: &Context,
        (key, terrain): (PatchKey, &Terrain),
        baked: &BakedLight,
        open_air: [u8; 4],
    ) -> Self {
        let (tiles, light) = (tiles_under(key, terrain, baked), &baked.scene.light);
        let own = key.corner.map(|first| u32::try_from(first / TILE as i32).unwrap_or(u32::MAX));
        let (corner, metres) =
            (Vec2::from(key.corner.map(|first| first as f32)) * terrain.cell, key.span() as f32 * terrain.cell);
        // No side is a power of two, or a software renderer would compile the shader again for it.
        let (side, texels) = match light.get(LightmapKey::Ground(own)).filter(|_| key.stride == 1) {
            Some(tile) => (tile.size[0], tile.blended(&tile.levels(&baked.levels)).texels),
            None => {
                let finest = tiles.iter().map(|tile| (tile.size[0] - 1) * key.stride as u32).max();
                let side = finest.unwrap_or(0).clamp(2, if key.stride == 2 { 64 } else { 32 }) + 1;
                let texel = |index: u32| {
                    let point =
                        corner + Vec2::new((index % side) as f32, (index / side) as f32) * metres / (side - 1) as f32;
                    let on_map = point.clamp(Vec2::ZERO, terrain.size()).abs_diff_eq(point, 0.01).then_some(point);
                    on_map
                        .and_then(|point| light.on_ground(terrain, point, &baked.levels))
                        .map_or(open_air, |it| it.texel())
                };
                (side, (0..side * side).map(texel).collect())
            }
        };
        let texture = old.filter(|old| old.side() == side).unwrap_or_else(|| LightTexture::new(context, side));
        texture.fill(context, [0; 2], side, &texels);
        let scale = (side - 1) as f32 / side as f32 / metres;
        let layers = tiles.iter().flat_map(|tile| &tile.layers[1..]);
        Self {
            texture,
            transform: (0.5 / side as f32 - corner * scale).extend(scale).extend(0.0),
            revision: 0,
            channels: layers.map(|layer| (layer.channel, baked.levels.of(layer.channel))).collect(),
            tiles: tiles.into_iter().map(Arc::downgrade).collect(),
            open_air,
        }
    }

    pub(super) fn bind(&self, program: &Program) {
        self.texture.bind(program, "lightmap");
        program.use_uniform_if_required("lightmap_transform", three_d::Vec4::from(self.transform.to_array()));
    }
}
