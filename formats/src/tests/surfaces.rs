//! The materials that surface settings make, and the maps that go with a texture.

use std::sync::Arc;

use crate::{
    assets::{AssetKind, Assets, import::list_assets},
    brush::{Contents, FaceTexture},
    export::cook::Cooker,
    images::Image,
    import_settings::ImportTable,
    io::source::Files,
    model::{BlendMode, Material},
    text,
};

const WALL: &str = "assets/wall.png";

/// Each picture has a shade of its own.
fn files(names: &[&str]) -> Files {
    let picture = |shade| Image::from_fn(2, 4, |_, y| [shade, y as u8, 0, 255]).to_png().unwrap();
    names.iter().zip(1..).map(|(name, shade)| (format!("assets/{name}.png"), picture(shade))).collect()
}

fn imports(settings: &str) -> ImportTable {
    text::read("", format!("{{\"{WALL}\": ({settings})}}").as_bytes()).unwrap()
}

fn wall(assets: &Assets) -> Material {
    assets.face_material(&FaceTexture::tiled(WALL, 1.0), Contents::Solid)
}

fn map_shades(material: &Material) -> Vec<u8> {
    material.maps().map(|map| map.image.pixels[0][0]).collect()
}

#[test]
fn maps_are_found_by_their_names_and_exported_with_their_texture() {
    let source = Arc::new(files(&["wall", "wall_luma", "Wall_Normal", "wall_normal_old", "wallé_normal", "other"]));
    let listed = Vec::from_iter(list_assets(&*source).into_iter().map(|(path, _)| path.stem().to_owned()));
    assert_eq!(listed, ["other", "wall", "wall_normal_old", "wallé_normal"]);
    for (settings, shades) in [
        ("", &[3][..]),
        ("surface: (glow: 2)", &[2, 3]),
        (r#"surface: (glow: 2, glow_map: "assets/other.png", bumpiness: 0)"#, &[6]),
        (r#"surface: (normal_map: "assets/lost.png")"#, &[]),
    ] {
        let (imports, editor) = (imports(settings), Assets::new(source.clone(), imports(settings)));
        let mut cooker = Cooker::new(source.clone(), &imports, Vec::new());
        cooker.add(AssetKind::Texture, &WALL.into()).unwrap();
        let (pack, shipped) = cooker.finish();
        assert_eq!(pack.len(), shades.len() + 1, "{settings}");
        assert_eq!(editor.load(AssetKind::Texture, &WALL.into()).unwrap().len(), usize::from(shades.is_empty()));
        for assets in [editor, Assets::new(Arc::new(pack), shipped)] {
            assert_eq!(map_shades(&wall(&assets)), shades, "{settings}");
        }
    }
}

#[test]
fn a_glow_follows_the_frames_and_numbers_out_of_range_are_clamped() {
    let settings = "frames: 2, surface: (glow: 900, opacity: -4, shine: 9, frame_rate: -1, scroll: (900, 0))";
    let material = wall(&Assets::new(Arc::new(files(&["wall"])), imports(settings)));
    assert_eq!(Vec::from_iter(material.emissive_frames.iter().map(|frame| frame.pixels[0][1])), [0, 2]);
    assert_eq!((material.emissive, material.shine, material.scroll.x), ([8.0; 3], 1.0, 20.0));
    assert_eq!((material.blend, material.colour[3], material.textures_per_second), (BlendMode::Translucent, 0.0, 0.1));
}
