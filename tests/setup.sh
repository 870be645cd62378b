# shellcheck shell=bash
# Installs whatever the tests need and is missing, and sets their environment. Source it from the project's root.

tools=$PWD/target/tools

fail() {
    echo "error: $*" >&2
    exit 2
}

have() { command -v "$1" >/dev/null; }

# Puts the programs that `unpack_packages` left under target/ on the path.
use_unpacked() {
    [ -d "$tools/root" ] || return 0
    local libraries
    libraries=$(printf '%s:' "$tools"/root/{usr/,}lib/*-linux-gnu "$tools"/root/usr/lib/*-linux-gnu/pulseaudio)
    export PATH=$tools/root/usr/lib/chromium:$tools/root/usr/bin:$PATH
    export LD_LIBRARY_PATH=$libraries$tools/root/usr/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# For a user without root: fetches packages and their missing dependencies, and unpacks them under target/.
unpack_packages() {
    local package newlib=$tools/root/usr/lib/arm-none-eabi
    local apt=(apt-get -qq -o Dir::State::Lists="$tools/lists" -o Dir::Cache="$tools/cache" -o Debug::NoLocking=1)
    mkdir -p "$tools/lists/partial" "$tools/cache/archives/partial"
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "$@"
    for package in "$tools"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$tools/root"
        rm "$package"
    done
    if [ -d "$newlib/newlib" ]; then # links that the package's install script would make
        ln -sfn newlib "$newlib/lib"
        ln -sfn ../../include/newlib "$newlib/include"
    fi
    use_unpacked
}

install_system_packages() {
    local need missing=()
    for need in cc:gcc make:make git:git cmake:cmake qemu-system-arm:qemu-system-arm chromium:chromium \
        arm-none-eabi-gcc:gcc-arm-none-eabi ${CI:+npm:npm}; do
        have "${need%:*}" || missing+=("${need#*:}")
    done
    [ -f "$(arm-none-eabi-gcc -print-file-name=libc.a 2>/dev/null)" ] || missing+=(libnewlib-arm-none-eabi)
    python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    [ ${#missing[@]} -gt 0 ] || return 0

    have apt-get || fail "install what Debian calls ${missing[*]}, then run this again"
    echo "installing ${missing[*]}" >&2
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if [ "$(id -u)" != 0 ]; then
        if ! { have sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; }; then
            unpack_packages "${missing[@]}"
            return
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

install_rust_targets() {
    local triple
    have cargo || fail "Rust is missing: install it from https://rustup.rs"
    for triple in thumbv6m-none-eabi thumbv7m-none-eabi thumbv7em-none-eabihf thumbv8m.main-none-eabihf \
        riscv32imafc-unknown-none-elf; do
        [ -d "$(rustc --print target-libdir --target $triple)" ] || rustup target add $triple
    done
}

install_python_packages() {
    python3 -c 'import tomllib' 2>/dev/null || fail "the tests need Python 3.11 or newer as python3"
    if ! cmp -s tests/requirements.txt .venv/requirements.txt; then
        echo "installing tests/requirements.txt into .venv" >&2
        python3 -m venv .venv
        .venv/bin/python -m pip install --quiet --no-compile --requirement tests/requirements.txt
        cp tests/requirements.txt .venv/
    fi
    export PATH=$PWD/.venv/bin:$PATH
}

# The Franka example needs libfranka's headers, from conda-forge, and its library, which Franka's wheel has with all that
# it links. Without micromamba its tests skip. franky-sim's dependencies are in requirements.txt.
install_franka() {
    local folder=$tools/franka
    local headers=https://conda.anaconda.org/conda-forge/linux-64/libfranka-0.21.3-h771472a_0.conda
    local wheels=(pylibfranka==0.21.3 franky-sim==1.0.4)
    have micromamba && [ "$(uname -sm)" = "Linux x86_64" ] || return 0
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$headers ${wheels[*]}" ] || return 0
    echo "installing libfranka and franky-sim" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder/conda" "$headers"
    python -m pip install --quiet --no-deps --no-compile --target "$folder/site" "${wheels[@]}"
    echo "$headers ${wheels[*]}" >"$folder/installed"
}

# Two releases of LeRobot without their heavy dependencies, and a Python that is new enough for both.
install_lerobot() {
    local folder=$PWD/.venv/lerobot python='' candidate version
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$(declare -f install_lerobot)" ] || return 0
    rm -rf "$folder" && mkdir -p "$folder"
    for candidate in python3.12 python3.13 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.1[23].*/bin/python; do
        python=$("$candidate" -c 'import sys; print(sys.executable)' 2>/dev/null) && break
    done
    if [ -z "$python" ]; then
        have micromamba || { echo "LeRobot's tests will skip: they need python3.12, or micromamba" >&2 && return 0; }
        micromamba create --quiet --yes --prefix "$folder/conda" --override-channels --channel conda-forge python=3.12
        python=$folder/conda/bin/python
    fi
    ln -s "$python" "$folder/python"
    version=$("$python" -c 'import platform; print(platform.python_version())')
    local install=(python -m pip install --quiet --no-deps --no-compile --disable-pip-version-check
        --python-version "$version" --ignore-requires-python --target)
    "${install[@]}" "$folder/current" lerobot==0.7.1 draccus==0.11.6 mergedeep==1.3.4 mypy-extensions==1.2.0 \
        numpy==2.4.6 packaging==26.4 pyserial==3.5 pyyaml==6.0.5 rustypot==1.16.0 toml==0.10.2 tomlkit==0.15.3 \
        typing-extensions==4.16.0 typing-inspect==0.9.0
    "${install[@]}" "$folder/old" lerobot==0.4.4 draccus==0.10.0 feetech-servo-sdk==1.0.0
    declare -f install_lerobot >"$folder/installed"
}

use_unpacked
install_system_packages
install_rust_targets
install_python_packages
install_franka
install_lerobot

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export STANDOFF_CACHE=${STANDOFF_CACHE:-$CARGO_TARGET_DIR/firmware}
