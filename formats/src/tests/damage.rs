//! Damaged files are rejected with a location, or load as a valid model. They never panic.

use proptest::{collection::vec, prelude::*, sample::Index};

use super::{fixtures::*, gltf, soundness::assert_valid, three_ds};
use crate::{
    Result,
    import_settings::ImportSettings,
    model::{self, Model},
};

fn try_load(name: &str, bytes: &[u8]) -> Result<Model> {
    let loaded = Model::load(&files([(name, bytes.to_vec())]), &name.into(), &ImportSettings::default());
    loaded.inspect(assert_valid).inspect_err(|error| assert_eq!(error.file, name))
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let rich = [("moving.3ds", three_ds::swinging_door()), ("skinned.glb", gltf::skinned().glb())];
    lopsided().in_every_format().into_iter().chain(rich).collect()
}

#[test]
fn every_truncation_is_refused_with_its_location_unless_only_unused_data_is_cut() {
    for (name, bytes) in samples() {
        let describe = |bytes: &[u8]| model::inspect(&files([(name, bytes.to_vec())]), &name.into()).unwrap();
        let whole = describe(&bytes);
        for length in 1..bytes.len() {
            match try_load(name, &bytes[..length]) {
                Err(error) => assert!(error.location.is_some(), "{length} bytes: {error}"),
                // Text cut at the end of a line is a smaller model.
                Ok(_) if name == "a.obj" => {}
                Ok(model) if name.ends_with(".3ds") => {
                    assert!(model.warnings[0].contains("lengths") || model.warnings[1].contains("lengths"))
                }
                Ok(_) => assert_eq!(describe(&bytes[..length]), whole, "{name} at {length} bytes"),
            }
        }
    }
}

#[test]
fn an_extreme_number_anywhere_is_survived() {
    for (name, bytes) in samples() {
        for at in (0..bytes.len().min(1500) - 4).step_by(if name.ends_with(".3ds") { 1 } else { 4 }) {
            for extreme in [i32s(&[-1]), i32s(&[i32::MAX]), i32s(&[0]), i32s(&[60_000]), f32s(&[9e8])] {
                let mut bytes = bytes.clone();
                patch(&mut bytes, at, &extreme);
                try_load(name, &bytes).ok();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn flipped_bytes_are_survived(flips in vec((any::<Index>(), 1..=255_u8), 1..5)) {
        for (name, mut bytes) in samples() {
            for (index, bits) in &flips {
                *index.get_mut(&mut bytes) ^= bits;
            }
            try_load(name, &bytes).ok();
        }
    }
}

#[test]
fn a_file_of_another_kind_is_named_whatever_it_is_called() {
    for (bytes, message) in [
        (b"IDST\x30\0\0\0 and the rest".to_vec(), "a Source engine model, version 48"),
        (b"IDP2\x07\0\0\0 and the rest".to_vec(), "an MD2 model, version 7"),
        (b"IDP3\x0f\0\0\0".to_vec(), "Quake III"),
        (b"MDL5\0\0\0\0".to_vec(), "3D GameStudio MDL5"),
        (b"Kaydara FBX Binary  \0".to_vec(), "a model in FBX format"),
        (b"MM\0*\0\0\0\x08".to_vec(), "a picture in TIFF format"),
        (png([0; 4]), "a picture in PNG format"),
        (b"<?xml version=\"1.0\"?><COLLADA>".to_vec(), "a model in COLLADA format"),
        (Vec::new(), "an empty file"),
        (b"Dear diary, nothing happened.".to_vec(), "not a kind of file that Ridgeline knows"),
    ] {
        let error = try_load("a.mdl", &bytes).unwrap_err();
        assert!(error.cause.contains(message), "{error}");
    }
}

#[test]
fn a_small_file_cannot_expand_without_bound() {
    let mut file = lopsided().gltf();
    file.json["accessors"][0] =
        serde_json::json!({ "componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u64 });
    assert!(try_load("a.glb", &file.glb()).unwrap_err().cause.contains("far more memory"));
}
