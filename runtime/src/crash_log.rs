//! Logs of what went wrong and on what system, for a designer or a player to send.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::{SystemTime, UNIX_EPOCH},
};

use glow::{self, HasContext};
use ridgeline_formats::io::store::{Disk, RealDisk};

static GRAPHICS: OnceLock<String> = OnceLock::new();

/// The editor's: from now on, a panic on any thread also leaves a file in `folder`.
pub fn install(folder: PathBuf) {
    on_panic(move |panic| {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let file = folder.join(format!("crash-{}.log", now.as_millis()));
        let text =
            format!("{}\nUnsaved work is offered back when the editor is next started.\n\n{panic}", describe_system());
        match write(&file, &text) {
            Ok(()) => eprintln!("Ridgeline hit an internal error. It is described in {}", file.display()),
            Err(error) => eprintln!("Ridgeline hit an internal error, and can't write {}: {error}", file.display()),
        }
    });
}

/// From now on, `log` gets a description of each panic on any thread.
pub(crate) fn on_panic(log: impl Fn(String) + Send + Sync + 'static) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        log(format!(
            "An internal error.\nWhat: {}\nWhere: {}\nThread: {}\n\n{}",
            panic.payload_as_str().unwrap_or("no message"),
            panic.location().map_or("unknown".into(), ToString::to_string),
            std::thread::current().name().unwrap_or("background"),
            Backtrace::force_capture(),
        ));
    }));
}

/// Remembers the GPU and driver, which can't be asked for once the context is lost, or from another thread.
#[allow(unsafe_code)]
pub(crate) fn note_graphics(gl: &glow::Context) {
    // SAFETY: the context is current, and no pointer is passed.
    let [vendor, driver] = [glow::VENDOR, glow::VERSION].map(|name| unsafe { gl.get_parameter_string(name) });
    let gpu = crate::render::renderer_name(gl);
    GRAPHICS.get_or_init(|| format!("GPU: {gpu}, by {vendor}\nOpenGL and driver: {driver}"));
}

pub(crate) fn describe_system() -> String {
    let graphics = GRAPHICS.get().map_or("GPU: unknown, since OpenGL has not started", String::as_str);
    format!("Ridgeline {} on {OS} ({ARCH})\n{graphics}\n", env!("CARGO_PKG_VERSION"))
}

/// Leaves out the home folder, which usually holds the user's name.
pub(crate) fn write(file: &Path, text: &str) -> io::Result<()> {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    let text = home.map_or_else(|| text.into(), |home| text.replace(&*home.to_string_lossy(), "~"));
    RealDisk.write(file, text.as_bytes())
}

/// The log that was written within a minute of `time`, if there is one.
pub fn find_near(folder: &Path, time: SystemTime) -> Option<PathBuf> {
    let is_near = |file: &PathBuf| {
        let Ok(written) = file.metadata().and_then(|metadata| metadata.modified()) else { return false };
        let apart = time.duration_since(written).unwrap_or_else(|later| later.duration());
        file.extension().is_some_and(|extension| extension == "log") && apart.as_secs() < 60
    };
    std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).filter(is_near).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FOLDER: &str = "RIDGELINE_TEST_FOLDER";

    #[test]
    fn a_panic_leaves_a_log_that_says_what_and_where_but_not_whose_home() {
        // The hook is the whole process's, so this test starts itself again.
        if let Some(folder) = std::env::var_os(FOLDER) {
            install(folder.into());
            panic!("{} is gone", std::env::home_dir().unwrap().join("floor").display());
        }
        let folder = tempfile::tempdir().unwrap();
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        child.args(["crash_log::tests::a_panic_leaves_a_log", "--nocapture"]).env(FOLDER, folder.path());
        let output = child.env("HOME", folder.path()).output().unwrap();
        let file = find_near(folder.path(), SystemTime::now()).unwrap();
        let log = std::fs::read_to_string(&file).unwrap();
        let what = format!("What: {} is gone", Path::new("~").join("floor").display());
        assert!(log.contains(&what) && log.contains("crash_log.rs:") && log.contains("\nGPU: "), "{log}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(file.to_str().unwrap()));
    }
}
