fn main() {
    // `include_dir!` alone would miss files that are added to these folders.
    println!("cargo::rerun-if-changed=kit");
    println!("cargo::rerun-if-changed=blank");
    println!("cargo::rerun-if-changed=demo");
    println!("cargo::rerun-if-changed=gallery");
}
