# shellcheck shell=bash
# Building for the web, and for Windows and macOS on Linux, and running the Windows build. Sourced, not run.

WINDOWS_TARGET=x86_64-pc-windows-gnu
WEB_TARGET=wasm32-unknown-unknown

# Usage: cargo_for TARGET TOOLCHAIN COMMAND [ARGUMENT...]    TOOLCHAIN is a folder, or empty for the usual Rust.
cargo_for() (
    local triple=$1 toolchain=$2 command=$3 options=() libraries
    shift 3
    if [[ -n $toolchain ]]; then
        PATH=$toolchain/bin:$PATH
        export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
    fi
    libraries=$(rustc --print sysroot)/lib/rustlib
    if [[ -d $libraries/$triple ]]; then
        :
    elif [[ -d $libraries/src ]]; then
        export RUSTC_BOOTSTRAP=1
        options=(-Zbuild-std)
    elif ! rustup target add "$triple"; then
        echo "Rust's library for $triple is missing: see docs/contributing/releasing.md." >&2
        return 1
    fi
    cargo "$command" --locked --target "$triple" --target-dir "$(target_folder)/cross" "${options[@]}" "$@"
)

cargo_for_windows() {
    install_packages gcc-mingw-w64-x86-64-win32 python3
    cargo_for "$WINDOWS_TARGET" "${WINDOWS_RUST:-}" "$@"
}

# Where rustup can't fetch the web's library, conda-forge has one, for a later Rust than ours.
cargo_for_web() {
    local toolchain=${WEB_RUST:-} fetched
    fetched=$(target_folder)/web-rust
    if [[ -n $toolchain || -d $(rustc --print sysroot)/lib/rustlib/$WEB_TARGET ]]; then
        :
    elif [[ -x $fetched/bin/cargo ]]; then
        toolchain=$fetched
    elif ! rustup target add "$WEB_TARGET" && command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$fetched" --channel conda-forge rust=1.96.0 "rust-std-$WEB_TARGET=1.96.0" >&2
        toolchain=$fetched
    fi
    cargo_for "$WEB_TARGET" "$toolchain" "$1" --package ridgeline-runtime "${@:2}"
}

# Usage: build_web_runtime FOLDER    Always with whole-program optimisation, since every player downloads it.
build_web_runtime() {
    local target package small=()
    target=$(target_folder)
    # These are large when built for speed, and here their size matters more.
    for package in ridgeline-formats ridgeline-scene ridgeline-sim rhai ron zune-jpeg png epaint; do
        small+=(--config "profile.dist.package.$package.opt-level=\"s\"")
    done
    # wasm-bindgen reads a section that stripping would remove, and strips the rest itself.
    cargo_for_web rustc --profile dist "${small[@]}" --bin ridgeline-runtime -- -C strip=debuginfo
    cargo run --quiet --locked --manifest-path runtime/web/bind/Cargo.toml --target-dir "$target/bind" -- \
        "$target/cross/$WEB_TARGET/dist/ridgeline-runtime.wasm" runtime/web/page "$1/ridgeline-runtime.wasm"
}

# Makes a Wine prefix that lasts until the script ends.
start_wine() {
    install_packages "${SCREEN_PACKAGES[@]}" wine wine64 gcc-mingw-w64-x86-64-win32
    WINEPREFIX=$(mktemp -d)
    # The overrides keep Wine from offering to download Mono and Gecko.
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT
    xvfb-run --auto-servernum sh -c 'wineboot --init && wineserver --wait'

    # Every Rust program imports this library, which Windows has and Wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
END
}
