//! Each test converts a file, and checks what the game's own reader makes of the result.

mod corpus;
mod damage;
mod fbx_animation;
mod fbx_materials;
mod fbx_meshes;
mod packed;
mod text_fbx;
mod textures;

use glam::Vec3;
use ridgeline_formats::{
    Result,
    bounds::Aabb,
    images::Image,
    import_settings::{ImportSettings, Origin},
    io::source::{Files, Source},
    model::{Model, Pose},
};
use serde_json::Value;

use super::convert;
use crate::Overlay;

fn files<const N: usize>(list: [(&str, Vec<u8>); N]) -> Files {
    list.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).collect()
}

fn png(colour: [u8; 4]) -> Vec<u8> {
    Image::from_fn(2, 2, |_, _| colour).to_png().unwrap()
}

/// At the file's own size and origin, with the converter's warnings among its own.
fn try_load(source: &dyn Source, path: &str) -> Result<Model> {
    let settings = ImportSettings { scale: Some(1.0), origin: Origin::AsInFile, ..ImportSettings::default() };
    let Some(converted) = convert(source, &path.into())? else { return Model::load(source, &path.into(), &settings) };
    let mut model = Model::load(&Overlay { files: converted.files, source }, &converted.path, &settings)?;
    model.warnings.extend(converted.warnings);
    Ok(model)
}

#[track_caller]
fn load(source: &dyn Source, path: &str) -> Model {
    try_load(source, path).unwrap()
}

#[track_caller]
fn converted_json(source: &dyn Source, path: &str) -> Value {
    let converted = convert(source, &path.into()).unwrap().unwrap();
    super::gltf::parse(&converted.files[&*converted.path]).unwrap().0
}

/// In the file's space.
fn points(model: &Model, mesh: usize, pose: &Pose) -> Vec<Vec3> {
    let to_file = model.placement.inverse();
    model.positions(&model.meshes[mesh], pose).into_iter().map(|point| to_file.transform_point3(point)).collect()
}

#[track_caller]
fn assert_bounds(points: Vec<Vec3>, min: [f32; 3], max: [f32; 3]) {
    let found = Aabb::from_points(points).unwrap();
    assert!(found.min.abs_diff_eq(min.into(), 0.01) && found.max.abs_diff_eq(max.into(), 0.01), "{found:?}");
}

/// Of the first texel of a mesh's texture.
#[track_caller]
fn texel(model: &Model, mesh: usize) -> [u8; 4] {
    model.materials[model.meshes[mesh].material].textures[0].pixels[0]
}

#[track_caller]
fn assert_warns(model: &Model, words: &str) {
    assert!(model.warnings.iter().any(|warning| warning.contains(words)), "{:?}", model.warnings);
}

fn vertex_colour(model: &Model) -> Option<[u8; 4]> {
    model.meshes[0].colours.first().copied()
}
