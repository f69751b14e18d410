//! Gathers the notices of the libraries in a program, so that they travel inside it. The editor uses this too.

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
    let out = PathBuf::from(variable("OUT_DIR"));
    let libraries = libraries().inspect_err(|error| println!("cargo::warning=no notices were gathered: {error}"));
    let (libraries, mut carried) = (libraries.unwrap_or_default(), Vec::new());
    if !libraries.is_empty() {
        carried = [MARK, &miniz_oxide::deflate::compress_to_vec_zlib(notices(&libraries).as_bytes(), 9)].concat();
    }
    let names: BTreeSet<&str> = libraries.iter().map(|library| library.name.as_str()).collect();
    fs::write(out.join("libraries"), Vec::from_iter(names).join(", "))?;
    fs::write(out.join("notices"), carried)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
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
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = entries(&cargo_home.unwrap_or_default().join("registry/src"));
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
