//! Each command, with no display.

use std::fs;

use ridgeline_formats::{
    io::source::FolderSource,
    project::{Level, object::ObjectKind},
};
use ridgeline_test_support::corpus;

use crate::programs::{TestHome, difference, is_grass, is_sky, json, pixel_fraction, read_image};

#[test]
fn a_new_project_is_inspected_and_drawn() {
    let home = TestHome::new();
    home.succeed(&["new", "my game"]);
    let model = json(&home.succeed(&["inspect", "my game/assets/characters/trooper.md2", "--json"]));
    assert!(model["format"] == "md2" && model["clip_names"].as_array().unwrap().contains(&"run".into()));
    let heights = json(&home.succeed(&["inspect", "--as", "heightmap", "my game/levels/valley/heights.txt", "--json"]));
    assert!(heights["bits"] == 16 && heights["min"].as_u64() < heights["max"].as_u64());

    home.succeed(&["render", "my game", "--out", "view.png", "--size", "320x180"]);
    let view = read_image(&home.path("view.png"));
    assert!(pixel_fraction(&view, [0.0, 0.2], is_sky) > 0.3 && pixel_fraction(&view, [0.6, 1.0], is_grass) > 0.2);
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    let home = TestHome::with_project();
    let model = fs::read(home.path("game/assets/characters/trooper.md2")).unwrap();
    fs::write(home.path("cut.md2"), &model[..model.len() / 2]).unwrap();
    for (arguments, file, cause) in [
        (&["new", "game"][..], "game", "not empty"),
        (&["inspect", "cut.md2"], "cut.md2", "byte"),
        (&["import", "game", "cut.md2"], "cut.md2", "byte"),
        (&["import", "game", "absent.3ds"], "absent.3ds", "no such"),
        (&["render", "game", "--level", "moon", "--out", "a.png"], "moon", "level"),
        (&["export", ".", "--out", "out"], "game.ron", "not a Ridgeline project"),
        (&["export", "game", "--out", "out", "--runtime", "cut.md2"], "cut.md2", "runtime"),
        (&["game"], "", "no display"),
    ] {
        let message = home.fail(1, arguments);
        assert!(message.contains(file) && message.contains(cause), "{arguments:?}: {message}");
    }
    assert!(home.fail(2, &["render", "game"]).contains("--out"));
    assert!(!home.path("out").exists() && !home.path("game/assets/models").exists());
}

#[test]
#[ignore = "needs the corpus"]
fn models_that_an_import_converts_are_inspected() {
    let home = TestHome::with_project();
    for (file, format, height) in [
        ("reported/fbx-embedded/Walking.fbx", "fbx", 1.8),
        ("packs/kaykit-dungeon/fbx/barrel_large.fbx", "fbx", 2.0),
        ("reported/draco/packed.glb", "gltf", 1.0),
        ("reported/webp-texture/tile.glb", "gltf", 1.0),
    ] {
        let report = json(&home.succeed(&["inspect", corpus().join(file).to_str().unwrap(), "--json"]));
        assert_eq!((report["format"].as_str(), report["textures"].as_u64()), (Some(format), Some(1)), "{file}");
        assert_eq!(report["warnings"], json("[]"), "{file}");
        assert!((report["size"][1].as_f64().unwrap() - height).abs() < 0.05, "{report}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_models_are_imported_with_their_textures_and_drawn_in_motion() {
    let corpus = corpus();
    let entries = json(&fs::read_to_string(corpus.join("expected.json")).unwrap());
    let home = TestHome::with_project();
    for name in ["sydney.md2", "soldier.mdl", "yodan.mdl", "jeep1.3ds"] {
        let mut files = entries.as_array().unwrap().iter().map(|entry| corpus.join(entry["path"].as_str().unwrap()));
        home.succeed(&["import", "game", files.find(|file| file.ends_with(name)).unwrap().to_str().unwrap()]);
        let copy = format!("game/assets/models/{}/{name}", &name[..name.len() - 4]);
        let report = json(&home.succeed(&["inspect", &copy, "--json"]));
        assert_eq!(report["missing_textures"], json("[]"), "{name}");
        let clips = report["clip_names"].as_array().unwrap();
        let Some(clip) = clips.iter().find(|it| it.to_string().contains("run")) else {
            assert_eq!(name, "jeep1.3ds");
            continue;
        };
        let [early, late] = ["0", "0.3"].map(|seconds| {
            let moment = ["--clip", clip.as_str().unwrap(), "--seconds", seconds];
            home.succeed(&[&["render", &copy, "--out", "a.png", "--size", "200x200"][..], &moment].concat());
            read_image(&home.path("a.png"))
        });
        assert!(difference(&early, &late) > 0.01, "{name}");
    }
}

#[test]
fn the_demo_keeps_its_title_and_has_no_errors_or_warnings() {
    let home = TestHome::new();
    home.succeed(&["new", "copy", "--template", "demo"]);
    assert!(fs::read_to_string(home.path("copy/game.ron")).unwrap().contains("The Long Signal"));
    let report = json(&home.succeed(&["check", "copy", "--json"]));
    assert!(["errors", "warnings"].iter().all(|list| report[list].as_array().unwrap().is_empty()), "{report}");
}

#[test]
fn one_run_draws_several_views_of_a_level_or_a_model() {
    let home = TestHome::new();
    home.succeed(&["new", "demo", "--template", "demo"]);
    let render = |what: &[&'static str]| [&["render", "--out", "view.png", "--size", "96x54"], what].concat();
    let views = || ["view-1.png", "view-2.png"].map(|name| read_image(&home.path(name)));

    home.succeed(&render(&["demo", "--camera", "164,20,184:164,90,170", "--camera", "164,20,184:164,0,183"]));
    let [up, down] = views().map(|view| pixel_fraction(&view, [0.0, 1.0], is_sky));
    assert!(up > 0.6 && down < 0.2, "{up} {down}");

    home.succeed(&render(&["demo/assets/characters/stalker.mdl", "--turn", "0,90"]));
    let [front, side] = views();
    assert!(difference(&front, &side) > 0.0);

    for bad in ["1,2,3", "1,2:3,4", "1,2,3:1,2,3", "1,2,NaN:0,0,0"] {
        assert!(home.fail(2, &render(&["demo", "--camera", bad])).contains("another point to look at"));
    }
}

#[test]
fn a_playtest_reports_its_wins_and_fails_on_a_level_with_no_way_out() {
    let home = TestHome::with_project();
    let report = json(&home.succeed(&["playtest", "game", "--seeds", "2", "--out", "maps", "--json"]));
    let level = &report["levels"][0];
    assert!(report["verified"] == true && report["chain"][0]["level"] == "valley", "{report}");
    assert!(level["name"] == "valley" && level["runs"] == 2 && level["wins"] == 2, "{report}");
    assert!(read_image(&home.path("maps/valley.png")).width > 100 && home.path("maps/valley-seed-1.replay").exists());

    let mut level = Level::read(&FolderSource::new(home.path("game")), "valley").unwrap();
    level.objects.retain(|_, object| !matches!(object.kind, ObjectKind::Exit));
    home.write_level(&level);
    assert!(home.fail(1, &["playtest", "game", "--seeds", "1"]).contains("not verified: valley"));
    assert!(home.fail(1, &["playtest", "game", "--level", "moon"]).contains("moon"));
}

#[test]
fn every_command_has_help_with_examples_and_completes_in_a_shell() {
    let home = TestHome::new();
    assert_eq!(home.succeed(&["--version"]).trim(), concat!("ridgeline ", env!("CARGO_PKG_VERSION")));
    let script = home.succeed(&["completions", "bash"]);
    for command in ["new", "inspect", "import", "render", "check", "playtest", "export", "completions", "notices"] {
        assert!(home.succeed(&[command, "--help"]).contains(&format!("\n  ridgeline {command} ")), "{command}");
    }
    let ask = format!(
        "{script}\nCOMP_WORDS=(ridgeline pla); COMP_CWORD=1; _ridgeline ridgeline pla ridgeline; echo $COMPREPLY"
    );
    assert_eq!(home.command("bash").args(["-c", &ask]).output().unwrap().stdout, b"playtest\n");
}

#[test]
fn a_folder_is_imported_but_for_its_bad_files_and_replaced_only_when_asked() {
    let home = TestHome::with_project();
    let model = |height: u32| format!("v 0 0 0\nv 1 0 0\nv 0 {height} 0\nf 1 2 3\n");
    fs::create_dir(home.path("kit")).unwrap();
    fs::write(home.path("kit/post.obj"), model(2)).unwrap();
    fs::write(home.path("kit/cut.glb"), "glTF, but cut short").unwrap();
    let message = home.fail(1, &["import", "game", "kit"]);
    assert!(message.contains("cut.glb") && message.contains("as assets/kit, with 1 asset"), "{message}");

    fs::remove_file(home.path("kit/cut.glb")).unwrap();
    let import = |height, flags: &[&str]| {
        fs::write(home.path("kit/post.obj"), model(height)).unwrap();
        home.succeed(&[&["import", "game", "kit"], flags].concat());
        fs::read_to_string(home.path("game/assets/kit/post.obj")).unwrap()
    };
    assert!(import(3, &[]) == model(2) && home.path("game/assets/kit-2/post.obj").exists());
    assert_eq!(import(4, &["--replace"]), model(4));
}
