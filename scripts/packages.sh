# shellcheck shell=bash
# The system packages that the scripts need, by their names on Debian and Ubuntu. Sourced, not run.

# shellcheck disable=SC2034
EDITOR_PACKAGES=(
    gcc libc6-dev pkg-config libasound2-dev libudev-dev
    libgl1 libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2
)
# For a virtual screen, and driving a window on it.
# shellcheck disable=SC2034
SCREEN_PACKAGES=(xvfb xauth xdotool wmctrl x11-utils openbox imagemagick weston)

# Installs whichever of the named packages this machine lacks.
install_packages() {
    local wanted=("$@") missing=() as_root=() package
    if ! command -v cargo >/dev/null; then
        echo "Rust is needed, and cargo was not found. https://rustup.rs installs it." >&2
        return 1
    fi
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's versions of: ${wanted[*]}" >&2
        return 0
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing the system packages that are missing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source fails the update, yet the packages may still install.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Where cargo builds, which a setting may have moved.
target_folder() {
    cargo metadata --format-version 1 --no-deps | python3 -c 'import json, sys; print(json.load(sys.stdin)["target_directory"])'
}
