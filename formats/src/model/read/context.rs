//! What every reader shares: the raw model that it fills, the files near the model, and a memory budget.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::Range,
    sync::Arc,
};

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::{
    AssetPath, Error, Result,
    images::{self, Image},
    import_settings::{Axis, ImportSettings},
    io::{file_search::FileSearch, source::Source},
    model::{BlendMode, Material, Mesh, Model, ModelPart, Vertices, scale::Unit},
};

const MAX_TEXELS: usize = 400_000_000;
const MAX_WARNINGS: usize = 100;
/// Instances and packed frames let a small file expand into a large model, but only this far.
const BASE_MEMORY_BUDGET: usize = 128 << 20;
const MEMORY_BUDGET_PER_BYTE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ModelFormat {
    Md2,
    #[serde(rename = "mdl-quake")]
    Quake,
    #[serde(rename = "mdl-goldsrc")]
    GoldSrc,
    #[serde(rename = "3ds")]
    ThreeDs,
    Gltf,
    Obj,
    /// Only in reports: the editor converts it to glTF.
    Fbx,
}

impl fmt::Display for ModelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["MD2", "Quake MDL", "GoldSrc MDL", "3DS", "glTF", "OBJ", "FBX"][*self as usize])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::model) enum ReadMode {
    Load,
    /// Finds the files of every skin, and decodes none.
    ListFiles,
}

/// The file's own table sizes, where the model doesn't show them.
#[derive(Clone, Copy, Default)]
pub(in crate::model) struct Counts {
    pub stored_triangles: Option<usize>,
    pub skins: Option<usize>,
    pub clips: Option<usize>,
    pub textures: Option<usize>,
}

/// Textures with the bytes that they were decoded from, whose compression an export can keep.
pub(crate) type TextureFiles = Vec<(Arc<Image>, Vec<u8>)>;

/// A model as its file has it. Every vertex belongs to a triangle, and ground speeds are in the file's units.
pub(in crate::model) struct RawModel {
    pub model: Model,
    pub format: ModelFormat,
    pub unit: Unit,
    /// Up and facing.
    pub axes: (Axis, Axis),
    pub counts: Counts,
    /// How many of the last meshes came from another file.
    pub weapon_meshes: usize,
    pub missing_textures: Vec<String>,
    pub files: BTreeSet<AssetPath>,
    pub texture_files: TextureFiles,
}

pub(super) struct ReadContext<'a> {
    source: &'a dyn Source,
    pub path: &'a AssetPath,
    pub settings: &'a ImportSettings,
    pub mode: ReadMode,
    pub search: FileSearch<'a>,
    pub raw: RawModel,
    textures: BTreeMap<AssetPath, Arc<Image>>,
    blends: Vec<(Arc<Image>, BlendMode)>,
    part_names: UniqueNames,
    memory_budget: usize,
    texels: usize,
}

impl<'a> ReadContext<'a> {
    pub(super) fn new(
        source: &'a dyn Source,
        path: &'a AssetPath,
        settings: &'a ImportSettings,
        mode: ReadMode,
        format: ModelFormat,
        file_size: usize,
    ) -> Self {
        let (unit, axes) = match format {
            ModelFormat::Md2 | ModelFormat::Quake => (Unit::Conventional(1.0 / 30.0), (Axis::Z, Axis::X)),
            ModelFormat::GoldSrc => (Unit::Conventional(0.0254), (Axis::Z, Axis::X)),
            ModelFormat::ThreeDs => (Unit::Unknown, (Axis::Z, Axis::MinusY)),
            ModelFormat::Gltf | ModelFormat::Fbx => (Unit::Stated(1.0), (Axis::Y, Axis::Z)),
            ModelFormat::Obj => (Unit::Unknown, (Axis::Y, Axis::Z)),
        };
        let raw = RawModel {
            model: Model::default(),
            format,
            unit,
            axes,
            counts: Counts::default(),
            weapon_meshes: 0,
            missing_textures: Vec::new(),
            files: BTreeSet::new(),
            texture_files: Vec::new(),
        };
        Self {
            source,
            path,
            settings,
            mode,
            search: FileSearch::new(source, path),
            raw,
            textures: BTreeMap::new(),
            blends: Vec::new(),
            part_names: UniqueNames::default(),
            memory_budget: BASE_MEMORY_BUDGET + file_size * MEMORY_BUDGET_PER_BYTE,
            texels: 0,
        }
    }

    pub(super) fn finish(mut self) -> RawModel {
        let model = &mut self.raw.model;
        let mut names = UniqueNames::default();
        model.clips.iter_mut().for_each(|clip| clip.name = names.unique(&clip.name, "clip"));
        model.choices.frames = model.choices.frames.max(model.animation.frame_count());
        self.raw
    }

    pub(super) fn warn(&mut self, warning: String) {
        let warnings = &mut self.raw.model.warnings;
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Accounts for memory before it is taken, where the file's own size doesn't bound it.
    pub(super) fn reserve_memory(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        let too_much =
            || Error::new(self.path, "the model would unfold to far more memory than a file of its size can need");
        self.memory_budget = self.memory_budget.checked_sub(count.saturating_mul(bytes_each)).ok_or_else(too_much)?;
        Ok(())
    }

    pub(super) fn check_limit(&self, count: usize, most: usize, what: &str) -> Result<()> {
        if count <= most {
            return Ok(());
        }
        Err(Error::new(self.path, format!("the model has {count} {what}, and the limit is {most}")))
    }

    pub(super) fn read_companion(&mut self, path: &AssetPath) -> Result<Vec<u8>> {
        let bytes = self.source.read(path)?;
        if self.raw.files.insert(path.clone()) {
            self.memory_budget += bytes.len() * MEMORY_BUDGET_PER_BYTE;
        }
        Ok(bytes)
    }

    /// The chosen one of `count` skins.
    pub(super) fn skin_index(&mut self, count: usize) -> usize {
        let wanted = self.settings.skin;
        if wanted >= count.max(1) {
            self.warn(format!("there is no skin {wanted} among {count}, which count from 0, so the first is shown"));
            return 0;
        }
        wanted
    }

    /// The texture that the file calls `stated`, or a placeholder.
    pub(super) fn find_texture(&mut self, stated: &str) -> Arc<Image> {
        match self.search.find(stated, images::EXTENSIONS) {
            Some(path) => self.load_texture(&path),
            None => self.missing_texture(stated, "it is nowhere near the model"),
        }
    }

    /// A texture whose opacity comes from `mask`.
    pub(super) fn masked_texture(&mut self, colour: Option<&str>, mask: Option<&str>) -> Result<Option<Arc<Image>>> {
        let colour = colour.map(|stated| self.find_texture(stated));
        let Some(stated) = mask else { return Ok(colour) };
        let mask = self.find_texture(stated);
        let is_same = colour.as_ref().is_some_and(|colour| Arc::ptr_eq(colour, &mask));
        if is_same || *mask == Image::placeholder() {
            return Ok(colour);
        }
        self.reserve_memory(colour.as_ref().unwrap_or(&mask).pixels.len(), 4)?;
        Ok(Some(Arc::new(Image::masked(colour.as_deref(), &mask))))
    }

    /// For a map that a surface can do without. If `read` finds none, that leaves a warning but no placeholder.
    pub(super) fn optional_texture(&mut self, read: impl FnOnce(&mut Self) -> Arc<Image>) -> Option<Arc<Image>> {
        let known = (self.raw.missing_textures.len(), self.raw.model.texture_warnings.len());
        let texture = read(self);
        self.raw.missing_textures.truncate(known.0);
        self.raw.model.texture_warnings.truncate(known.1);
        Some(texture).filter(|texture| **texture != Image::placeholder())
    }

    pub(super) fn load_texture(&mut self, path: &AssetPath) -> Arc<Image> {
        self.raw.files.insert(path.clone());
        if let Some(texture) = self.textures.get(path) {
            return texture.clone();
        }
        let source = self.source;
        let texture = self.decode_texture(path.file_name(), || source.read(path));
        self.textures.insert(path.clone(), texture.clone());
        texture
    }

    /// The texture in the bytes that `read` gives, or a placeholder.
    pub(super) fn decode_texture(&mut self, name: &str, read: impl FnOnce() -> Result<Vec<u8>>) -> Arc<Image> {
        if self.mode == ReadMode::ListFiles {
            return Arc::new(Image::placeholder());
        }
        if self.texels > MAX_TEXELS {
            return self.missing_texture(name, "the model's other textures have reached the limit");
        }
        match read().and_then(|bytes| Ok((Arc::new(Image::read_as_stored(name, &bytes)?), bytes))) {
            Ok((texture, bytes)) => {
                self.texels += texture.pixels.len();
                self.raw.texture_files.push((texture.clone(), bytes));
                texture
            }
            Err(error) => self.missing_texture(name, &error.cause),
        }
    }

    pub(super) fn missing_texture(&mut self, name: &str, cause: &str) -> Arc<Image> {
        if !self.raw.missing_textures.iter().any(|missing| missing == name) {
            self.raw.missing_textures.push(name.into());
            let known = self.raw.model.warnings.len();
            self.warn(format!("the texture \"{name}\" is missing: {cause}"));
            self.raw.model.texture_warnings.extend_from_slice(&self.raw.model.warnings[known..]);
        }
        Arc::new(Image::placeholder())
    }

    /// The blend mode that suits a texture's alpha, for formats that store none. Many materials may share one atlas.
    pub(super) fn blend_of(&mut self, texture: &Arc<Image>) -> BlendMode {
        if let Some((_, blend)) = self.blends.iter().find(|(known, _)| Arc::ptr_eq(known, texture)) {
            return *blend;
        }
        let count = |alphas: Range<u8>| texture.pixels.iter().filter(|pixel| alphas.contains(&pixel[3])).count();
        let blend = match count(0..224) {
            0 => BlendMode::Opaque,
            clear if count(32..224) * 2 > clear && clear * 4 > texture.pixels.len() => BlendMode::Translucent,
            _ => BlendMode::Masked,
        };
        self.blends.push((texture.clone(), blend));
        blend
    }

    pub(super) fn add_material(&mut self, material: Material) -> usize {
        self.raw.model.materials.push(material);
        self.raw.model.materials.len() - 1
    }

    /// Returns the part's unique name, which its meshes must use.
    pub(super) fn add_part(&mut self, name: &str, pivot: Option<Vec3>) -> String {
        let name = self.part_names.unique(name, "part");
        self.raw.model.parts.push(ModelPart { name: name.clone(), pivot });
        name
    }

    pub(super) fn add_mesh(
        &mut self,
        part: &str,
        material: usize,
        triangles: Vec<[u32; 3]>,
        uvs: Vec<Vec2>,
        vertices: Vertices,
    ) {
        self.add_coloured_mesh(part, Mesh::new(material, triangles, uvs, vertices), Vec::new());
    }

    /// `colours` has one for each vertex, or none.
    pub(super) fn add_coloured_mesh(&mut self, part: &str, mut mesh: Mesh, colours: Vec<[u8; 4]>) {
        let material = &self.raw.model.materials[mesh.material];
        // The grey of a mesh with no material would darken them.
        if !colours.is_empty() && material.textures.is_empty() && material.colour == Material::untextured().colour {
            mesh.material = self.add_material(Material { colour: [1.0; 4], ..material.clone() });
        }
        // Exporters write white where nothing was painted.
        if colours.iter().any(|colour| *colour != [255; 4]) {
            mesh.colours = colours;
        }
        if !mesh.triangles.is_empty() {
            self.raw.model.meshes.push(Mesh { name: part.into(), ..mesh });
        }
    }
}

/// Numbers the names that are empty or repeated.
#[derive(Default)]
struct UniqueNames(BTreeMap<String, usize>);

impl UniqueNames {
    fn unique(&mut self, name: &str, unnamed: &str) -> String {
        let base = if name.trim().is_empty() { unnamed } else { name };
        let (mut name, mut number) = (base.to_owned(), self.0.get(base).copied().unwrap_or(1));
        while self.0.contains_key(&name) {
            number += 1;
            name = format!("{base} {number}");
        }
        self.0.insert(name.clone(), 1);
        self.0.insert(base.into(), number);
        name
    }
}
