//! Checks the committed kit, reading it as the editor does.

use std::process::Command;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath, audio,
    images::{Image, skybox::Sky},
    import_settings::{ColliderKind, ImportTable},
    io::source::{FolderSource, Source},
    model::{ClipRole, MarkerKind, Model, Pose},
    project::{Definitions, Project},
    text,
};

use crate::{ASSETS_FOLDER, SEED, SETTINGS_FILE, forge};

fn kit() -> FolderSource {
    FolderSource::new(format!("{ASSETS_FOLDER}/kit"))
}

fn files_below(folder: &str) -> Vec<AssetPath> {
    let paths = kit().list(folder).into_iter().flat_map(|entry| {
        let path = AssetPath::join(folder, &entry.name);
        if entry.is_folder { files_below(&path) } else { vec![path] }
    });
    let paths: Vec<_> = paths.collect();
    assert!(!paths.is_empty(), "the kit has nothing in {folder}");
    paths
}

fn imports() -> ImportTable {
    let mut project = Project::default();
    project.game.levels = vec!["first".into()];
    let mut files = project.to_files().unwrap();
    files.insert(SETTINGS_FILE.into(), kit().read(SETTINGS_FILE).unwrap());
    Project::read(&files).unwrap().imports
}

fn models_in(folder: &str, extensions: &[&str]) -> Vec<(AssetPath, Model)> {
    let imports = imports();
    let paths = files_below(folder).into_iter().filter(|path| extensions.contains(&path.extension().as_str()));
    let load = |path: AssetPath| {
        let model = Model::load(&kit(), &path, &imports[&AssetPath::join("assets", &path)]).unwrap();
        (path, model)
    };
    paths.map(load).collect()
}

fn points(model: &Model, pose: &Pose) -> Vec<Vec3> {
    model.meshes.iter().flat_map(|mesh| model.positions(mesh, pose)).collect()
}

fn extent(model: &Model, pose: &Pose) -> [Vec3; 2] {
    points(model, pose).into_iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

fn triangles(model: &Model) -> usize {
    model.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
}

fn picture(path: &str) -> Image {
    Image::read(path, &kit().read(path).unwrap()).unwrap()
}

fn samples(path: &str) -> Vec<f32> {
    let bytes = kit().read(path).unwrap();
    audio::Sound::read(path, &bytes).unwrap();
    bytes[44..].as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32_767.0).collect()
}

#[test]
fn the_committed_files_are_what_the_forge_makes() {
    let made = forge(SEED, |_| true).unwrap();
    let stale: Vec<_> =
        made.iter().filter(|(path, bytes)| kit().read(path).as_ref() != Ok(bytes)).map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `cargo run -p ridgeline-forge` to renew {stale:?}");
    let strays: Vec<_> = files_below("").into_iter().filter(|path| !made.contains_key(&**path)).collect();
    assert!(strays.is_empty(), "the forge does not make {strays:?}");
    assert!(made.values().map(Vec::len).sum::<usize>() < 15_000_000);
}

#[test]
fn another_seed_gives_another_tree() {
    let [ours, other] = [SEED, SEED + 1].map(|seed| forge(seed, |path| path == "plants/pine.png").unwrap());
    assert_eq!(ours.keys().collect::<Vec<_>>(), ["plants/pine.png"]);
    assert_ne!(ours, other);
}

#[test]
fn every_model_loads_cleanly_with_its_skin() {
    for (path, model) in models_in("", &["md2", "mdl", "3ds"]) {
        assert_eq!(model.warnings, [""; 0], "{path}");
        assert!(model.materials.iter().any(|material| material.unlit || material.textures.len() == 1), "{path}");
        let budget = if path.extension() == "3ds" {
            900
        } else if path.folder() == "weapons" {
            1900
        } else {
            1500
        };
        assert!((1..budget).contains(&triangles(&model)), "{path} has {} triangles", triangles(&model));
    }
}

#[test]
#[ignore = "needs assimp"]
fn assimp_reads_every_model() {
    let info =
        |path: &str| Command::new("assimp").args(["info", &format!("{ASSETS_FOLDER}/kit/{path}"), "-r"]).output();
    for (path, model) in models_in("", &["md2", "mdl", "3ds"]) {
        let output = info(&path).expect("this test needs assimp (Debian and Ubuntu: assimp-utils)");
        let report = String::from_utf8_lossy(&output.stdout);
        let faces = report.lines().find_map(|line| line.strip_prefix("Faces:")?.trim().parse().ok());
        assert!(output.status.success() && faces == Some(triangles(&model)), "{path}: {report}");
    }
}

#[test]
fn characters_stand_on_the_ground_at_their_height_with_every_role() {
    let heights = [("drone", 0.8), ("guide", 1.7), ("stalker", 1.1), ("trooper", 1.8), ("warden", 3.2)];
    let cast = models_in("characters", &["md2", "mdl"]);
    assert_eq!(cast.len(), heights.len());
    for ((path, model), (name, height)) in cast.into_iter().zip(heights) {
        let [low, high] = extent(&model, &Pose::default());
        assert_eq!(path.stem(), name);
        assert!(low.y.abs() < 0.04 && (high.y / height - 1.0).abs() < 0.04, "{path}: {low} to {high}");
        for role in [ClipRole::Idle, ClipRole::Walk, ClipRole::Run, ClipRole::Attack, ClipRole::Pain, ClipRole::Death] {
            assert!(model.clips_for(role).next().is_some(), "{path} has no {role:?}");
        }
        let attacks: Vec<_> = model.clips_for(ClipRole::Attack).map(|clip| &model.clips[clip]).collect();
        let names: &[&str] = match name {
            "stalker" => &["attack_bite", "attack_leap"],
            "warden" => &["attack_cannon", "attack_slam"],
            _ => &["attack"],
        };
        assert_eq!(attacks.iter().map(|clip| clip.name.as_str()).collect::<Vec<_>>(), names);
        assert!(
            attacks.iter().all(|clip| clip.markers.iter().any(|marker| marker.kind == MarkerKind::Strike)),
            "{path}"
        );

        let [low, high] = extent(&model, &Pose::at(model.clips_for(ClipRole::Death).next().unwrap(), 60.0));
        assert!(low.y.abs() < 0.06 && high.y < 0.9 * height, "{path} dies between {low} and {high}");
    }
}

#[test]
fn shots_leave_from_the_tips_of_the_guns() {
    let blank = FolderSource::new(format!("{ASSETS_FOLDER}/blank"));
    let definitions: Definitions = text::read("definitions.ron", &blank.read("definitions.ron").unwrap()).unwrap();
    let cast = models_in("characters", &["md2", "mdl"]);
    for (name, clip) in [("trooper", "attack"), ("drone", "attack"), ("warden", "attack_cannon")] {
        let (_, model) = cast.iter().find(|(path, _)| path.stem() == name).unwrap();
        let index = model.clip_named(clip).unwrap();
        let strike = model.clips[index].markers.iter().find(|marker| marker.kind == MarkerKind::Strike).unwrap();
        let points = points(model, &Pose::at(index, strike.frame as f32 / model.clips[index].frames_per_second));
        let foremost = points.iter().map(|point| point.z).fold(0.0, f32::min);
        let tip: Vec<_> = points.into_iter().filter(|point| point.z < foremost + 0.04).collect();
        let (tip, kind) = (tip.iter().sum::<Vec3>() / tip.len() as f32, &definitions.enemies[name]);
        assert!(tip.distance(kind.muzzle) < 0.08 * kind.height, "{name}: {tip} against {}", kind.muzzle);
    }
}

#[test]
fn planted_feet_keep_pace_with_the_stated_ground_speed() {
    for (path, model) in models_in("characters", &["md2", "mdl"]).into_iter().filter(|(path, _)| path.stem() != "drone")
    {
        for index in model.clips_for(ClipRole::Walk).chain(model.clips_for(ClipRole::Run)) {
            let clip = &model.clips[index];
            let step = 1.0 / clip.frames_per_second;
            let [before, after] = [step, 2.0 * step].map(|seconds| points(&model, &Pose::at(index, seconds)));
            let soles = before.iter().zip(&after).filter(|(a, b)| a.y.max(b.y) < 0.015);
            let speed = soles.map(|(a, b)| (b.z - a.z) / step).fold(0.0, f32::max);
            let stated = clip.ground_speed.unwrap();
            assert!((speed / stated - 1.0).abs() < 0.25, "{path} {}: {speed} against {stated}", clip.name);
        }
    }
}

#[test]
fn view_models_point_ahead_and_leave_the_crosshair_clear() {
    for (path, model) in models_in("weapons", &["mdl"]) {
        let roles = [
            ("draw", ClipRole::Draw),
            ("idle", ClipRole::Idle),
            ("fire", ClipRole::Attack),
            ("reload", ClipRole::Reload),
        ];
        for (name, role) in roles {
            assert_eq!(model.clips[model.clip_named(name).unwrap()].role, Some(role), "{path}");
        }
        let on_screen = |point: Vec3| point.truncate() / -point.z;
        let muzzle = &model.attachments[0];
        let muzzle =
            (model.placement * model.bone_transforms(&Pose::default())[muzzle.bone]).transform_point3(muzzle.offset);
        assert!(muzzle.z < -0.7 && on_screen(muzzle).length() < 0.4, "{path} has its muzzle at {muzzle}");
        assert!(points(&model, &Pose::default()).into_iter().all(|point| on_screen(point).length() > 0.1), "{path}");
    }
}

#[test]
fn the_building_set_keeps_to_its_grid() {
    let props = models_in("props", &["3ds"]);
    let pieces = [
        ("wall", 4.0, 3.0, ColliderKind::Box),
        ("wall_window", 4.0, 3.0, ColliderKind::Mesh),
        ("doorway", 4.0, 3.0, ColliderKind::Mesh),
        ("door", 1.6, 2.5, ColliderKind::Box),
        ("floor", 4.0, 0.2, ColliderKind::Box),
        ("stairs", 4.0, 3.24, ColliderKind::Mesh),
        ("pillar", 0.8, 3.0, ColliderKind::Box),
        ("rampart", 4.0, 4.42, ColliderKind::Mesh),
        ("gateway", 8.0, 7.42, ColliderKind::Mesh),
        ("crate", 1.0, 1.0, ColliderKind::Box),
    ];
    for (name, length, height, volume) in pieces {
        let (_, model) = props.iter().find(|(path, _)| path.stem() == name).unwrap();
        let [low, high] = extent(model, &Pose::default());
        let errors = [low.x + length / 2.0, high.x - length / 2.0, low.y, high.y - height];
        assert!(errors.iter().all(|error| error.abs() < 0.005), "{name}: {low} to {high}");
        assert_eq!(model.volume, volume, "{name}");
    }
}

#[test]
fn pickups_stand_on_the_origin_and_projectiles_lie_along_their_flight() {
    for (path, model) in models_in("pickups", &["3ds"]) {
        let [low, high] = extent(&model, &Pose::default());
        assert!(low.y.abs() < 0.02 && (0.4..1.4).contains(&(high - low).max_element()), "{path}: {low} to {high}");
    }
    for (path, model) in models_in("weapons", &["3ds"]) {
        let [low, high] = extent(&model, &Pose::default());
        assert!((low + high).length() < 0.01 && (high - low).max_position() == 2, "{path}: {low} to {high}");
    }
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum()
}

#[test]
fn ground_changes_no_more_across_its_edges_than_within() {
    for path in [files_below("ground"), files_below("surfaces")].concat() {
        let Image { width, pixels, .. } = picture(&path);
        let size = width as usize;
        for (along, across) in [(1, size), (size, 1)] {
            let step = |line: usize| -> u32 {
                let pixel = |line: usize, at: usize| pixels[line % size * across + at * along];
                (0..size).map(|at| difference(pixel(line, at), pixel(line + 1, at))).sum()
            };
            assert!(step(size - 1) <= (0..size - 1).map(step).max().unwrap(), "{path}");
        }
    }
}

#[test]
fn plants_are_rooted_and_not_cut_off() {
    for path in files_below("plants") {
        let Image { width, pixels, .. } = picture(&path);
        let rows: Vec<_> = pixels.chunks(width as usize).collect();
        let shows = |pixel: &[u8; 4]| pixel[3] >= 128;
        assert!(rows[rows.len() - 1].iter().any(shows), "{path} floats");
        let mut sides = rows.iter().flat_map(|row| [&row[0], &row[row.len() - 1]]).chain(rows[0]);
        assert!(!sides.any(shows), "{path} is cut off");
        assert!(pixels.iter().all(|&pixel| difference(pixel, [0; 4]) > 60), "{path} has black to bleed into its edges");
    }
}

#[test]
fn decals_fade_out_before_their_edges() {
    for path in files_below("decals") {
        let Image { width, pixels, .. } = picture(&path);
        let rows: Vec<_> = pixels.chunks(width as usize).collect();
        let sides = rows.iter().flat_map(|row| [&row[0], &row[row.len() - 1]]);
        assert!(sides.chain(rows[0]).chain(rows[rows.len() - 1]).all(|pixel| pixel[3] == 0), "{path}");
        assert!(pixels.iter().any(|pixel| pixel[3] > 128), "{path}");
    }
}

#[test]
fn skies_are_one_haze_from_the_horizon_down() {
    for path in files_below("skies") {
        Sky::read(&kit(), &path).unwrap();
        let pixels = picture(&path).pixels;
        let lower = &pixels[pixels.len() / 2..];
        assert!(lower.iter().all(|&pixel| difference(pixel, lower[0]) < 12), "{path}");
    }
}

#[test]
fn sounds_are_audible_and_neither_clip_nor_click() {
    for path in [files_below("sounds"), files_below("loops"), files_below("music")].concat() {
        let samples = samples(&path);
        let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
        assert!((0.2..0.96).contains(&peak), "{path} peaks at {peak}");
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        if path.folder() != "sounds" || path.stem() == "wind" {
            let ending = &samples[samples.len() - 500..];
            let steepest = ending.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            assert!((first - last).abs() <= steepest, "{path} clicks as it repeats");
            assert!(ending.iter().any(|sample| sample.abs() > 0.02), "{path} falls silent before it repeats");
        } else {
            assert!(first.abs().max(last.abs()) < 0.001, "{path} clicks");
        }
    }
}
