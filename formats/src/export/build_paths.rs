//! Removes the build machine's folders from a program, where the compiler leaves them in panic messages.
//!
//! Stable cargo can't: `trim-paths` is unstable, `--remap-path-prefix` needs each machine's own folders spelt out, and
//! `cargo install --git` reads no configuration of ours.

use std::cmp::Reverse;

use memchr::memmem;

/// `runtime/build.rs` puts this, a line break, the folder and a zero byte into a program for each folder.
const MARKER: &[u8] = b"RIDGELINE-BUILD-FOLDER:";

/// Overwrites each folder with as many underscores, so nothing in the program moves.
pub fn remove(program: &mut [u8]) {
    // macOS kills a program that was changed after the linker signed it.
    if program.starts_with(b"\xcf\xfa\xed\xfe") || program.starts_with(b"\xca\xfe\xba\xbe") {
        return;
    }
    remove_before_signing(program);
}

/// As [`remove`], for macOS too.
pub fn remove_before_signing(program: &mut [u8]) {
    let listed = |start: usize| {
        let rest = program[start + MARKER.len()..].strip_prefix(b"\n")?;
        let folder = &rest[..memchr::memchr(0, rest)?];
        matches!(folder, [b'/' | b'\\', ..] | [_, b':', ..]).then(|| folder.to_vec())
    };
    let mut folders: Vec<Vec<u8>> = memmem::find_iter(program, MARKER).filter_map(listed).collect();
    // One may lie inside another.
    folders.sort_by_key(|folder| Reverse(folder.len()));
    for folder in folders {
        for start in Vec::from_iter(memmem::find_iter(program, &folder)) {
            program[start..start + folder.len()].fill(b'_');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn removed(program: &str) -> String {
        let mut bytes = program.replace('@', std::str::from_utf8(MARKER).unwrap()).into_bytes();
        remove(&mut bytes);
        String::from_utf8(bytes).unwrap().replace(std::str::from_utf8(MARKER).unwrap(), "@")
    }

    #[test]
    fn the_listed_folders_go_and_nothing_else_changes() {
        let program =
            "@\n/home/al\0@\n/home/al/.cargo\0@\nC:\\Al\0 /home/al/.cargo/a.rs C:\\Al\\b.rs @/usr/lib\0/usr/lib";
        let blank = "@\n________\0@\n_______________\0@\n_____\0 _______________/a.rs _____\\b.rs @/usr/lib\0/usr/lib";
        assert_eq!(removed(program), blank);
        assert_eq!(removed(blank), blank);
        assert_eq!(removed("@\n\0@\n/cut"), "@\n\0@\n/cut");
    }
}
