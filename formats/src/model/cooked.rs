//! Models as a game's pack holds them: loaded, with their import settings applied, and with nothing else of the file.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Attachment, Bone, Clip, Material, Mesh, Model, Vertices, material::stand_in};
use crate::{
    AssetPath, Result,
    images::Image,
    io::{binary, source::Source},
};

const MAGIC: &[u8] = b"RIDGEMDL";

#[derive(Serialize, Deserialize)]
struct Cooked {
    model: Model,
    /// For each material, the files of its maps and then of its textures.
    textures: Vec<Vec<AssetPath>>,
}

impl Model {
    /// Keeps the name of a part or clip only if it `is_named` somewhere. `store` gives a texture a file in the pack.
    pub(crate) fn cook(
        self,
        file: &str,
        is_named: &dyn Fn(&str) -> bool,
        store: &mut dyn FnMut(&Arc<Image>) -> Result<AssetPath>,
    ) -> Result<Vec<u8>> {
        let parts: Vec<_> = self.parts.into_iter().filter(|part| is_named(&part.name)).collect();
        let is_part = |mesh: &Mesh| parts.iter().any(|part| part.name == mesh.name);
        let name_if = |kept: bool, name: String| if kept { name } else { String::new() };
        // Every field is listed, so that a new one can't ship unconsidered.
        let model = Self {
            meshes: self.meshes.into_iter().map(|it| Mesh { name: name_if(is_part(&it), it.name), ..it }).collect(),
            hidden_meshes: self.hidden_meshes.into_iter().filter(is_part).collect(),
            materials: self.materials.into_iter().map(|it| Material { name: String::new(), ..it }).collect(),
            bones: self.bones.into_iter().map(|it| Bone { name: String::new(), ..it }).collect(),
            clips: self.clips.into_iter().map(|it| Clip { name: name_if(is_named(&it.name), it.name), ..it }).collect(),
            attachments: self.attachments.into_iter().map(|it| Attachment { name: String::new(), ..it }).collect(),
            hit_boxes: self.hit_boxes,
            placement: self.placement,
            bounds: self.bounds,
            sphere: self.sphere,
            volume: self.volume,
            volume_fit: self.volume_fit,
            parts_collide_as_meshes: self.parts_collide_as_meshes,
            warnings: Vec::new(),
            texture_warnings: Vec::new(),
            animation: self.animation,
            resting_clip: self.resting_clip,
            parts,
            choices: Default::default(),
        };
        let used: BTreeSet<usize> = model.meshes.iter().chain(&model.hidden_meshes).map(|mesh| mesh.material).collect();
        let mut textures = vec![Vec::new(); model.materials.len()];
        for index in used {
            let material = &model.materials[index];
            let images = material.maps().map(|map| &map.image).chain(&material.textures);
            textures[index] = images.map(&mut *store).collect::<Result<_>>()?;
        }
        binary::write(file, MAGIC, &Cooked { model, textures })
    }

    /// None if `bytes` is another kind of file. The textures stay compressed, since the game only hands them to a
    /// graphics driver, which has its own copy.
    pub(super) fn read_cooked(source: &dyn Source, file: &str, bytes: &[u8]) -> Result<Option<Self>> {
        let Some(Cooked { mut model, textures }) = binary::read(file, MAGIC, bytes)? else { return Ok(None) };
        if !model.has_valid_indices() {
            return Err(binary::damaged(file));
        }
        // Materials that share a file share a stand-in, by which the renderer knows the texture.
        let mut loaded = BTreeMap::<&AssetPath, (Arc<Image>, Arc<[u8]>)>::new();
        let mut load = |path| -> Result<_> {
            if let Entry::Vacant(entry) = loaded.entry(path) {
                entry.insert((stand_in(), source.read(path)?.into()));
            }
            Ok(loaded[path].clone())
        };
        for (material, paths) in model.materials.iter_mut().zip(&textures) {
            let mut paths = paths.iter();
            for (map, path) in material.maps_mut().zip(&mut paths) {
                let (image, packed) = load(path)?;
                (map.image, map.packed) = (image, Some(packed));
            }
            (material.textures, material.packed_textures) = paths.map(&mut load).collect::<Result<_>>()?;
        }
        Ok(Some(model))
    }

    pub(crate) fn validate_packed_textures(&self, file: &str) -> Result<()> {
        let maps = self.materials.iter().flat_map(Material::maps).flat_map(|map| &map.packed);
        let files: BTreeSet<_> = self.materials.iter().flat_map(|it| &it.packed_textures).chain(maps).collect();
        files.into_iter().try_for_each(|bytes| Image::read(file, bytes).map(drop))
    }

    /// The other readers check these as they go.
    fn has_valid_indices(&self) -> bool {
        let is_valid = |mesh: &Mesh| {
            let count = mesh.uvs.len();
            let vertices_are_valid = match &mesh.vertices {
                Vertices::Fixed { positions, normals } => [positions.len(), normals.len()] == [count; 2],
                Vertices::Skinned { positions, normals, bones, weights } => {
                    [positions.len(), normals.len(), bones.len(), weights.len()] == [count; 4]
                        && bones.as_flattened().iter().all(|&bone| usize::from(bone) < self.bones.len())
                }
                Vertices::Morphed { points, frames } => {
                    points.len() == count
                        && !frames.frames.is_empty()
                        && frames.frames.len().checked_mul(frames.points_per_frame) == Some(frames.points.len())
                        && points.iter().all(|&point| (point as usize) < frames.points_per_frame)
                }
            };
            vertices_are_valid
                && [0, count].contains(&mesh.colours.len())
                && mesh.material < self.materials.len()
                && mesh.triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < count)
        };
        let on_bones = self.hit_boxes.iter().map(|it| it.bone).chain(self.attachments.iter().map(|it| it.bone));
        let has_frames = |clip: &Clip| clip.frame_count > 0 && clip.first_frame.checked_add(clip.frame_count).is_some();
        self.meshes.iter().chain(&self.hidden_meshes).all(is_valid)
            && on_bones.max().is_none_or(|bone| bone < self.bones.len())
            && self.bones.iter().enumerate().all(|(index, bone)| bone.parent.is_none_or(|parent| parent < index))
            && self.clips.iter().all(has_frames)
    }
}
