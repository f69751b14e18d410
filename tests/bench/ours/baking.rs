//! Baking a building's light, against the time that Cycles needs to come as near to its own converged bake.

use std::{fs, sync::Arc};

use glam::Vec3;
use ridgeline_bake::bake_level;
use ridgeline_formats::{assets::Assets, io::source::Files, project::Definitions};
use serde_json::json;

use crate::{
    building::{self, Building},
    fixture::{Fixture, number},
    measurement::{Measurement, milliseconds, require_equal},
};

/// The mean error that is allowed, in per cent.
const MAX_ERROR: f64 = 10.0;

struct Texel {
    point: Vec3,
    normal: Vec3,
    ours: f64,
    reference: f64,
}

fn luminance(light: Vec3) -> f64 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722)).into()
}

/// The mean relative error, and the same with its sign.
fn mean_error<'a>(texels: impl Iterator<Item = &'a Texel>) -> [f64; 2] {
    let errors = Vec::from_iter(texels.map(|texel| texel.ours / texel.reference - 1.0));
    [errors.iter().map(|error| error.abs()).sum::<f64>(), errors.iter().sum()].map(|sum| sum / errors.len() as f64)
}

pub(crate) fn bake(fixture: &Fixture) -> Vec<Measurement> {
    let (building, file) = (Building::new(), fixture.home.path("building.json"));
    fs::write(&file, building.description().to_string()).unwrap();
    let file = file.to_str().unwrap();
    let reference: Vec<Vec3> = serde_json::from_value(fixture.peer("bake", &[file])["light"].take()).unwrap();

    let (level, assets) = (building.level(), Assets::new(Arc::new(Files::new()), Default::default()));
    let mut baked = None;
    let ours = milliseconds(|| baked = Some(bake_level(&level, &Definitions::default(), &assets)));
    let (baked, patches) = (baked.unwrap(), building.patches());
    let places = Vec::from_iter(patches.iter().flat_map(|patch| patch.texels().map(|point| (point, patch.normal()))));
    require_equal("the number of texels", places.len() as f64, reference.len() as f64, 0.0);
    let texels = Vec::from_iter(places.into_iter().zip(reference).map(|((point, normal), reference)| {
        let light = baked.surface_light(point, normal).unwrap_or_else(|| panic!("unequal work: {point} has no light"));
        Texel { point, normal, ours: luminance(light), reference: luminance(reference) }
    }));
    report(fixture, &texels);

    let [error, _] = mean_error(texels.iter());
    let peer = fixture.peer("bake", &[file, &error.to_string()]);
    eprintln!("Cycles needs {:.0} samples for that", number(&peer["samples"]));
    vec![
        Measurement { name: "bake", ours, peer: number(&peer["ms"]), unit: "ms" },
        Measurement { name: "bake_error", ours: error * 100.0, peer: MAX_ERROR, unit: "%" },
    ]
}

/// Says where the error lies, and leaves every texel to be looked at.
fn report(fixture: &Fixture, texels: &[Texel]) {
    for (place, is_indoors) in [("Indoors", true), ("Outdoors", false)] {
        let there = texels.iter().filter(|texel| building::is_indoors(texel.point) == is_indoors);
        let [error, bias] = mean_error(there).map(|share| share * 100.0);
        eprintln!("{place} the mean error is {error:.1}%, and the bias {bias:+.1}%");
    }
    let rows =
        texels.iter().map(|it| json!({"pos": it.point, "normal": it.normal, "ours": it.ours, "peer": it.reference}));
    fs::write(fixture.cache_dir.join("bake-texels.json"), serde_json::Value::from_iter(rows).to_string()).unwrap();
}
