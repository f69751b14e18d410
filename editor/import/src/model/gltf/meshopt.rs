//! Decodes a buffer view that meshopt packed, as gltfpack does.

use meshoptimizer_rs::{Workspace, codec};
use ridgeline_formats::Result;
use serde_json::Value;

use crate::model::glb::{Glb, number};

pub(super) const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Such a buffer stands for the decoded data, and usually has no file.
pub(super) fn is_fallback(buffer: &Value) -> bool {
    EXTENSIONS.iter().any(|name| buffer["extensions"][name]["fallback"] == true)
}

pub(super) fn decode(glb: &mut Glb, location: &str, packed: &Value, stream: &[u8]) -> Result<Vec<u8>> {
    let [count, stride] = ["count", "byteStride"].map(|key| number(&packed[key]).unwrap_or(0));
    glb.reserve(count, stride)?;
    let work = &mut Workspace::default();
    let decoded = match packed["mode"].as_str() {
        Some("ATTRIBUTES") => codec::decode_vertex_buffer(count, stride, stream, work),
        Some("TRIANGLES") => codec::decode_index_buffer(count, stride, stream, work),
        Some("INDICES") => codec::decode_index_sequence(count, stride, stream, work),
        _ => return Err(glb.damaged(location, "its meshopt mode is unknown")),
    };
    let damaged = |error| glb.damaged(location, format!("its meshopt data can't be decoded ({error})"));
    let mut bytes = decoded.map_err(damaged)?;
    let filtered = match packed["filter"].as_str() {
        None | Some("NONE") => Ok(()),
        Some("OCTAHEDRAL") => codec::decode_filter_oct(&mut bytes, count, stride, work),
        Some("QUATERNION") => codec::decode_filter_quat(&mut bytes, count, stride, work),
        Some("EXPONENTIAL") => codec::decode_filter_exp(&mut bytes, count, stride, work),
        Some("COLOR") => codec::decode_filter_color(&mut bytes, count, stride, work),
        Some(_) => return Err(glb.damaged(location, "its meshopt filter is unknown")),
    };
    filtered.map_err(damaged)?;
    Ok(bytes)
}
