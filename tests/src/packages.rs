//! The release archives, unpacked far from the source; that for Windows under Wine. `scripts/check-packages` runs it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    programs::{TestHome, difference, is_grass, is_sky, json, open_project, pixel_fraction, read_image, succeed},
    save_and_load::save_and_load,
    virtual_screen::VirtualScreen,
};

const NAME: &str = concat!("ridgeline-", env!("CARGO_PKG_VERSION"));

struct Desktop {
    screen: VirtualScreen,
    home: TestHome,
}

impl Desktop {
    fn new() -> Self {
        let (home, archives) = (TestHome::new(), PathBuf::from(env::var_os("RIDGELINE_PACKAGES").unwrap()));
        succeed(home.command("tar").arg("xf").arg(archives.join(format!("{NAME}-linux.tar.gz"))));
        succeed(home.command("unzip").arg("-q").arg(archives.join(format!("{NAME}-windows.zip"))));
        Self { screen: VirtualScreen::new(&[]), home }
    }

    fn command(&self, program: &str) -> Command {
        let (path, is_for_windows) = (self.home.path(program), program.ends_with(".exe"));
        let mut command = self.home.command(if is_for_windows { Path::new("wine") } else { &path });
        self.screen.attach(command.args(is_for_windows.then_some(&path)));
        command
    }

    fn editor(&self, system: &str) -> Command {
        self.command(&format!("{NAME}-{system}/ridgeline{}", if system == "windows" { ".exe" } else { "" }))
    }

    /// In the editor's window.
    fn play_the_demo(&self, system: &str) {
        succeed(self.editor(system).args(["new", system, "--template", "demo"]));
        let running = self.screen.start(self.editor(system).arg(system), "millbrook - The Long Signal - Ridgeline");
        let editing = self.screen.wait_for_screenshot("the level", |it| pixel_fraction(it, [0.3, 0.7], is_grass) > 0.1);
        self.screen.input("key F5");
        self.screen.wait_for_title("millbrook - The Long Signal (playing) - Ridgeline");
        let playing = self.screen.wait_for_screenshot("the game", |playing| difference(&editing, playing) > 0.4);
        self.screen.input("key space keydown w");
        self.screen.wait_for_screenshot("the view to move", |moved| difference(&playing, moved) > 0.2);
        self.screen.input("keyup w key F5");
        self.screen.wait_for_title("millbrook - The Long Signal - Ridgeline");
        self.screen.input("key alt+F4");
        running.expect_success();
    }

    /// What the game's own check prints, which holds the hash of each level's last state.
    fn export_and_verify(&self, from: &str, to: &str) -> String {
        let (folder, archive) = (format!("{from}-{to}"), format!("{from}-{to}.zip"));
        let report = json(&succeed(self.editor(from).args(["export", from, "--for", to, "--out", &archive, "--json"])));
        assert_eq!(report["verified"], from == to, "{report}");
        succeed(self.home.command("unzip").args(["-q", &archive, "-d", &folder]));
        let findings =
            succeed(self.command(&format!("{folder}/{}", report["executable"].as_str().unwrap())).arg("--verify"));
        assert_eq!(findings.matches(": verified, won in").count(), 3, "{findings}");
        findings.replace('\r', "")
    }
}

#[test]
#[ignore = "needs the archives and Wine"]
fn each_editor_plays_the_demo_and_exports_the_same_game_for_each_system() {
    let (desktop, systems) = (Desktop::new(), ["linux", "windows"]);
    systems.into_iter().for_each(|system| desktop.play_the_demo(system));
    // Each new project has its own id.
    fs::copy(desktop.home.path("linux/game.ron"), desktop.home.path("windows/game.ron")).unwrap();
    let findings = systems.map(|to| systems.map(|from| desktop.export_and_verify(from, to)));
    assert!(findings.as_flattened().iter().all(|found| *found == findings[0][0]), "{findings:?}");
    println!("{}", findings[0][0]);
    for from in systems {
        let report =
            json(&succeed(desktop.editor(from).args(["export", from, "--for", "web", "--out", "web.zip", "--json"])));
        assert!(report["executable"] == "index.html" && report["verified"] == true, "{report}");
    }
    for to in systems {
        let [first, second] = systems.map(|from| fs::read(desktop.home.path(&format!("{from}-{to}.zip"))).unwrap());
        assert!(first == second, "the two editors' archives for {to} differ");
    }
}

#[test]
#[ignore = "needs the archives and Wine"]
fn a_game_for_windows_has_no_console_and_draws_saves_and_loads() {
    let desktop = Desktop::new();
    succeed(desktop.editor("linux").args(["new", "Outpost"]));
    succeed(desktop.editor("windows").args(["render", "Outpost", "--out", "view.png", "--size", "320x180"]));
    assert!(pixel_fraction(&read_image(&desktop.home.path("view.png")), [0.0, 0.2], is_sky) > 0.3);
    succeed(desktop.editor("linux").args(["export", "Outpost", "--for", "windows", "--out", "out"]));
    let headers = succeed(desktop.home.command("x86_64-w64-mingw32-objdump").args(["-p", "out/Outpost.exe"]));
    assert!(headers.contains("(Windows GUI)") && !headers.contains("00000000 Resource Directory"), "{headers}");

    let folder = succeed(desktop.command("out/Outpost.exe").arg("--folder"));
    let saves = succeed(desktop.screen.attach(&mut desktop.home.command("winepath")).args(["--unix", folder.trim()]));
    let session = open_project(&desktop.home.path("Outpost"));
    save_and_load(&desktop.screen, &mut desktop.command("out/Outpost.exe"), Path::new(saves.trim()), session.world());
}
