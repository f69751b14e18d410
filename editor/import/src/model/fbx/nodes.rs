//! The tree of an FBX scene, and which of its meshes are shown.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::Result;
use serde_json::json;
use ufbx::{ElementType, Node, Scene};

use super::{material::Materials, mesh, rotation, vector};
use crate::model::{glb::Glb, textures::Textures};

/// Unreal's names for a model's collision shapes.
const COLLIDER_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];
/// About what a node takes as JSON in memory.
const NODE_BYTES: usize = 1024;

pub(super) fn write(scene: &Scene, glb: &mut Glb, textures: &mut Textures, warnings: &mut Vec<String>) -> Result<()> {
    let shown = shown_meshes(scene, warnings);
    let mut materials = Materials::new(scene, textures);
    let mut written = BTreeMap::new();
    for node in &scene.nodes {
        let (name, local) = (name(node), node.local_transform);
        glb.reserve(1, NODE_BYTES + name.len())?;
        let (translation, rotation, scale) = (vector(local.translation), rotation(local.rotation), vector(local.scale));
        if !(translation.is_finite() && rotation.is_finite() && scale.is_finite()) {
            return Err(glb.damaged(&format!("object \"{name}\""), "its transform is not made of usable numbers"));
        }
        let mut json = json!({"name": name, "translation": translation, "rotation": rotation, "scale": scale});
        if !node.children.is_empty() {
            json["children"] = node.children.iter().map(|child| child.element.typed_id).collect();
        }
        if let Some(mesh) = node.mesh.as_deref().filter(|_| shown.contains(&node.element.typed_id)) {
            // Instances share a mesh, unless they paint it differently.
            let key = (mesh.element.typed_id, Vec::from_iter(node.materials.iter().map(|it| it.element.typed_id)));
            if !written.contains_key(&key) {
                written.insert(key.clone(), mesh::write(node, mesh, glb, &mut materials, warnings)?);
            }
            if let Some(mesh::Written { mesh, skin }) = written[&key] {
                json["mesh"] = mesh.into();
                skin.into_iter().for_each(|skin| json["skin"] = skin.into());
            }
        }
        glb.push("nodes", json);
    }
    // A bone that no vertex follows, such as the slot for a weapon, is still a bone.
    let bones = Vec::from_iter(scene.nodes.iter().filter(|node| node.bone.is_some()).map(|it| it.element.typed_id));
    if !bones.is_empty() {
        glb.push("skins", json!({"joints": bones}));
    }
    glb.push("scenes", json!({"nodes": [scene.root_node.element.typed_id]}));
    Ok(())
}

/// The node that the author made, where `node` is one that `ufbx` added below it.
fn authored(node: &Node) -> &Node {
    match &node.parent {
        Some(parent) if node.is_geometry_transform_helper || node.is_scale_helper => authored(parent),
        _ => node,
    }
}

fn name(node: &Node) -> String {
    let name = &authored(node).element.name;
    if node.is_root {
        "RootNode".into()
    } else if node.mesh.is_none() && node.is_scale_helper {
        format!("{name} scale")
    } else if COLLIDER_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        format!("{name}-colonly")
    } else {
        name.to_string()
    }
}

fn ancestry(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::successors(Some(node), |node| node.parent.as_deref())
}

/// Of several levels of detail, only the finest.
fn shown_meshes(scene: &Scene, warnings: &mut Vec<String>) -> BTreeSet<u32> {
    let names = BTreeSet::from_iter(scene.nodes.iter().map(|node| node.element.name.to_ascii_lowercase()));
    let is_coarser = |node: &Node| {
        let group = node.parent.as_ref().filter(|parent| parent.attrib_type == ElementType::LodGroup);
        let name = node.element.name.to_ascii_lowercase();
        let numbered = name.rsplit_once("_lod").filter(|(_, level)| level.parse::<u8>().is_ok_and(|level| level > 0));
        group.is_some_and(|group| group.children[0].element.typed_id != node.element.typed_id)
            || numbered.is_some_and(|(base, _)| names.contains(&format!("{base}_lod0")))
    };
    let finest = scene.nodes.into_iter().filter(|node| node.mesh.is_some() && !ancestry(node).any(is_coarser));
    let is_kept = |node: &&Node| ancestry(node).all(|node| node.visible) || name(node).ends_with("-colonly");
    let (mut shown, mut hidden): (Vec<&Node>, Vec<&Node>) = finest.partition(is_kept);
    if shown.is_empty() {
        shown = std::mem::take(&mut hidden);
    }
    if let Some(first) = hidden.first() {
        warnings.push(format!("objects that are hidden in the file were left out, such as \"{}\"", name(first)));
    }
    shown.into_iter().map(|node| node.element.typed_id).collect()
}
