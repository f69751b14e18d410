//! Attaches one model rigidly to a bone of another.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::{Bone, BoneTransform, Mesh, Model, ModelPart, Pose, Vertices, read::normals};
use crate::import_settings::AttachedModel;

pub(super) fn attach(parent_model: &mut Model, item: &Model, attached: &AttachedModel) -> Result<(), String> {
    let is_wanted = |name: &str| name.eq_ignore_ascii_case(&attached.bone);
    let on_bone = parent_model.bones.iter().position(|bone| is_wanted(&bone.name)).map(|bone| (bone, Vec3::ZERO));
    let on_point = parent_model.attachments.iter().find(|point| is_wanted(&point.name)).map(|it| (it.bone, it.offset));
    let (parent, offset) = on_bone.or(on_point).ok_or(format!("there is no bone named \"{}\"", attached.bone))?;

    let bone_to_object = parent_model.placement * parent_model.bone_transforms(&Pose::default())[parent];
    let turn = attached.rotation.map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
    let position = bone_to_object.transform_point3(offset) + attached.position;
    let inverse_bind = bone_to_object.inverse() * Affine3A::from_rotation_translation(rotation, position);
    let bone = u16::try_from(parent_model.bones.len()).ok().filter(|_| inverse_bind.is_finite());
    let bone = bone.ok_or_else(|| format!("the bone \"{}\" can't carry anything there", attached.bone))?;
    let name = attached.model.stem().to_owned();
    parent_model.bones.push(Bone { inverse_bind, ..Bone::new(name.clone(), Some(parent), BoneTransform::IDENTITY) });

    for mesh in item.meshes.iter().filter(|mesh| mesh.visible) {
        let positions = item.positions(mesh, &Pose::default());
        let normals = match &mesh.vertices {
            Vertices::Fixed { normals, .. } => {
                normals.iter().map(|&normal| item.placement.transform_vector3(normal).normalize_or(Vec3::Y)).collect()
            }
            _ => normals::of_vertices(&positions, &mesh.triangles),
        };
        parent_model.meshes.push(Mesh {
            name: name.clone(),
            material: parent_model.materials.len() + mesh.material,
            triangles: mesh.triangles.clone(),
            uvs: mesh.uvs.clone(),
            colours: mesh.colours.clone(),
            vertices: Vertices::rigid(positions, normals, Some(bone)),
            visible: true,
            solid: false,
        });
    }
    parent_model.materials.extend(item.materials.iter().cloned());
    let pivot = Some(parent_model.placement.inverse().transform_point3(position));
    parent_model.parts.push(ModelPart { name, pivot });
    Ok(())
}
