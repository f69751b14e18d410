//! Zip files as they are really made, and damaged ones.

use ridgeline_formats::{Error, portable_name};

use super::*;

fn try_zip(bytes: Vec<u8>) -> Result<(TestProject, PreparedImport), Error> {
    let (folder, mut project) = (on_disk(&[("kit.zip", bytes)]), TestProject::default());
    read(&folder.path().join("kit.zip"), &|_| true)?;
    let imported = project.import(&folder, "kit.zip");
    Ok((project, imported))
}

fn replaced(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|found| found == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

/// With another unpacked size in the directory's entry for its last file.
fn stating_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn no_name_leads_out_of_the_pack_or_is_forbidden_on_any_system() {
    let names =
        ["../../up.png", "/root.png", "C:\\drive.png", "a\\..\\..\\back.png", "con.png", "what?.png", "dot./x.png"];
    let (project, imported) = try_zip(zipped(&Vec::from_iter(names.into_iter().zip((1..).map(png))))).unwrap();
    assert_eq!(imported.assets.len(), names.len());
    for path in project.paths() {
        assert!(path.starts_with("assets/kit/") && path.split('/').all(|step| portable_name(step) == step), "{path}");
    }
}

#[test]
fn a_model_finds_a_texture_whose_name_had_to_change() {
    for name in ["aux.png", "what?.png", "10:30.png"] {
        let files = [("Models\\wall.gltf", gltf(1.0, name)), (&format!("Models\\Textures\\{name}"), png(5))];
        assert_eq!(try_zip(zipped(&files)).unwrap().0.red("assets/kit/wall.gltf"), 5, "{name}");
    }
}

#[test]
fn names_are_read_in_the_code_page_that_they_were_written_in() {
    let in_page = |encoding: &'static encoding_rs::Encoding, name| (name, encoding.encode(name).0.into_owned());
    for (name, raw) in [
        in_page(encoding_rs::UTF_8, "Tür"),
        ("Tür", b"T\x81r".to_vec()),
        // The first letter's second byte is a backslash.
        in_page(encoding_rs::SHIFT_JIS, "ソファのテクスチャ"),
        in_page(encoding_rs::GBK, "木头箱子的贴图"),
        in_page(encoding_rs::IBM866, "кирпичная стена"),
    ] {
        let (blank, texture) = ("#".repeat(raw.len()), format!("{name}.png"));
        let zip = zipped(&[("wall.gltf", gltf(1.0, &texture)), (&format!("{blank}.png"), png(5))]);
        let (project, _) = try_zip(replaced(zip, blank.as_bytes(), &raw)).unwrap();
        assert_eq!(project.paths(), [&format!("assets/kit/textures/{texture}"), "assets/kit/wall.gltf"]);
    }
}

#[test]
fn the_artists_own_zip_file_inside_a_download_is_opened() {
    let inner = zipped(&[("wall.gltf", gltf(1.0, "paint.png"))]);
    let (project, _) = try_zip(zipped(&[("source/wall.zip", inner), ("textures/paint.png", png(5))])).unwrap();
    assert_eq!(project.red("assets/kit/wall.gltf"), 5);
}

#[test]
fn a_zip_file_that_is_cut_short_or_changed_anywhere_is_refused_or_read() {
    let zip = zipped(&[("wall.gltf", gltf(1.0, "paint.png")), ("paint.png", png(5))]);
    for length in (4..zip.len()).step_by(7) {
        let error = try_zip(zip[..length].to_vec()).err().unwrap();
        assert!(error.file.ends_with("kit.zip") && error.cause.contains("damaged or cut short"), "{error}");
    }
    for at in 0..zip.len() {
        let mut changed = zip.clone();
        changed[at] ^= 0xff;
        let Ok((project, _)) = try_zip(changed) else { continue };
        assert!(project.files.values().all(|bytes| *bytes == png(5) || *bytes == gltf(1.0, "paint.png")), "byte {at}");
    }
}

#[test]
fn a_zip_bomb_is_refused_by_its_stated_size_or_where_it_passes_that() {
    let zip = zipped(&[("moss.png", png(1)), ("bomb.png", vec![0; 1 << 20])]);
    let error = try_zip(stating_size(zip.clone(), 400 << 20)).err().unwrap();
    assert!(error.file.ends_with("kit.zip") && error.cause.contains("unpacks to far more"), "{error}");

    let (_, imported) = try_zip(stating_size(zip.clone(), 100)).unwrap();
    assert!(imported.refused[0].file.ends_with("bomb.png") && imported.refused[0].cause.contains("damaged"));

    // Each is within the limit, but not both.
    let inner = stating_size(zip, 100 << 20);
    let (_, imported) = try_zip(zipped(&[("a.zip", inner.clone()), ("b.zip", inner)])).unwrap();
    assert!(imported.refused[0].file.ends_with("b.zip") && imported.refused[0].cause.contains("unpacks to far more"));
}
