//! Usage: ridgeline-web-bind COMPILED.wasm PAGE_FOLDER OUT.wasm
//!
//! Writes the module with its JavaScript bindings made. The bindings and each file of the page follow it as custom
//! sections, named `page/FILE`, which an export takes out again.

use std::{env, error::Error, fs, path::PathBuf};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [compiled, page, out] = &paths[..] else {
        return Err("give the module, the page's folder and the output".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("bindings").web(true)?.typescript(true);
    let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let mut module = bound.wasm_mut().emit_wasm();
    add_section(&mut module, "page/bindings.js", bound.js().as_bytes());
    let mut files = fs::read_dir(page)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        add_section(&mut module, &format!("page/{name}"), &fs::read(&file)?);
    }
    // The page's type check reads these.
    fs::write(compiled.with_file_name("bindings.d.ts"), bound.ts().unwrap_or_default())?;
    Ok(fs::write(out, module)?)
}

fn add_section(module: &mut Vec<u8>, name: &str, bytes: &[u8]) {
    let content = [&leb128(name.len()), name.as_bytes(), bytes].concat();
    module.extend([&[0], &leb128(content.len())[..], &content].concat());
}

fn leb128(number: usize) -> Vec<u8> {
    match number {
        ..0x80 => vec![number as u8],
        _ => [vec![number as u8 | 0x80], leb128(number >> 7)].concat(),
    }
}
