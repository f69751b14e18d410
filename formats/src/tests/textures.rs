//! Finding the textures that models name.

use std::sync::Arc;

use super::{cooking::cook_files, fixtures::*};
use crate::{
    assets::AssetKind,
    images::Image,
    import_settings::ImportSettings,
    io::source::{Files, RecordingSource},
    model,
};

const WANTED: [u8; 4] = [10, 20, 30, 255];

#[test]
fn a_texture_is_found_despite_what_happened_to_its_name() {
    for (stated, there, decoy) in [
        ("WALL.PNG", "art/models/wall.png", "art/textures/WALL.PNG"),
        ("C:\\Users\\me\\Desktop\\wall.png", "art/models/wall.png", "art/models/wall.bmp"),
        ("wall.tif", "art/models/Wall.JPG", "art/models/wall2.png"),
        ("wall.bmp", "art/models/wall.bmp", "art/models/wall.png"),
        ("stone\\wall.png", "art/models/Stone/wall.png", "art/models/wall.png"),
        ("/home/me/game/stone/wall.png", "art/stone/wall.png", "art/other/wall.png"),
        ("wall.png", "art/models/Textures/wall.png", "art/textures/wall.png"),
        ("WALL.RGB", "art/textures/wall.tga", "art/textures/._wall.png"),
        ("BRICKW~2.PNG", "art/models/brick wall red.png", "art/models/brick wall grey.png"),
        ("BRICKWAL.PNG", "art/models/brickwall_old.png", "art/models/brick.png"),
        ("brickwall_ol", "art/models/brickwall_old.png", "art/models/brickwall_new.png"),
    ] {
        let model = lopsided().three_ds(stated);
        let source = files([("art/models/a.3ds", model), (there, png(WANTED)), (decoy, png([0; 4]))]);
        assert_eq!(colour_of(&load(&source, "art/models/a.3ds"), 0), WANTED, "{stated}");
    }
}

#[test]
fn one_that_is_missing_broken_or_far_away_gives_a_placeholder_and_a_warning() {
    for (stated, there, bytes) in [
        ("wall.png", "a/b/c/floor.png", png(WANTED)),
        ("wall.png", "a/b/c/wall.png", png(WANTED)[..40].to_vec()),
        ("../../private/wall.png", "a/private/wall.png", png(WANTED)),
        ("notes.txt", "a/b/c/notes.txt", png(WANTED)),
    ] {
        let source = files([("a/b/c/a.3ds", lopsided().three_ds(stated)), (there, bytes)]);
        let model = load(&source, "a/b/c/a.3ds");
        assert_eq!(*model.materials[0].textures[0], Image::placeholder());
        assert!(model.warnings[0].contains(stated));
        assert_eq!(model::inspect(&source, &"a/b/c/a.3ds".into()).unwrap().missing_textures, [stated]);
    }
}

#[test]
fn an_md2_whose_skin_name_is_useless_takes_the_likeliest_image() {
    for (beside, chosen) in [
        (&["ant.png", "imp.png", "skin.png"][..], Some("imp.png")),
        (&["ant.png", "imp10.png", "imp2.png"], Some("imp2.png")),
        (&["ant.png", "skin.png"], Some("skin.png")),
        (&["ant.png"], Some("ant.png")),
        (&["ant.png", "bee.png"], None),
        (&["ant.png", "other.md2"], None),
    ] {
        let mut source: Files = beside.iter().map(|name| (name.to_string(), png(WANTED))).collect();
        source.insert("imp.md2".into(), md2(&["still"], &["lost/"]));
        let model = load(&source, "imp.md2");
        assert_eq!(model.choices.skins[0], chosen.unwrap_or("lost/"));
        assert_eq!(model.warnings.is_empty(), chosen.is_some());
    }
}

#[test]
fn a_chosen_skin_is_the_same_among_only_the_files_that_loading_read() {
    let mut source: Files = (0..4).map(|skin| (format!("imp{skin}.png"), png([skin, 0, 0, 255]))).collect();
    source.insert("imp.md2".into(), md2(&["still"], &[]));
    let (recorder, settings) = (RecordingSource::new(Arc::new(source)), ImportSettings { skin: 2, ..unscaled() });
    model::Model::load(&recorder, &"imp.md2".into(), &settings).unwrap();
    assert_eq!(colour_of(&load_with(&recorder.take_files(), "imp.md2", &settings), 0), [2, 0, 0, 255]);
}

#[test]
fn a_cooked_skin_decodes_and_is_evicted_with_its_model() {
    let source = files([("a.3ds", lopsided().three_ds("wall.png")), ("wall.png", png(WANTED))]);
    let plain = load(&source, "a.3ds");
    let assets = cook_files(&source, AssetKind::Model, "a.3ds").game;
    let packed = assets.model(&"a.3ds".into()).unwrap();
    assert_eq!(packed.materials[0].textures[0].pixels.len(), 1);
    assert_eq!(packed.materials[0].decode_texture(0).unwrap(), *plain.materials[0].textures[0]);
    assert_eq!(plain.materials[0].decode_texture(0), None);

    let watched = Arc::downgrade(&packed);
    assets.evict_unused();
    assert!(Arc::ptr_eq(&packed, &assets.model(&"a.3ds".into()).unwrap()));
    drop(packed);
    assets.evict_unused();
    assert!(watched.upgrade().is_none());
}
