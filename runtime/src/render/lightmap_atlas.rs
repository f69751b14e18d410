//! Keeps the lightmaps of brushwork and models in a few large textures, so that copies of a model are drawn together.
//!
//! A lightmap's layers are added up on the processor whenever one of their levels changes. A shader therefore reads one
//! texel, however many lamps there are.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use glam::{Vec3, Vec4};
use ridgeline_scene::light::{Channel, Layer, Lightmap, LightmapKey, MAX_SIDE};
use three_d::{Context, Program};

use super::{baked_light::BakedLight, light_texture::LightTexture};

/// Where a lightmap is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct AtlasSlot {
    pub page: usize,
    /// From its texels to the page's coordinates: an offset in x and y, and a scale in z.
    pub transform: Vec4,
}

struct Page {
    light: LightTexture,
    /// Made when a surface on the page has a normal map or shine.
    directions: Option<LightTexture>,
    /// Each row's top, its height and how much of its width is taken.
    shelves: Vec<[u32; 3]>,
}

struct Entry {
    page: usize,
    first: [u32; 2],
    size: [u32; 2],
    /// What it was filled from, and in which frame it was last checked.
    source: Weak<Lightmap>,
    levels: Vec<f32>,
    frame: u64,
}

#[derive(Default)]
pub(super) struct LightmapAtlas {
    pages: Vec<Page>,
    entries: HashMap<LightmapKey, Entry>,
    frame: u64,
    /// How many pages there were when there was last no waste.
    pages_needed: usize,
}

impl Page {
    fn allocate(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let fits = |shelf: &[u32; 3]| (height..=height * 3 / 2 + 2).contains(&shelf[1]) && shelf[2] + width <= MAX_SIDE;
        let index = self.shelves.iter().position(fits).or_else(|| {
            let top = self.shelves.last().map_or(0, |last| last[0] + last[1]);
            (top + height <= MAX_SIDE).then(|| self.shelves.push([top, height, 0]))?;
            Some(self.shelves.len() - 1)
        })?;
        let [top, _, taken] = &mut self.shelves[index];
        Some([std::mem::replace(taken, *taken + width), *top])
    }

    fn fill(&mut self, context: &Context, first: [u32; 2], width: u32, layer: &Layer) {
        self.light.fill(context, first, width, &layer.texels);
        if !layer.directions.is_empty() {
            let texels =
                Vec::from_iter(layer.directions.iter().map(|&[x, y, z]| [x, y, z, 0].map(|it| it as u8 ^ 128)));
            self.directions
                .get_or_insert_with(|| LightTexture::new(context, MAX_SIDE))
                .fill(context, first, width, &texels);
        }
    }
}

impl LightmapAtlas {
    /// Edits leave holes, so once there are many it starts afresh.
    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        if self.pages.len() > self.pages_needed {
            self.entries.retain(|_, entry| entry.source.strong_count() > 0);
            let used: u32 = self.entries.values().map(|entry| entry.size[0] * entry.size[1]).sum();
            if self.pages.len() > 2 + (used / (MAX_SIDE * MAX_SIDE / 3)) as usize {
                (self.pages, self.entries) = Default::default();
            }
            self.pages_needed = self.pages.len();
        }
    }

    /// Uploads it if it has changed. One that is not baked yet gets one texel, with the light at `centre`.
    ///
    /// Ask for all that a frame needs before drawing any, or a software renderer has to finish what it has drawn so far.
    pub(super) fn slot(&mut self, context: &Context, key: LightmapKey, centre: Vec3, baked: &BakedLight) -> AtlasSlot {
        let map = baked.scene.light.get(key);
        let size = map.map_or([1; 2], |map| map.size);
        if self.entries.get(&key).is_none_or(|entry| entry.size != size) {
            let (page, first) = self.allocate(context, size);
            self.entries
                .insert(key, Entry { page, first, size, source: Weak::new(), levels: Vec::new(), frame: u64::MAX });
        }
        let Some(entry) = self.entries.get_mut(&key) else { return AtlasSlot::default() };
        if std::mem::replace(&mut entry.frame, self.frame) != self.frame {
            entry.refresh(&mut self.pages[entry.page], context, map, (centre, baked));
        }
        let [x, y] = entry.first.map(|texel| texel as f32 + 0.5);
        AtlasSlot { page: entry.page, transform: Vec4::new(x, y, map.is_some().into(), 0.0) / MAX_SIDE as f32 }
    }

    fn allocate(&mut self, context: &Context, size: [u32; 2]) -> (usize, [u32; 2]) {
        let found = self.pages.iter_mut().enumerate().find_map(|(index, page)| Some((index, page.allocate(size)?)));
        found.unwrap_or_else(|| {
            let mut page = Page { light: LightTexture::new(context, MAX_SIDE), directions: None, shelves: Vec::new() };
            let first = page.allocate(size).unwrap_or_default();
            self.pages.push(page);
            (self.pages.len() - 1, first)
        })
    }

    pub(super) fn bind(&self, program: &Program, page: usize) {
        if let Some(Page { light, directions, .. }) = self.pages.get(page) {
            light.bind(program, "lightmap");
            directions.as_ref().unwrap_or(light).bind(program, "light_directions");
            program.use_uniform_if_required("has_light_directions", f32::from(directions.is_some()));
        }
    }
}

impl Entry {
    fn refresh(
        &mut self,
        page: &mut Page,
        context: &Context,
        map: Option<&Arc<Lightmap>>,
        (centre, baked): (Vec3, &BakedLight),
    ) {
        let Some(map) = map else {
            let texel = baked.at(centre).texel();
            if std::mem::replace(&mut self.levels, texel.map(f32::from).into()) != self.levels {
                let directions = Vec::from_iter(page.directions.is_some().then_some([0; 3]));
                page.fill(context, self.first, 1, &Layer { channel: Channel::STEADY, texels: vec![texel], directions });
            }
            return;
        };
        let levels = map.levels(&baked.levels);
        if self.source.as_ptr() != Arc::as_ptr(map) || self.levels != levels {
            page.fill(context, self.first, self.size[0], &map.blended(&levels));
            (self.source, self.levels) = (Arc::downgrade(map), levels);
        }
    }
}
