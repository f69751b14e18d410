//! Finds and checks the program that an export ships.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use ridgeline_formats::{Error, Result, io::source::read_file};
use ridgeline_sim::RUNTIME_MARK;

/// The part of the mark that every version of the runtime has.
const ANY_RUNTIME: &str = "ridgeline-runtime rules";
const EDITOR_MARK: &str = "only the editor holds these words";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetOs {
    Linux,
    Windows,
    MacOs,
    Web,
}

impl TargetOs {
    pub const HOST: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Linux,
    };

    /// The systems whose runtimes can be installed beside this editor. Linux's and macOS's have the same file name.
    pub const EXPORT_TARGETS: [Self; 3] =
        [if cfg!(windows) { Self::Linux } else { Self::HOST }, Self::Windows, Self::Web];

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Windows => ".exe",
            Self::Web => ".wasm",
            Self::Linux | Self::MacOs => "",
        }
    }

    fn of(program: &[u8]) -> Self {
        match program {
            [b'M', b'Z', ..] => Self::Windows,
            [0x7f, b'E', b'L', b'F', ..] => Self::Linux,
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Self::MacOs,
            [0, b'a', b's', b'm', ..] => Self::Web,
            _ => Self::HOST,
        }
    }

    pub(super) fn runtime_file_name(self) -> String {
        format!("ridgeline-runtime{}", self.extension())
    }

    /// Where its runtime should be.
    pub fn runtime_beside_editor(self) -> PathBuf {
        let editor = std::env::current_exe().unwrap_or_default();
        // macOS gives the link that was started, not the file.
        let editor = if editor.is_symlink() { editor.canonicalize().unwrap_or(editor) } else { editor };
        editor.with_file_name(self.runtime_file_name())
    }

    pub fn how_to_get_runtime(self) -> String {
        let (version, name) = (env!("CARGO_PKG_VERSION"), self.runtime_file_name());
        let otherwise = match self {
            _ if self == Self::HOST => {
                "Or run `cargo build --release` in the source; or, if cargo installed the editor, the same \
                 `cargo install` with `ridgeline-runtime` added"
            }
            Self::Web => "Or run `scripts/runtime web` in the source",
            Self::Windows => "Or run `scripts/runtime windows` in the source, on Linux",
            Self::Linux | Self::MacOs => "`scripts/package` in the source makes the archives",
        };
        format!("Put {name} from an archive of Ridgeline {version} beside the editor. {otherwise}")
    }
}

impl fmt::Display for TargetOs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
            Self::Web => "Web",
        })
    }
}

pub(super) fn is_runtime(bytes: &[u8]) -> bool {
    // The editor holds the mark too, in order to look for it.
    contains(bytes, ANY_RUNTIME) && !contains(bytes, EDITOR_MARK)
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

/// The program, and the system that it is for.
pub(super) fn read(file: &Path) -> Result<(Vec<u8>, TargetOs)> {
    let beside_editor = TargetOs::EXPORT_TARGETS.into_iter().find(|system| system.runtime_beside_editor() == file);
    let refuse = |why: &str, os: TargetOs| Error::new(file.display(), format!("{why}. {}", os.how_to_get_runtime()));
    let program = read_file(file).map_err(|error| {
        refuse(&format!("the game's runtime can't be read ({})", error.cause), beside_editor.unwrap_or(TargetOs::HOST))
    })?;
    let system = TargetOs::of(&program);
    let cause = match beside_editor {
        _ if !is_runtime(&program) => "this is not a Ridgeline runtime",
        _ if !contains(&program, RUNTIME_MARK) => "this runtime is of another version, and may have other rules",
        Some(wanted) if wanted != system => &format!("this runtime is for {system}, not {wanted}"),
        _ => return Ok((program, system)),
    };
    Err(refuse(cause, beside_editor.unwrap_or(system)))
}
