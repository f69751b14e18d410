//! Reading models, against Assimp; and opening a level, against a smaller one.

use std::{fs, path::Path};

use ridgeline_formats::{AssetPath, import_settings::ImportSettings, io::source::Files, model::Model};
use ridgeline_test_support::find_corpus;
use ridgeline_tests::programs::open_project;
use serde_json::Value;

use crate::{
    fixture::{self, Fixture, TENFOLD, number},
    measurement::{Measurement, median, milliseconds},
};

const FORMATS: [(&str, &str); 4] =
    [("load_3ds", "3ds"), ("load_goldsrc", "mdl-goldsrc"), ("load_md2", "md2"), ("load_quake", "mdl-quake")];

pub(crate) fn models(fixture: &Fixture) -> Vec<Measurement> {
    let Some(corpus) = find_corpus() else { return Vec::new() };
    let entries: Vec<Value> = serde_json::from_slice(&fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    let measurement = |(name, format): (&'static str, &str)| {
        let of_format = entries.iter().filter(|entry| entry["format"] == format);
        let files: Vec<_> = of_format.map(|entry| corpus.join(entry["path"].as_str().unwrap())).collect();
        let report = fixture.peer("load", &files.iter().map(|file| file.to_str().unwrap()).collect::<Vec<_>>());
        let read_by_peer =
            files.iter().zip(report["files"].as_array().unwrap()).filter(|(_, row)| row["error"].is_null());
        let (ours, peer): (Vec<f64>, Vec<f64>) =
            read_by_peer.map(|(file, row)| (load(file), number(&row["median_ms"]))).unzip();
        Measurement { name, ours: ours.iter().sum(), peer: peer.iter().sum(), unit: "ms" }
    };
    FORMATS.map(measurement).into()
}

/// From memory and with no other file in reach, as the peer reads it.
fn load(file: &Path) -> f64 {
    let name = file.file_name().unwrap().to_str().unwrap();
    let (source, path) = (Files::from([(name.to_owned(), fs::read(file).unwrap())]), AssetPath::from(name));
    median((0..51).map(|_| milliseconds(|| Model::load(&source, &path, &ImportSettings::default()).unwrap())))
}

pub(crate) fn open(fixture: &Fixture) -> Vec<Measurement> {
    let open = |project: &Path| {
        milliseconds(|| {
            let session = open_project(project);
            assert!(session.asset_problems().is_empty());
            (fixture::render_scene(&session), session)
        })
    };
    let large = fixture.scaled_project(TENFOLD);
    let [peer, ours] = [&fixture.project, &large].map(|project| median((0..3).map(|_| open(project))));
    vec![Measurement { name: "open", ours, peer, unit: "ms" }]
}
