//! Each command, with no display.

use std::fs;

use serde_json::Value;

use crate::programs::{Home, corpus, difference, is_grass, is_sky, read_picture, share_of};

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_new_project_is_inspected_drawn_and_exported() {
    let home = Home::new();
    home.succeed(&["new", "my game"]);
    let model = json(&home.succeed(&["inspect", "my game/assets/characters/trooper.md2", "--json"]));
    assert!(model["format"] == "md2" && model["clip_names"].as_array().unwrap().contains(&"run".into()));
    let heights = json(&home.succeed(&["inspect", "--as", "heightmap", "my game/levels/valley/height.png", "--json"]));
    assert!(heights["bits"] == 16 && heights["min"].as_u64() < heights["max"].as_u64());

    home.succeed(&["render", "my game", "--out", "view.png", "--size", "320x180"]);
    let view = read_picture(&home.path("view.png"));
    assert!(share_of(&view, [0.0, 0.2], is_sky) > 0.3 && share_of(&view, [0.6, 1.0], is_grass) > 0.2);

    let exported = json(&home.succeed(&["export", "my game", "--out", "out", "--json"]));
    let version = home.command(home.path(exported["executable"].as_str().unwrap())).arg("--version").output().unwrap();
    assert!(version.status.success() && home.path("out/game.pack").exists());

    let game = || home.command(home.path(exported["executable"].as_str().unwrap()));
    let mut pack = fs::read(home.path("out/game.pack")).unwrap();
    let middle = pack.len() / 2;
    pack[middle] ^= 1;
    fs::write(home.path("out/game.pack"), pack).unwrap();
    let refusal = game().output().unwrap();
    assert!(!refusal.status.success() && String::from_utf8_lossy(&refusal.stderr).contains("damaged"));
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    let home = Home::new();
    home.succeed(&["new", "game"]);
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
fn real_models_are_imported_with_their_textures_and_drawn_in_motion() {
    let Some(corpus) = corpus() else { return };
    let entries = json(&fs::read_to_string(corpus.join("expected.json")).unwrap());
    let home = Home::new();
    home.succeed(&["new", "game"]);
    for name in ["sydney.md2", "soldier.mdl", "yodan.mdl", "jeep1.3ds"] {
        let mut files = entries.as_array().unwrap().iter().map(|entry| corpus.join(entry["path"].as_str().unwrap()));
        home.succeed(&["import", "game", files.find(|file| file.ends_with(name)).unwrap().to_str().unwrap()]);
        let copy = format!("game/assets/models/{}/{name}", &name[..name.len() - 4]);
        let report = json(&home.succeed(&["inspect", &copy, "--json"]));
        assert_eq!(report["missing_textures"], json("[]"), "{name}");
        let Some(clip) = report["clip_names"].as_array().unwrap().iter().find(|it| it.to_string().contains("run"))
        else {
            assert_eq!(name, "jeep1.3ds");
            continue;
        };
        let [early, late] = ["0", "0.3"].map(|seconds| {
            let clip = clip.as_str().unwrap();
            home.succeed(&[
                "render",
                &copy,
                "--out",
                "a.png",
                "--size",
                "200x200",
                "--clip",
                clip,
                "--seconds",
                seconds,
            ]);
            read_picture(&home.path("a.png"))
        });
        assert!(difference(&early, &late) > 0.01, "{name}");
    }
}

#[test]
fn the_demo_keeps_its_title_and_has_no_errors_or_warnings() {
    let home = Home::new();
    home.succeed(&["new", "copy", "--template", "demo"]);
    assert!(fs::read_to_string(home.path("copy/game.ron")).unwrap().contains("The Long Signal"));
    let report = json(&home.succeed(&["check", "copy", "--json"]));
    assert!(["errors", "warnings"].iter().all(|list| report[list].as_array().unwrap().is_empty()), "{report}");
}

#[test]
fn one_run_draws_several_views_of_a_level_or_a_model() {
    let home = Home::new();
    home.succeed(&["new", "demo", "--template", "demo"]);
    let render = |what: &[&'static str]| [&["render", "--out", "view.png", "--size", "96x54"], what].concat();
    let views = || ["view-1.png", "view-2.png"].map(|name| read_picture(&home.path(name)));

    home.succeed(&render(&["demo", "--camera", "164,20,184:164,90,170", "--camera", "164,20,184:164,0,183"]));
    let [up, down] = views().map(|view| share_of(&view, [0.0, 1.0], is_sky));
    assert!(up > 0.6 && down < 0.2, "{up} {down}");

    home.succeed(&render(&["demo/assets/characters/stalker.mdl", "--turn", "0,90"]));
    let [front, side] = views();
    assert!(difference(&front, &side) > 0.0);

    for bad in ["1,2,3", "1,2:3,4", "1,2,3:1,2,3", "1,2,NaN:0,0,0"] {
        assert!(home.fail(2, &render(&["demo", "--camera", bad])).contains("another point to look at"));
    }
}

#[test]
fn an_export_proves_itself_and_its_game_notices_damage() {
    let home = Home::new();
    home.succeed(&["new", "game"]);
    let exported = json(&home.succeed(&["export", "game", "--out", "out", "--json"]));
    assert!(exported["verified"] == true && exported["levels"][0]["winner"] == "bot", "{exported}");
    fs::remove_dir_all(home.path("game")).unwrap();
    let verify = || home.command(exported["executable"].as_str().unwrap()).arg("--verify").output().unwrap();
    let whole = verify();
    assert!(whole.status.success() && whole.stdout.starts_with(b"valley: verified"), "{whole:?}");

    let mut pack = fs::read(home.path("out/game.pack")).unwrap();
    *pack.last_mut().unwrap() ^= 1;
    fs::write(home.path("out/game.pack"), pack).unwrap();
    let damaged = verify();
    assert!(damaged.status.code() == Some(1) && String::from_utf8_lossy(&damaged.stderr).contains("damaged"));
}
