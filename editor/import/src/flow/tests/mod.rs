//! Imports from folders and zip files that are built here.

mod corpus;
mod files;
mod packs;
mod replacing;
mod zip_files;

use std::{fs, io::Write, path::Path};

use ridgeline_formats::{
    AssetPath, assets::import::list_assets, images::Image, import_settings::ImportTable, io::source::Files,
    model::Model,
};
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{OnChange, PreparedImport, read};

type Listed<'a> = &'a [(&'a str, Vec<u8>)];

fn png(red: u8) -> Vec<u8> {
    Image::from_fn(2, 2, |_, _| [red, 0, 0, 255]).to_png().unwrap()
}

/// An upright triangle of this height, with the material of `NAME.mtl`.
fn obj(name: &str, height: f32) -> Vec<u8> {
    let points = format!("v 0 0 0\nv {} 0 0\nv 0 {height} 0\nvt 0 0\n", height / 2.0);
    format!("mtllib {name}.mtl\n{points}usemtl paint\nf 1/1 2/1 3/1\n").into()
}

fn mtl(texture: &str) -> Vec<u8> {
    format!("newmtl paint\nmap_Kd {texture}\n").into()
}

/// The same triangle, with its points in the file.
fn gltf(height: f32, texture: &str) -> Vec<u8> {
    // (0, 0, 0), (0.5, 0, 0) and (0, 1, 0).
    let points = "AAAAAAAAAAAAAAAAAAAAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    let text = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "scale": [HEIGHT, HEIGHT, HEIGHT]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "TEXTURE"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                      {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,POINTS"}]}"#;
    text.replace("HEIGHT", &height.to_string()).replace("TEXTURE", texture).replace("POINTS", points).into()
}

fn on_disk(files: Listed) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

fn zipped(files: Listed) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[derive(Default)]
struct TestProject {
    files: Files,
    imports: ImportTable,
}

impl TestProject {
    fn import_with(&mut self, file: &Path, on_change: OnChange) -> PreparedImport {
        let imported = read(file, &|_| true).unwrap().prepare(&self.files, &self.imports, on_change);
        self.files.extend(imported.files.clone());
        self.imports.extend(imported.settings.clone());
        imported
    }

    fn import(&mut self, folder: &TempDir, name: &str) -> PreparedImport {
        self.import_with(&folder.path().join(name), OnChange::KeepBoth)
    }

    fn would_replace(&self, file: &Path) -> Vec<String> {
        read(file, &|_| true).unwrap().replaces(&self.files, &self.imports)
    }

    fn model(&self, path: &str) -> Model {
        let path = AssetPath::from(path);
        Model::load(&self.files, &path, &self.imports.get(&path).cloned().unwrap_or_default()).unwrap()
    }

    /// Of the first texel of a model's first mesh.
    fn red(&self, path: &str) -> u8 {
        let model = self.model(path);
        model.materials[model.meshes[0].material].textures[0].pixels[0][0]
    }

    fn height(&self, path: &str) -> f32 {
        (self.model(path).bounds.unwrap().size().y * 1000.0).round() / 1000.0
    }

    fn paths(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).collect()
    }

    /// What the browser shows.
    fn listed(&self) -> Vec<String> {
        list_assets(&self.files).iter().map(|(path, _)| path.to_string()).collect()
    }
}
