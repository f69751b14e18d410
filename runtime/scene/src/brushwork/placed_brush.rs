//! A brush in the level, with what each of its faces shows.

use std::{collections::BTreeMap, sync::Arc};

use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    bounds::Aabb,
    brush::{Brush, Contents, FaceKind, FaceTexture},
    model::{BlendMode, Material},
    project::Id,
};

const CLIP_COLOUR: [f32; 4] = [0.85, 0.3, 0.75, 0.25];
const CAP_COLOUR: [f32; 4] = [0.2, 0.21, 0.24, 1.0];

/// Where two faces overlap in one plane, the later kind is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SurfaceKind {
    /// Of a brush that the game doesn't show.
    Clip,
    /// Any that is see-through and no liquid.
    Glass,
    Liquid,
    Masked,
    Sky,
    Opaque,
}

impl SurfaceKind {
    pub fn hides_what_is_behind(self) -> bool {
        self >= Self::Sky
    }
}

/// What the faces of one mesh share.
pub struct Surface {
    pub kind: SurfaceKind,
    pub material: Material,
}

impl Surface {
    fn plain(kind: SurfaceKind, colour: [f32; 4]) -> Arc<Self> {
        let blend = if colour[3] < 1.0 { BlendMode::Translucent } else { BlendMode::Opaque };
        Arc::new(Self { kind, material: Material { colour, blend, unlit: true, ..Material::default() } })
    }
}

pub(super) struct PlacedBrush {
    /// Its object, and its index among that object's brushes.
    pub id: (Id, usize),
    /// In the level's space.
    pub brush: Brush,
    pub bounds: Aabb,
    /// One for each face. None draws nothing.
    pub surfaces: Vec<Option<Arc<Surface>>>,
    /// Nothing inside it can be seen, and no camera in play is there.
    pub is_opaque: bool,
    /// The sun shines through all of a brush that has a face of sky.
    pub casts_shadow: bool,
}

impl PlacedBrush {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let address = |surface: &Option<Arc<Surface>>| surface.as_ref().map(Arc::as_ptr);
        self.id == other.id
            && self.brush == other.brush
            && self.surfaces.iter().map(address).eq(other.surfaces.iter().map(address))
    }
}

/// A picture, a colour, whether it is a liquid's, and the bits of its opacity.
type Look = (AssetPath, [u8; 3], bool, u32);

/// Gives faces that look alike the same `Surface`.
pub(super) struct Surfaces {
    /// With the last call of `place` that checked it.
    textured: BTreeMap<Look, (Arc<Surface>, u64)>,
    calls: u64,
    sky: Arc<Surface>,
    clip: Arc<Surface>,
    /// Closes a brush that the cutaway goes through.
    pub cap: Arc<Surface>,
}

impl Default for Surfaces {
    fn default() -> Self {
        Self {
            textured: BTreeMap::new(),
            calls: 0,
            sky: Surface::plain(SurfaceKind::Sky, [1.0; 4]),
            clip: Surface::plain(SurfaceKind::Clip, CLIP_COLOUR),
            cap: Surface::plain(SurfaceKind::Opaque, CAP_COLOUR),
        }
    }
}

impl Surfaces {
    pub(super) fn place(
        &mut self,
        object: Id,
        brushes: impl Iterator<Item = (usize, Brush)>,
        assets: &Assets,
    ) -> Vec<PlacedBrush> {
        self.calls += 1;
        let place = |(index, brush): (usize, Brush)| {
            let textures = || brush.faces().iter().map(|face| &face.texture);
            let is_unseen = brush.contents == Contents::Clip || textures().all(|it| it.kind == FaceKind::Hidden);
            let surfaces = Vec::from_iter(textures().map(|texture| match texture.kind {
                _ if is_unseen => Some(self.clip.clone()),
                FaceKind::Textured => Some(self.textured(texture, brush.contents, assets)),
                FaceKind::Sky => Some(self.sky.clone()),
                FaceKind::Hidden => None,
            }));
            let is_closed = surfaces.iter().all(|it| it.as_ref().is_some_and(|it| it.kind.hides_what_is_behind()));
            let is_opaque = is_closed && brush.contents == Contents::Solid;
            let casts_shadow = textures().all(|texture| texture.kind != FaceKind::Sky);
            PlacedBrush { id: (object, index), bounds: brush.bounds(), brush, surfaces, is_opaque, casts_shadow }
        };
        brushes.map(place).collect()
    }

    fn textured(&mut self, texture: &FaceTexture, contents: Contents, assets: &Assets) -> Arc<Surface> {
        let key = (texture.picture.clone(), texture.colour, contents == Contents::Liquid, texture.opacity.to_bits());
        let known = self.textured.get(&key);
        if let Some((surface, _)) = known.filter(|known| known.1 == self.calls) {
            return surface.clone();
        }
        // The picture's file or its import settings may have changed.
        let material = assets.face_material(texture, contents);
        // A change to its settings loads the picture anew.
        let look =
            |it: &Material| Vec::from_iter(it.textures.iter().chain(it.maps().map(|map| &map.image)).map(Arc::as_ptr));
        let surface = match known.filter(|known| look(&known.0.material) == look(&material)) {
            Some((surface, _)) => surface.clone(),
            None => {
                self.textured.retain(|_, (surface, _)| Arc::strong_count(surface) > 1);
                let solid = match material.blend {
                    BlendMode::Opaque | BlendMode::OpaqueWithGlow => SurfaceKind::Opaque,
                    BlendMode::Masked => SurfaceKind::Masked,
                    BlendMode::Translucent | BlendMode::Additive => SurfaceKind::Glass,
                };
                Arc::new(Surface { kind: if key.2 { SurfaceKind::Liquid } else { solid }, material })
            }
        };
        self.textured.insert(key, (surface.clone(), self.calls));
        surface
    }

    pub(super) fn in_use(&self) -> impl Iterator<Item = &Arc<Surface>> {
        let all = self.textured.values().map(|(surface, _)| surface).chain([&self.sky]);
        all.filter(|surface| Arc::strong_count(surface) > 1)
    }
}
