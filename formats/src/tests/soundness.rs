//! What the renderer and the simulation rely on in any model that loads. The fuzz targets check it too.

use crate::model::{Model, Pose, Vertices};

pub(crate) fn assert_valid(model: &Model) {
    assert!(model.placement.is_finite() && model.placement.matrix3.x_axis.length() > 0.0);
    assert!(model.bounds.is_none_or(|bounds| bounds.size().is_finite()));
    assert_eq!(model.bounds.is_some(), !model.meshes.is_empty());
    for image in model.materials.iter().flat_map(|material| &material.textures) {
        assert!(!image.pixels.is_empty() && image.pixels.len() == (image.width * image.height) as usize);
    }
    assert!(model.bones.iter().enumerate().all(|(index, bone)| bone.parent.is_none_or(|parent| parent < index)));
    assert!(model.hit_boxes.iter().all(|hit_box| hit_box.bone < model.bones.len()));
    assert!(model.attachments.iter().all(|attachment| attachment.bone < model.bones.len()));
    for clip in &model.clips {
        assert!(clip.frame_count > 0 && clip.first_frame + clip.frame_count <= model.choices.frames);
        assert!(clip.frames_per_second > 0.0 && clip.duration().is_finite());
        assert!(clip.markers.iter().all(|marker| marker.frame < clip.frame_count));
    }
    let mut pose = Pose::at(model.clips.len().saturating_sub(1), 0.37);
    pose.fading = Pose::at(0, 1e6).playing.map(|playhead| (playhead, 0.5));
    for (index, mesh) in model.meshes.iter().enumerate() {
        let count = mesh.uvs.len();
        assert!(mesh.material < model.materials.len() && mesh.uvs.iter().all(|uv| uv.is_finite()));
        assert!(mesh.triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < count));
        if let Vertices::Fixed { normals, .. } | Vertices::Skinned { normals, .. } = &mesh.vertices {
            assert!(normals.len() == count && normals.iter().all(|normal| normal.is_finite()));
        }
        if let Vertices::Skinned { bones, weights, .. } = &mesh.vertices {
            assert!(bones.len() == count && weights.len() == count);
            assert!(bones.as_flattened().iter().all(|&bone| usize::from(bone) < model.bones.len()));
        }
        // Posing each of thousands of meshes would slow the fuzzer and show nothing new.
        if index < 8 {
            assert!(model.positions(mesh, &Pose::default()).iter().all(|point| point.is_finite()));
            assert_eq!(model.positions(mesh, &pose).len(), count);
        }
    }
}
