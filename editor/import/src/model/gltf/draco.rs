//! Gives each primitive that Draco packed plain accessors of its own.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder, PointAttribute, PointIndex};
use ridgeline_formats::Result;
use serde_json::Value;

use super::{remove, take_extension};
use crate::model::glb::{Glb, items, number};

pub(super) const EXTENSION: &str = "KHR_draco_mesh_compression";
/// About what the decoder takes for each triangle.
const FACE_BYTES: usize = 64;
const TRIANGLES: u32 = 4;

pub(super) fn decode_all(glb: &mut Glb) -> Result<()> {
    let mut streams = Vec::new();
    for mesh in 0..items(&glb.json["meshes"]).len() {
        for index in 0..items(&glb.json["meshes"][mesh]["primitives"]).len() {
            let mut primitive = glb.json["meshes"][mesh]["primitives"][index].take();
            if let Some(packed) = take_extension(&mut primitive, EXTENSION) {
                streams.push(decode(glb, &format!("mesh {mesh}"), &mut primitive, &packed)?);
            }
            glb.json["meshes"][mesh]["primitives"][index] = primitive;
        }
    }
    // The views stay, so that no index changes, and glTF allows none to be empty.
    streams.into_iter().for_each(|view| glb.views[view] = vec![0]);
    Ok(())
}

/// Returns the view that held the stream.
fn decode(glb: &mut Glb, location: &str, primitive: &mut Value, packed: &Value) -> Result<usize> {
    let view = number(&packed["bufferView"]).filter(|&view| view < glb.views.len());
    let view = view.ok_or_else(|| glb.damaged(location, "its Draco data is not there"))?;
    let mesh = decode_stream(glb, location, view)?;
    let points = mesh.num_points();
    for (semantic, id) in packed["attributes"].as_object().into_iter().flatten() {
        let Some(stated) = number(&primitive["attributes"][semantic]) else { continue };
        let attribute = id.as_u64().and_then(|id| mesh.attribute_by_unique_id(id.try_into().ok()?));
        let damaged = glb.damaged(location, format!("its Draco data has no usable {semantic}"));
        let mut accessor = glb.json["accessors"][stated].clone();
        let Some(attribute) = attribute.filter(|attribute| fits(attribute, &accessor)) else { return Err(damaged) };
        let stride = value_size(attribute).next_multiple_of(4);
        glb.reserve(points, stride)?;
        let view = glb.add_view(values(attribute, points, stride).ok_or(damaged)?);
        glb.json["bufferViews"][view]["byteStride"] = stride.into();
        remove(&mut accessor, "byteOffset");
        (accessor["bufferView"], accessor["count"]) = (view.into(), points.into());
        accessor["componentType"] = component_type(attribute.data_type()).into();
        primitive["attributes"][semantic] = glb.push("accessors", accessor).into();
    }
    if mesh.num_faces() > 0 {
        glb.reserve(mesh.num_faces(), 12)?;
        let indices: Vec<u32> = mesh.faces().iter().flatten().map(|point| point.0).collect();
        (primitive["indices"], primitive["mode"]) = (glb.add_indices(&indices).into(), TRIANGLES.into());
    }
    Ok(view)
}

fn decode_stream(glb: &Glb, location: &str, view: usize) -> Result<Mesh> {
    let (bytes, faces) = (glb.bytes_left() as u64, (glb.bytes_left() / FACE_BYTES) as u64);
    let limits = DecodeLimits::default().with_max_faces(faces).with_max_points(faces * 3).with_max_decoded_bytes(bytes);
    let mut mesh = Mesh::new();
    match MeshDecoder::new().decode(&mut DecoderBuffer::new(&glb.views[view]).with_limits(limits), &mut mesh) {
        Ok(()) => Ok(mesh),
        Err(error) if error.kind() == ErrorKind::LimitExceeded => Err(glb.too_large()),
        Err(error) => Err(glb.damaged(location, format!("its Draco data can't be decoded ({})", error.message()))),
    }
}

fn component_type(stored: DataType) -> Option<u32> {
    match stored {
        DataType::Int8 => Some(5120),
        DataType::Uint8 => Some(5121),
        DataType::Int16 => Some(5122),
        DataType::Uint16 => Some(5123),
        DataType::Int32 | DataType::Uint32 => Some(5125),
        DataType::Float32 => Some(5126),
        _ => None,
    }
}

fn fits(attribute: &PointAttribute, accessor: &Value) -> bool {
    let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"].iter().position(|shape| accessor["type"] == *shape);
    component_type(attribute.data_type()).is_some() && shape.map(|at| at + 1) == Some(attribute.num_components().into())
}

fn value_size(attribute: &PointAttribute) -> usize {
    attribute.data_type().byte_length() * usize::from(attribute.num_components())
}

/// Draco stores a value once for all the points that share it.
fn values(attribute: &PointAttribute, points: usize, stride: usize) -> Option<Vec<u8>> {
    let (size, mut bytes) = (value_size(attribute), vec![0; points * stride]);
    for (point, value) in (0..).zip(bytes.chunks_mut(stride)) {
        let index = attribute.mapped_index(PointIndex(point)).0 as usize;
        let start = index.checked_mul(attribute.byte_stride() as usize)?;
        value[..size].copy_from_slice(attribute.buffer().data().get(start..)?.get(..size)?);
    }
    Some(bytes)
}
