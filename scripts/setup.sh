# Sourced by the other scripts: moves to the project's root, picks the build folder, and installs what is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# One build folder for every checkout, because a cold build of Bevy is slow.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/hexmarch/target}"

TO_PLAY=(build-essential pkg-config libasound2-dev libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
    libxrandr2)
TO_TEST=("${TO_PLAY[@]}" xvfb xdotool xclip x11-xkb-utils x11-xserver-utils xserver-xorg-core
    xserver-xorg-video-dummy openbox fontconfig fonts-noto-core fonts-droid-fallback)

if ! command -v cargo >/dev/null; then
    echo "Hexmarch is built with Rust 1.100 or later, which is not installed. Get it from https://rustup.rs" >&2
    exit 1
fi

install_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build or the window fails, install its equivalents of: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ "$(dpkg-query -W -f='${Status}' "$package" 2>/dev/null)" == *"ok installed"* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing the system packages that Hexmarch lacks: ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
