//! What a game loads from its pack is what the editor loads, and holds nothing else of the designer's files.

use std::{collections::BTreeSet, sync::Arc};

use base64::Engine;
use image::{ImageFormat, RgbImage};
use proptest::{prelude::*, sample::Index};
use ridgeline_test_support::{
    corpus,
    sounds::{self, PRIVATE},
};
use serde_json::json;

use super::{
    fixtures::*,
    media::{encode, images},
    sounds::frames,
};
use crate::{
    AssetPath,
    assets::{AssetKind, Assets},
    export::cook::Cooker,
    images::Image,
    import_settings::{AttachedModel, ClipSettings, ColourKey, ImportSettings, ImportTable},
    io::source::{Files, FolderSource, RecordingSource, Source},
    model::{Clip, Marker, MarkerKind, Material, Model, Pose, Vertices, write},
};

/// The editor's assets and the game's.
pub(super) struct EditorAndGame {
    editor: Assets,
    pub game: Assets,
    pack: Files,
    imports: ImportTable,
}

fn cook(source: Arc<dyn Source>, imports: ImportTable, text: &str, kind: AssetKind, path: &str) -> EditorAndGame {
    let mut cooker = Cooker::new(source.clone(), &imports, vec![text.as_bytes()]);
    cooker.add(kind, &path.into()).unwrap();
    let (pack, shipped) = cooker.finish();
    let game = Assets::new(Arc::new(pack.clone()), shipped.clone());
    let both = EditorAndGame { editor: Assets::new(source, imports), game, pack, imports: shipped };
    both.assert_same(kind, &path.into());
    both
}

pub(super) fn cook_files(files: &Files, kind: AssetKind, path: &str) -> EditorAndGame {
    cook(Arc::new(files.clone()), ImportTable::new(), "", kind, path)
}

fn contains_text(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

impl EditorAndGame {
    fn assert_same(&self, kind: AssetKind, path: &AssetPath) {
        self.game.validate(kind, path).unwrap();
        let both = [&self.editor, &self.game];
        match kind {
            AssetKind::Model => assert_same_model(both.map(|it| it.model(path).unwrap()), path),
            AssetKind::Texture => assert!(self.editor.texture(path) == self.game.texture(path), "{path}"),
            AssetKind::Sky => assert!(self.editor.sky(path) == self.game.sky(path), "{path}"),
            AssetKind::Sound => {
                let [editor, game] = both.map(|it| frames(path, &it.source().read(path).unwrap()));
                assert!(editor == game, "{path}");
                assert_eq!(self.editor.sound(path).unwrap().rate(), self.game.sound(path).unwrap().rate());
            }
            AssetKind::Script => assert!(self.editor.script(path) == self.game.script(path), "{path}"),
            AssetKind::File => assert!(self.editor.font_bytes(path) == self.game.font_bytes(path), "{path}"),
        }
    }

    #[track_caller]
    fn assert_lacks(&self, text: &str) {
        for (name, bytes) in &self.pack {
            assert!(!name.contains(text) && !contains_text(bytes, text), "{name} holds {text}");
        }
        assert!(!format!("{:?}", self.imports).contains(text));
    }
}

fn assert_same_model(both: [Arc<Model>; 2], path: &str) {
    let [editor, game] = both.each_ref().map(|model| {
        let clips: Vec<_> = model.clips.iter().map(|clip| Clip { name: String::new(), ..clip.clone() }).collect();
        let points: Vec<_> = model.attachments.iter().map(|point| (point.bone, point.offset)).collect();
        let collision = (model.bounds, model.sphere, model.volume, model.volume_fit, &model.hit_boxes);
        format!("{:?}", (model.meshes.len(), model.placement, model.resting_clip, collision, clips, points))
    });
    assert_eq!(editor, game, "{path}");
    let [editor, game] = &both;
    let poses: Vec<_> = (0..editor.clips.len()).map(|clip| Pose::at(clip, 0.23)).chain([Pose::default()]).collect();
    assert!(poses.iter().all(|pose| editor.bone_transforms(pose) == game.bone_transforms(pose)), "{path}");
    for (ours, theirs) in editor.meshes.iter().zip(&game.meshes) {
        let [own, other] = [ours, theirs].map(|mesh| {
            let normals = match &mesh.vertices {
                Vertices::Fixed { normals, .. } | Vertices::Skinned { normals, .. } => Some(normals),
                Vertices::Morphed { .. } => None,
            };
            (mesh.material, &mesh.triangles, &mesh.uvs, &mesh.colours, normals, mesh.visible, mesh.solid)
        });
        assert!(own == other, "{path}");
        assert!(poses.iter().all(|pose| editor.positions(ours, pose) == game.positions(theirs, pose)), "{path}");
    }
    for index in BTreeSet::from_iter(editor.meshes.iter().map(|mesh| mesh.material)) {
        let (ours, theirs) = (&editor.materials[index], &game.materials[index]);
        let bare = |it: &Material| {
            let (textures, packed_textures, emissive_map, normal_map) = Default::default();
            Material { name: "".into(), textures, packed_textures, emissive_map, normal_map, ..it.clone() }
        };
        let maps = ours.maps().map(|map| (Some((*map.image).clone()), map.wrap, map.transform));
        assert!(maps.eq(theirs.maps().map(|map| (map.decode(), map.wrap, map.transform))), "{path}");
        assert_eq!(format!("{:?}", bare(ours)), format!("{:?}", bare(theirs)), "{path}");
        assert_eq!(ours.textures.len(), theirs.textures.len(), "{path}");
        let is_same = |at: usize| theirs.decode_texture(at).as_ref() == Some(&ours.textures[at]);
        assert!((0..ours.textures.len()).all(is_same), "{path}");
    }
}

fn png_chunk(body: &[u8]) -> Vec<u8> {
    let step = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    let crc = !body.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    [&(body.len() as u32 - 4).to_be_bytes(), body, &crc.to_be_bytes()].concat()
}

/// With private text wherever the texture's format has room for it.
fn tagged(mut image: Vec<u8>) -> Vec<u8> {
    let private = PRIVATE.as_bytes();
    match image[..2] {
        [0x89, _] => {
            let chunks = [&b"tEXtPath\0"[..], b"iTXtXML:com.adobe.xmp\0\0\0\0\0", b"eXIf", b"prVt"];
            image.splice(33..33, chunks.into_iter().flat_map(|start| png_chunk(&[start, private].concat())));
        }
        [0xff, _] => {
            let segment = |marker: u8| [&[0xff, marker, 0, private.len() as u8 + 2], private].concat();
            let end = image.len() - 2;
            image.splice(end..end, segment(0xfe));
            image.splice(2..2, [0xe0, 0xe1, 0xe2, 0xed, 0xee, 0xfe].into_iter().flat_map(segment));
        }
        [10, _] => patch(&mut image, 80, private),
        [0, _] => {
            image[0] = private.len() as u8;
            image.splice(18..18, private.iter().copied());
        }
        _ => {}
    }
    [&image, private].concat()
}

#[test]
fn images_and_skies_ship_as_their_pixels() {
    for image in images().into_iter().map(tagged) {
        let faces = ["ft", "rt", "bk", "lf", "up"].map(|face| (format!("sky_{face}.png"), image.clone()));
        let source: Files = faces.into_iter().chain([("a.png".into(), image.clone())]).collect();
        for (kind, path) in [(AssetKind::Texture, "a.png"), (AssetKind::Sky, "a.png"), (AssetKind::Sky, "sky_up.png")] {
            let keyed = ImportSettings { colour_key: Some(ColourKey::Corner), ..Default::default() };
            cook(Arc::new(source.clone()), [(path.into(), keyed)].into(), "", kind, path).assert_lacks("Secret");
        }
    }
}

fn photograph() -> Vec<u8> {
    let image = RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y) as u8, (x * 3) as u8, (y * 5) as u8]));
    encode(&image, ImageFormat::Jpeg)
}

#[test]
fn a_jpeg_is_no_larger_and_a_texture_that_models_share_ships_once() {
    let model = lopsided().three_ds("wall.jpg");
    let source = files([("a.3ds", model.clone()), ("b.3ds", model), ("wall.jpg", tagged(photograph()))]);
    let imports = ImportTable::new();
    let mut cooker = Cooker::new(Arc::new(source), &imports, Vec::new());
    ["a.3ds", "b.3ds"].into_iter().for_each(|path| cooker.add(AssetKind::Model, &path.into()).unwrap());
    let sizes: Vec<usize> = cooker.finish().0.values().map(Vec::len).collect();
    assert!(sizes.len() == 3 && sizes[2] <= photograph().len(), "{sizes:?}");
}

fn private_gltf() -> Gltf {
    let (mut file, image) = (lopsided().gltf(), tagged(photograph()));
    let data = format!("data:image/jpeg;base64,{}", base64::engine::general_purpose::STANDARD.encode(&image));
    let view = file.view(&image);
    file.view(PRIVATE.as_bytes());
    let json = &mut file.json;
    json["asset"] =
        json!({ "version": "2.0", "generator": PRIVATE, "copyright": PRIVATE, "extras": { "source": PRIVATE } });
    json["extensions"] = json!({ "OWN_notes": { "file": PRIVATE } });
    json["nodes"][0]["name"] = json!(PRIVATE);
    json["images"] = json!([
        { "bufferView": view, "mimeType": "image/jpeg", "name": PRIVATE },
        { "uri": data },
        { "uri": "C:/Users/Secret/Secret.png" },
        { "uri": "/home/Secret/lost.png" },
    ]);
    json["textures"] = (0..4).map(|index| json!({ "source": index })).collect();
    let material =
        |index| json!({ "name": PRIVATE, "pbrMetallicRoughness": { "baseColorTexture": { "index": index } } });
    json["materials"] = (0..4).map(material).collect();
    let attributes = json["meshes"][0]["primitives"][0]["attributes"].clone();
    json["meshes"][0]["primitives"] =
        (0..4).map(|index| json!({ "attributes": attributes, "material": index })).collect();
    file
}

#[test]
fn a_model_of_any_format_ships_with_no_text_of_its_files() {
    let (shape, skin) = (lopsided(), r"C:\Users\Secret\Secret.png");
    let (morph, mut skeletal) = (shape.morph(&["Secret1", "Secret2"]), shape.skeletal());
    skeletal.sequences.push(sequence("Secret walk", 3, |frame| (glam::Vec3::Z * frame, Default::default())));
    (skeletal.joints[1].name, skeletal.meshes[0].texture.name) = ("Secret".into(), skin.into());
    let header = format!("# {PRIVATE}.blend\nmtllib Secret.mtl\no Secret\nusemtl Secret\n");
    let models = [
        ("a.md2", write::md2("a.md2", &morph, &[skin]).unwrap()),
        ("quake.mdl", write::quake("quake.mdl", &morph, &[&[7; 256]]).unwrap()),
        ("goldsrc.mdl", write::goldsrc("Secret.mdl", &skeletal).unwrap()),
        ("a.3ds", shape.three_ds("Secret.png")),
        ("a.glb", private_gltf().glb()),
        ("a.obj", [header.into_bytes(), shape.obj()].concat()),
    ];
    for (path, model) in models {
        assert!(contains_text(&model, "Secret"), "{path}");
        let library = format!("# {PRIVATE}\nnewmtl Secret\nmap_Kd {skin}\n").into_bytes();
        let source = files([(path, model), ("Secret.mtl", library), ("Secret.png", tagged(png([9, 8, 7, 255])))]);
        let both = cook_files(&source, AssetKind::Model, path);
        both.assert_lacks("Secret");
        assert_ne!(both.game.model(&path.into()).unwrap().materials[0].decode_texture(0), Some(Image::placeholder()));
        assert!(both.pack.len() > 1, "{path}");
    }
}

#[test]
fn only_the_parts_and_clips_that_the_game_names_keep_their_names() {
    let (door, mut file) = ("the \"door\" \\ 门", lopsided().gltf());
    let node = |name: &str, x: f32| json!({ "mesh": 0, "name": name, "translation": [x, 0, 0] });
    file.json["nodes"] = json!([node("Secret wall", 0.0), node(door, 4.0), node("Secret cellar", 8.0)]);
    let settings = ImportSettings { hidden_parts: vec![door.into(), "Secret cellar".into()], ..unscaled() };
    let text = String::from_utf8(crate::text::write("", &[door, "wave"], 2).unwrap()).unwrap();
    let source = Arc::new(files([("a.glb", file.glb())]));
    let both = cook(source, [("a.glb".into(), settings)].into(), &text, AssetKind::Model, "a.glb");
    both.assert_lacks("Secret");
    assert_same_model([&both.editor, &both.game].map(|it| it.model_part(&"a.glb".into(), Some(door)).unwrap()), door);
    assert_eq!(both.game.model(&"a.glb".into()).unwrap().hidden_meshes.len(), 1);

    let source = Arc::new(files([("a.md2", md2(&["Secret1", "wave1"], &[]))]));
    let model = cook(source, ImportTable::new(), &text, AssetKind::Model, "a.md2").game.model(&"a.md2".into()).unwrap();
    assert_eq!(["Secret", "", "wave"].map(|name| model.clip_named(name)), [None, None, Some(1)]);
}

#[test]
fn what_a_model_carries_and_the_sounds_of_its_clips_ship_with_their_credits() {
    let mut source = files(lopsided().in_every_format());
    source.extend(files([("skin.png", png([5; 4])), ("roar.wav", sounds::wav(1, 8000, &[1, 2]))]));
    let by = |author: &str| ImportSettings { author: author.into(), ..unscaled() };
    let markers = Some(vec![Marker { frame: 1, kind: MarkerKind::Sound("roar.wav".into()) }]);
    let parent = ImportSettings {
        attached: vec![AttachedModel { model: "a.3ds".into(), bone: "hand".into(), ..Default::default() }],
        clips: vec![ClipSettings { name: "idle".into(), markers, ..Default::default() }],
        ..by("Ann")
    };
    let mut imports = ImportTable::from(["a.3ds", "skin.png", "roar.wav", "a.obj"].map(|path| (path.into(), by(path))));
    imports.insert("goldsrc.mdl".into(), parent);
    let both = cook(Arc::new(source.clone()), imports.clone(), "", AssetKind::Model, "goldsrc.mdl");
    both.assert_same(AssetKind::Sound, &"roar.wav".into());
    assert_eq!(both.game.model(&"goldsrc.mdl".into()).unwrap().meshes.len(), 2);
    assert_eq!(Vec::from_iter(both.imports.values().map(|it| &*it.author)), ["a.3ds", "Ann", "roar.wav", "skin.png"]);

    source.remove("roar.wav");
    let error = Assets::new(Arc::new(source), imports).validate(AssetKind::Model, &"goldsrc.mdl".into()).unwrap_err();
    assert_eq!(error.file, "roar.wav");
}

#[test]
fn sounds_ship_with_no_tags() {
    for (name, bytes) in sounds::irregular_files() {
        assert!(contains_text(&bytes, "Secret"), "{name}");
        cook_files(&files([(name, bytes)]), AssetKind::Sound, name).assert_lacks("Secret");
    }
}

#[test]
fn only_a_font_ships_as_a_font() {
    let source = files([("a.ttf", b"OTTO and tables".to_vec()), ("notes.ttf", PRIVATE.into())]);
    assert_eq!(cook_files(&source, AssetKind::File, "a.ttf").pack["a.ttf"], source["a.ttf"]);
    let error =
        Cooker::new(Arc::new(source), &ImportTable::new(), Vec::new()).add(AssetKind::File, &"notes.ttf".into());
    assert!(error.unwrap_err().cause.contains("TrueType"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_cooked_model_is_refused_or_can_be_posed(index in any::<Index>(), bits in 1..=255_u8) {
        for (path, model) in lopsided().in_every_format() {
            let mut pack = cook_files(&files([(path, model)]), AssetKind::Model, path).pack;
            *index.get_mut(pack.get_mut(path).unwrap()) ^= bits;
            if let Ok(model) = Model::load(&pack, &path.into(), &unscaled()) {
                for mesh in &model.meshes {
                    prop_assert_eq!(model.positions(mesh, &Pose::at(0, 0.1)).len(), mesh.uvs.len());
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_real_file_that_loads_is_the_same_once_cooked() {
    let traces = ["Blender", ".blend", "Users\\", "Users/", "Photoshop", "Exif\0", "xmpmeta", "Lavf", "Khronos"];
    let (mut count, mut before, mut after) = (0, 0, 0);
    let source = Arc::new(RecordingSource::new(Arc::new(FolderSource::new(corpus()))));
    for path in crate::io::source::list_files(&*source, "") {
        let loads = |kind: &AssetKind| {
            source.take_files();
            Assets::new(source.clone(), ImportTable::new()).load(*kind, &path).is_ok()
        };
        let kinds = [AssetKind::Model, AssetKind::Sound, AssetKind::Sky, AssetKind::Texture];
        let mut kinds = kinds.into_iter().filter(|kind| *kind != AssetKind::Sky || path.starts_with("skies/"));
        let Some(kind) = kinds.find(loads) else { continue };
        let files = source.take_files();
        let both = cook_files(&files, kind, &path);
        // A photo keeps the one field that says which way up it is.
        let is_kept = |trace: &str| trace == "Exif\0" && path.starts_with("reported/exif-orientation/");
        traces.into_iter().filter(|trace| !is_kept(trace)).for_each(|trace| both.assert_lacks(trace));
        count += 1;
        before += crate::io::pack::write(&files).unwrap().len();
        after += crate::io::pack::write(&both.pack).unwrap().len();
    }
    eprintln!("{count} assets: {before} bytes packed as they are, {after} cooked");
    assert!(count > 100 && after < before * 2);
}
