//! Tells the player why the game can't start or has stopped, by means that need neither its window nor OpenGL.

use std::fmt;

use ridgeline_formats::language::{Language, Languages};

use crate::{platform, ui::Fonts};

#[derive(Debug)]
pub struct Failure {
    pub heading: String,
    pub text: String,
}

/// Why the game can't start.
impl From<String> for Failure {
    fn from(text: String) -> Self {
        Self { heading: system_language().word("not-started"), text }
    }
}

/// For when the game itself has not got as far as choosing one.
pub(super) fn system_language() -> Language {
    let languages = Languages::default();
    let can_draw = |language: &Language| {
        let lacking = Fonts::default().lacking(language.characters());
        lacking.is_empty() || platform::has_glyphs(&lacking, language.tag())
    };
    let mut in_order = languages.in_order_of(&platform::system_languages()).into_iter().map(|tag| languages.load(tag));
    in_order.find(can_draw).unwrap_or_default()
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.heading, self.text)
    }
}

impl Failure {
    /// With it, a heading and a text, the game's executable calls [`Self::show`] and does nothing else.
    pub const FLAG: &str = "--show-failure";

    /// For the process that has failed. It may not return.
    pub fn report(&self) {
        // A window of ours needs an event loop, and this process's only one may have ended in a panic.
        #[cfg(not(any(windows, target_os = "macos")))]
        if let Ok(program) = std::env::current_exe() {
            use std::os::unix::process::CommandExt;
            let mut again = std::process::Command::new(program);
            let _ = again.args([Self::FLAG, &self.heading, &self.text]).env("LIBGL_ALWAYS_SOFTWARE", "1").exec();
        }
        self.show();
    }

    #[cfg(any(windows, target_os = "macos"))]
    pub fn show(&self) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title(&self.heading).set_description(&self.text).show();
    }

    /// Linux has no message box of its own: with no OpenGL at all, this uses whichever the desktop has.
    #[cfg(not(any(windows, target_os = "macos")))]
    pub fn show(&self) {
        let (heading, text) = (self.heading.as_str(), self.text.as_str());
        if std::panic::catch_unwind(|| super::error_window::show(heading, text)).is_ok_and(|shown| shown.is_ok()) {
            return;
        }
        let dialogs: [(_, &[&str]); 3] = [
            ("zenity", &["--error", "--no-markup", "--title", heading, "--text", text]),
            ("kdialog", &["--title", heading, "--error", text]),
            ("xmessage", &["-center", "-title", heading, "-xrm", "*message.wrap: word", "-geometry", "600x200", text]),
        ];
        for (program, arguments) in dialogs {
            if std::process::Command::new(program).args(arguments).output().is_ok() {
                return;
            }
        }
    }
}
