//! Runs the built editor in a temporary home folder, and compares images.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use ridgeline_editor_core::{Session, document::Document};
use ridgeline_formats::{
    images::Image,
    io::store::{self, RealDisk},
    project::Level,
};

pub struct TestHome(tempfile::TempDir);

impl TestHome {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a blank project in the folder `game`.
    pub fn with_project() -> Self {
        let home = Self::new();
        home.succeed(&["new", "game"]);
        home
    }

    /// Replaces the one level of that project.
    pub fn write_level(&self, level: &Level) {
        store::commit(&RealDisk, &self.path("game"), &level.to_files("valley").unwrap()).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// It has no display, and can't see the settings or saves of whoever runs the tests.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("HOME", self.path("")).env("XDG_CONFIG_HOME", self.path("config"));
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_STATE_HOME", self.path("state"));
        command.env("LANGUAGE", "en");
        // Mesa would otherwise compile every shader again in each home.
        command.env("MESA_SHADER_CACHE_DIR", editor().with_file_name("shader-cache"));
        // And the demo's light would be baked again.
        command.env("XDG_CACHE_HOME", editor().with_file_name("test-cache"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(editor()).args(arguments).output().unwrap()
    }

    /// Its standard output.
    pub fn succeed(&self, arguments: &[&str]) -> String {
        succeed(self.command(editor()).args(arguments))
    }

    /// Its standard error.
    pub fn fail(&self, status: i32, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments:?}: {message}");
        message
    }
}

/// Its standard output.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a command that must exit with status 1.
pub fn error_message(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into()
}

pub fn open_project(project: &Path) -> Session {
    Session::new(Document::open(project, None, &RealDisk).unwrap())
}

pub fn editor() -> PathBuf {
    let name = format!("ridgeline{}", std::env::consts::EXE_SUFFIX);
    let here = std::env::current_exe().unwrap();
    let editor = here.ancestors().skip(1).take(2).map(|folder| folder.join(&name)).find(|file| file.is_file());
    editor.expect("the editor is not built; scripts/test and scripts/bench build it")
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

pub fn read_image(file: &Path) -> Image {
    Image::read(&file.display().to_string(), &std::fs::read(file).unwrap()).unwrap()
}

/// The fraction of pixels that plainly differ.
pub fn difference(a: &Image, b: &Image) -> f32 {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24);
    a.pixels.iter().zip(&b.pixels).filter(differs).count() as f32 / a.pixels.len() as f32
}

/// The fraction of pixels whose red, green and blue pass `test`, between two fractions of the height from the top.
pub fn pixel_fraction(image: &Image, [top, bottom]: [f32; 2], test: impl Fn([i32; 3]) -> bool) -> f32 {
    let row = |fraction: f32| (image.height as f32 * fraction) as usize * image.width as usize;
    let band = &image.pixels[row(top)..row(bottom)];
    band.iter().filter(|&&[r, g, b, _]| test([r, g, b].map(i32::from))).count() as f32 / band.len() as f32
}

pub fn is_sky([red, _, blue]: [i32; 3]) -> bool {
    blue > 150 && blue > red + 20
}

pub fn is_grass([red, green, blue]: [i32; 3]) -> bool {
    green > blue + 25 && green > red - 10
}
