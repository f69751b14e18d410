//! Writes a log file for each panic, for the designer to read or send.

use std::{
    backtrace::Backtrace,
    panic::PanicHookInfo,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use ridgeline_formats::io::store::{Disk, RealDisk};

/// From now on, a panic on any thread also leaves a file in `folder`.
pub fn install(folder: PathBuf) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let file = folder.join(format!("crash-{}.log", now.as_millis()));
        match RealDisk.write(&file, describe(panic).as_bytes()) {
            Ok(()) => eprintln!("Ridgeline hit an internal error. It is described in {}", file.display()),
            Err(error) => eprintln!("Ridgeline hit an internal error, and can't write {}: {error}", file.display()),
        }
    }));
}

fn describe(panic: &PanicHookInfo) -> String {
    use std::env::consts::{ARCH, OS};
    format!(
        "Ridgeline {} on {OS} ({ARCH}) hit an internal error.\n\
         Unsaved work is offered back when the editor is next started.\n\n\
         What: {}\nWhere: {}\nThread: {}\n\n{}\n",
        env!("CARGO_PKG_VERSION"),
        panic.payload_as_str().unwrap_or("no message"),
        panic.location().map_or("unknown".into(), ToString::to_string),
        std::thread::current().name().unwrap_or("background"),
        Backtrace::force_capture(),
    )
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
