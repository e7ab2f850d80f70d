# Shared by scripts/run and scripts/test: finds Rust, picks the target folder, installs packages.
# shellcheck shell=sh disable=SC2034

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

# Outside the checkout, so that every clone shares one build of Bevy.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/muster/target}"

PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
if ! command -v cargo >/dev/null; then
    echo "Muster is built with Rust, which is missing. Install it from https://rustup.rs" >&2
    exit 1
fi

# What building the game and opening its window take.
game_packages="gcc libc6-dev pkg-config libasound2-dev libwayland-dev libx11-6 libx11-xcb1
    libxcursor1 libxi6 libxkbcommon-x11-0 libvulkan1 mesa-vulkan-drivers"

is_installed() {
    # The second field lists other names that a package answers to.
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' |
        grep -q "^installed.* $1[ ,]"
}

# Installs the named Debian packages that are missing, or says how to and exits.
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        if [ "$(uname)" = Linux ]; then
            echo "If the build fails, install your system's equivalents of: $*" >&2
        fi
        return
    fi

    missing=
    for package; do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    if [ "$(id -u)" = 0 ]; then
        as_root=
    elif [ -t 0 ]; then
        as_root=sudo
    else
        as_root="sudo --non-interactive"
    fi
    echo "Installing:$missing" >&2
    # One unreachable source fails the update, and the packages may well come from another.
    $as_root apt-get update >&2 || true
    # shellcheck disable=SC2086
    if ! $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends $missing >&2; then
        echo "Could not install them. Run this, then try again:" >&2
        echo "    sudo apt-get update && sudo apt-get install$missing" >&2
        exit 1
    fi
}
