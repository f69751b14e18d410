//! Gathers what an export reads out of a program: the notices of its libraries, and the folders that it was built
//! from. Also sets its exports on Windows. The editor uses this too.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

/// `ridgeline_formats::notices` looks for this.
const MARK: &[u8] = b"RIDGELINE-NOTICES:";
/// `ridgeline_formats::build_paths` looks for this.
const FOLDER_MARK: &str = "RIDGELINE-BUILD-FOLDER:";
const NOTICE_NAMES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Library {
    name: String,
    version: String,
    licence: String,
    home: String,
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../Cargo.lock");
    println!("cargo::rerun-if-env-changed=CARGO_HOME");
    let out = PathBuf::from(variable("OUT_DIR"));
    if variable("CARGO_CFG_TARGET_OS") == "windows" {
        export_gpu_symbols(&out)?;
    }
    let libraries = libraries().inspect_err(|error| println!("cargo::warning=no notices were gathered: {error}"));
    let (libraries, mut carried) = (libraries.unwrap_or_default(), Vec::new());
    if !libraries.is_empty() {
        carried = [MARK, &miniz_oxide::deflate::compress_to_vec_zlib(notices(&libraries).as_bytes(), 9)].concat();
    }
    for folder in build_folders(&out)? {
        carried.extend(format!("{FOLDER_MARK}\n{}\0", folder.display()).bytes());
    }
    let names: BTreeSet<&str> = libraries.iter().map(|library| library.name.as_str()).collect();
    fs::write(out.join("libraries"), Vec::from_iter(names).join(", "))?;
    fs::write(out.join("notices"), carried)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// They are in `discrete_gpu.rs`. Rust itself exports nothing from an executable.
fn export_gpu_symbols(out: &Path) -> io::Result<()> {
    let file = out.join("exports.def");
    let option = if variable("CARGO_CFG_TARGET_ENV") == "msvc" { "/DEF:" } else { "" };
    println!("cargo::rustc-link-arg-bins={option}{}", file.display());
    fs::write(file, "EXPORTS\nNvOptimusEnablement DATA\nAmdPowerXpressRequestHighPerformance DATA\n")
}

fn cargo_home() -> PathBuf {
    env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default()
}

/// Wherever the source of a crate in the program may lie: downloaded, vendored, generated or the toolchain's own.
fn build_folders(out: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let sysroot = Command::new(variable("RUSTC")).args(["--print", "sysroot"]).output()?.stdout;
    let toolchain = Path::new(String::from_utf8_lossy(&sysroot).trim()).join("lib").join("rustlib");
    let mut folders = BTreeSet::from_iter(entries(&cargo_home().join("registry").join("src")));
    folders.extend([cargo_home().join("git"), toolchain]);
    // Crates that were built before the target folder was moved still name its old place, as cargo's record does.
    let scripts = entries(out.ancestors().nth(2).unwrap_or(out));
    let outs = scripts.iter().filter_map(|script| fs::read_to_string(script.join("root-output")).ok());
    folders.extend(outs.map(PathBuf::from).chain([out.into()]).filter_map(|out| Some(out.parent()?.parent()?.into())));
    folders.extend(Path::new(&variable("CARGO_MANIFEST_DIR")).parent().map(PathBuf::from));
    folders.extend(env::home_dir());
    // One such as /usr or /tmp tells nothing, and may begin a path that the program needs.
    folders.retain(|folder| folder.is_absolute() && folder.ancestors().count() > 2);
    Ok(folders)
}

/// Those that are linked into this package's program, on the system that it is being built for.
fn libraries() -> io::Result<BTreeSet<Library>> {
    let output = Command::new(variable("CARGO"))
        .args(["tree", "--offline", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--color=never"])
        .args(["--format={p}|{l}|{r}|", "--package", &variable("CARGO_PKG_NAME"), "--target", &variable("TARGET")])
        .output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).replace('\n', " ")));
    }
    let read = |line: &str| {
        let [package, licence, home, _] = line.split('|').collect::<Vec<_>>()[..] else { return None };
        let (name, version) = package.split_once(" v").filter(|(name, _)| !name.starts_with("ridgeline"))?;
        Some(Library { name: name.into(), version: version.into(), licence: licence.into(), home: home.into() })
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(read).collect())
}

fn notices(libraries: &BTreeSet<Library>) -> String {
    let mut text = format!(
        "Ridgeline {}: {}\nThe Rust standard library: MIT OR Apache-2.0, https://github.com/rust-lang/rust\n",
        variable("CARGO_PKG_VERSION"),
        variable("CARGO_PKG_LICENSE"),
    );
    // By their words alone, since the same licence comes laid out in many ways.
    let mut licences = BTreeMap::<String, (String, BTreeSet<&str>)>::new();
    for library @ Library { name, version, licence, home } in libraries {
        let _ = writeln!(text, "{name} {version}: {licence}, {home}");
        for wording in notice_files(library).iter().filter_map(|file| fs::read(file).ok()) {
            let wording = String::from_utf8_lossy(&wording).replace("\r\n", "\n");
            let words = wording.split_whitespace().collect();
            licences.entry(words).or_insert((wording, BTreeSet::new())).1.insert(name);
        }
    }
    text += "\nThe libraries are unmodified, and the source of each is at its address above.\n";
    text += "Every licence that is named above can be read at https://spdx.org/licenses/.\n";
    for (wording, names) in licences.into_values() {
        let names = Vec::from_iter(names).join(", ");
        let _ = write!(text, "\n{}\nFrom {names}:\n\n{}\n", "-".repeat(78), wording.trim_end());
    }
    text
}

fn notice_files(Library { name, version, .. }: &Library) -> Vec<PathBuf> {
    let registries = entries(&cargo_home().join("registry/src"));
    let mut folders = registries.iter().map(|registry| registry.join(format!("{name}-{version}")));
    let Some(folder) = folders.find(|folder| folder.is_dir()) else { return Vec::new() };
    let is_notice = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        NOTICE_NAMES.iter().any(|start| name.starts_with(start))
    };
    let notices = entries(&folder).into_iter().filter(is_notice);
    let of_fonts = entries(&folder.join("fonts")).into_iter().filter(|it| it.extension().is_some_and(|it| it == "txt"));
    notices.flat_map(|path| if path.is_dir() { entries(&path) } else { vec![path] }).chain(of_fonts).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
