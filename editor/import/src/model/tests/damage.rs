//! Damaged files give an error that names them, or a model, and never a crash.

use std::fs;

use meshoptimizer_rs::codec::VertexEncoding;
use proptest::{collection::vec, prelude::*, sample::Index};
use ridgeline_test_support::{corpus, seeded};

use super::{packed::*, text_fbx::*, *};

#[track_caller]
fn refusal(name: &str, bytes: &[u8]) -> String {
    let error = convert(&files([(name, bytes.to_vec())]), &name.into()).map(|_| ()).unwrap_err();
    assert_eq!(error.file, name);
    error.cause
}

fn flips() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec((any::<Index>(), prop_oneof![1..16_u8, 1..=255_u8]), 1..4)
}

fn flip(bytes: &mut [u8], flips: &[(Index, u8)]) {
    for (index, bits) in flips {
        *index.get_mut(bytes) ^= bits;
    }
}

fn assert_survives(mut source: Files, model: &str, damaged: &str, flips: &[(Index, u8)]) {
    flip(source.get_mut(damaged).unwrap(), flips);
    match convert(&source, &model.into()) {
        Ok(_) => drop(try_load(&source, model)),
        Err(error) => assert_eq!(error.file, model),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn flipped_bytes_crash_nothing(flips in flips()) {
        assert_survives(files([("a.fbx", waving_flag().bytes())]), "a.fbx", "a.fbx", &flips);
        assert_survives(files([("a.glb", draco_pyramid(|_| {}))]), "a.glb", "a.glb", &flips);
        assert_survives(files([("a.glb", draco_pyramid(|stream| flip(stream, &flips)))]), "a.glb", "a.glb", &[]);
        for damaged in ["a.gltf", "a.bin"] {
            assert_survives(meshopt_triangle("KHR_meshopt_compression", VertexEncoding::DEFAULT), "a.gltf", damaged, &flips);
        }
    }

    #[test]
    #[ignore = "needs the corpus"]
    fn flipped_bytes_in_real_files_crash_nothing(flips in flips()) {
        for file in ["reported/fbx-embedded/Walking.fbx", "packs/kaykit-dungeon/fbx/chest.fbx", "reported/draco/packed.glb"] {
            assert_survives(files([("a", fs::read(corpus().join(file)).unwrap())]), "a", "a", &flips);
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let text = waving_flag().bytes();
    for length in (5..text.len() - 2).step_by(7) {
        assert!(refusal("a.fbx", &text[..length]).contains("cut short"), "{length}");
    }
    for length in (1..110).step_by(3) {
        assert!(refusal("a.glb", &draco_pyramid(|stream| stream.truncate(length))).contains("Draco"), "{length}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_binary_fbx_that_is_cut_short_is_refused() {
    let bytes = fs::read(corpus().join("reported/fbx-embedded/Walking.fbx")).unwrap();
    // The last few hundred bytes are a footer that holds nothing.
    for length in (18..bytes.len() - 200).step_by(97) {
        assert!(refusal("a.fbx", &bytes[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn a_small_file_cannot_expand_without_bound() {
    let mut source = meshopt_triangle("EXT_meshopt_compression", VertexEncoding::DEFAULT);
    let text = String::from_utf8_lossy(&source["a.gltf"]).replace("\"count\":3", "\"count\":3000000000");
    source.insert("a.gltf".into(), text.into_bytes());
    assert!(try_load(&source, "a.gltf").unwrap_err().cause.contains("unfold"));

    let mut fbx = TextFbx::new();
    let lift = fbx.quad("lift", &[]);
    fbx.take("Slow", [0.0, 9e6], lift, ["Lcl Translation", "Y"], &[(0.0, 0.0), (9e6, 1.0)]);
    assert!(refusal("a.fbx", &fbx.bytes()).contains("more than an hour"));

    let mut fbx = TextFbx::new();
    (0..2000).fold(ROOT, |parent, _| fbx.bone("link", parent, &[]));
    assert!(refusal("a.fbx", &fbx.bytes()).contains("deep"));
}
