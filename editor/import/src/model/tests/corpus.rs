//! Real packs, and files rebuilt from bug reports.

use ridgeline_formats::{import_settings::ClipRole, io::source::FolderSource};
use ridgeline_test_support::corpus;

use super::*;

#[track_caller]
fn load_real(path: &str) -> Model {
    let model = load(&FolderSource::new(corpus()), path);
    assert_eq!(model.warnings, [""; 0], "{path}");
    model
}

fn size(model: &Model) -> Vec3 {
    model.bounds.unwrap().size()
}

fn triangles(model: &Model) -> usize {
    model.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
}

fn has_real_texture(model: &Model) -> bool {
    model.materials.iter().flat_map(|material| &material.textures).any(|texture| **texture != Image::placeholder())
}

/// Over the whole surface, from 0 to 255.
fn average_colour(model: &Model) -> Vec3 {
    let (mut sum, mut total) = (Vec3::ZERO, 0.0);
    for (index, mesh) in model.meshes.iter().enumerate() {
        let (points, material) = (points(model, index, &Pose::default()), &model.materials[mesh.material]);
        for corners in mesh.triangles.iter().map(|face| face.map(|vertex| vertex as usize)) {
            let [a, b, c] = corners.map(|corner| points[corner]);
            let uv = corners.iter().map(|&corner| mesh.uvs[corner]).sum::<glam::Vec2>() / 3.0;
            let under = |image: &Image| {
                let at = (uv.fract_gl() * glam::uvec2(image.width, image.height).as_vec2()).as_uvec2();
                image.pixels[(at.y * image.width + at.x) as usize]
            };
            let texel = material.textures.first().map_or([255; 4], |texture| under(texture)).map(f32::from);
            let area = (b - a).cross(c - a).length();
            sum += Vec3::from_slice(&texel) * Vec3::from_slice(&material.colour) * area;
            total += area;
        }
    }
    sum / total
}

#[test]
#[ignore = "needs the corpus"]
fn a_model_has_the_same_size_and_colours_as_fbx_obj_and_gltf() {
    let names = ["barrel_large", "chest", "floor_tile_large", "stairs", "torch_mounted", "wall", "wall_doorway"];
    for name in names {
        let load_as =
            |folder: &str, extension: &str| load_real(&format!("packs/kaykit-dungeon/{folder}/{name}.{extension}"));
        let gltf = load_as("gltf", if ["chest", "wall_doorway"].contains(&name) { "glb" } else { "gltf.glb" });
        // The pack's OBJ files of these two lack the lid and the door.
        let obj = (!["chest", "wall_doorway"].contains(&name)).then(|| load_as("obj", "obj"));
        for other in obj.into_iter().chain([load_as("fbx", "fbx")]) {
            assert_eq!(triangles(&other), triangles(&gltf), "{name}");
            let (ours, theirs) = (other.bounds.unwrap(), gltf.bounds.unwrap());
            assert!(
                ours.min.abs_diff_eq(theirs.min, 0.002) && ours.max.abs_diff_eq(theirs.max, 0.002),
                "{name}: {ours:?} {theirs:?}"
            );
            let (ours, theirs) = (average_colour(&other), average_colour(&gltf));
            assert!(ours.abs_diff_eq(theirs, 1.0), "{name}: {ours} {theirs}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_robot_has_its_colours_and_clips() {
    let robot = load(&FolderSource::new(corpus()), "packs/quaternius-robot/Robot.fbx");
    let main = robot.materials.iter().find(|material| material.name == "Main").unwrap();
    assert_eq!(main.colour.map(|channel| (channel * 255.0).round() as u8), [202, 147, 55, 255]);
    assert_eq!(robot.clips.len(), 14);
    for role in [ClipRole::Idle, ClipRole::Walk, ClipRole::Run, ClipRole::Attack, ClipRole::Death] {
        assert!(robot.clips_for(role).next().is_some(), "{role:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn draco_and_webp_give_a_textured_cube() {
    for path in ["reported/draco/packed.glb", "reported/webp-texture/tile.glb"] {
        let cube = load_real(path);
        assert!(
            triangles(&cube) == 12 && size(&cube).abs_diff_eq(Vec3::ONE, 0.001) && has_real_texture(&cube),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn an_fbx_with_an_embedded_texture_gives_a_textured_figure_with_a_clip() {
    let figure = load_real("reported/fbx-embedded/Walking.fbx");
    assert!((size(&figure).y - 1.8).abs() < 0.02 && has_real_texture(&figure), "{}", size(&figure));
    assert_eq!(figure.clips.len(), 1);
    assert_ne!(points(&figure, 0, &Pose::at(0, 0.0)), points(&figure, 0, &Pose::at(0, 0.25)));
}

#[test]
#[ignore = "needs the corpus"]
fn each_form_of_obj_gives_a_square_of_its_colour() {
    let square = |name: &str| {
        let model = load_real(&format!("reported/obj-forms/{name}.obj"));
        assert_eq!((triangles(&model), size(&model)), (2, Vec3::new(2.0, 2.0, 0.0)), "{name}");
        model
    };
    for (name, colour) in [("cmt", Vec3::X), ("tab", Vec3::X), ("vt1", Vec3::X), ("twolibs", Vec3::Y)] {
        assert_eq!(average_colour(&square(name)), colour * 255.0, "{name}");
    }
    assert_eq!(vertex_colour(&square("c255")), Some([200, 30, 30, 255]));
}

#[test]
#[ignore = "needs the corpus"]
fn a_trenchbroom_obj_is_textured_by_its_materials_name() {
    assert!(has_real_texture(&load_real("reported/trenchbroom-obj/room.obj")));
}
