# Sourced by the other scripts.

# install_package NAME: through the system's package manager, with sudo where that is needed.
install_package() {
    local sudo=()
    if [ "$(id -u)" != 0 ]; then
        # Without a terminal, nobody could answer a request for a password.
        if [ -t 0 ]; then sudo=(sudo); else sudo=(sudo -n); fi
    fi
    echo "Installing $1 ..."
    if command -v apt-get >/dev/null; then
        "${sudo[@]}" apt-get update -qq &&
            "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
    elif command -v dnf >/dev/null; then
        "${sudo[@]}" dnf install -y -q "$1"
    elif command -v pacman >/dev/null; then
        "${sudo[@]}" pacman -S --noconfirm --needed "$1"
    elif command -v zypper >/dev/null; then
        "${sudo[@]}" zypper --non-interactive install "$1"
    else
        return 1
    fi
}
