#!/usr/bin/env bash
# Packs a release build, with the libraries, Qt plug-ins and fonts of this system that it uses, into one archive that
# runs wherever it is unpacked. dpkg says where each file came from, and so which licence to ship.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(realpath "${1:?usage: make.sh BUILD_FOLDER}")
version=$("$build/sweepscope" --version)
name=sweepscope-${version#* }-linux-$(uname -m)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
top=$stage/$name
lib=$top/lib/sweepscope

plugins=(platforms/libqxcb.so platforms/libqoffscreen.so tls/libqopensslbackend.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so platforminputcontexts/libibusplatforminputcontextplugin.so)
# DejaVu has the signs that Inter lacks, and the fixed-width face.
font_names='/(Inter-(Regular|Italic|SemiBold|Bold)\.otf|DejaVuSans(Mono)?(-Bold)?\.ttf)$'
# A header of each library that is compiled into the program.
headers=(boost/version.hpp CLI/App.hpp date/date.h dtl/dtl.hpp tl/expected.hpp xxhash.h)
declare -A packages

# dpkg knows a file by its real path, which on older releases lacks /usr.
package_of() {
    local path owners
    path=$(realpath "$1")
    owners=$(dpkg-query -S "$path" 2>/dev/null || dpkg-query -S "${path#/usr}")
    sed -n '/^diversion /!s/: .*//p' <<<"$owners" | head -n 1
}

take() {
    packages[$(package_of "$1")]=1
    install -D -m "${3:-644}" "$1" "$2"
}

take_program() {
    cmake --install "$build" --prefix "$top" --strip >/dev/null
    mkdir -p "$lib"
    mv "$top/bin/sweepscope" "$lib"
    # Unlike a RUNPATH, this holds for every library below the program, and comes before LD_LIBRARY_PATH.
    # shellcheck disable=SC2016
    patchelf --force-rpath --set-rpath '$ORIGIN' "$lib/sweepscope"
}

take_libraries() {
    local plugin library loader glibc folder
    folder=$(qtpaths6 --plugin-dir)
    for plugin in "${plugins[@]}"; do
        take "$folder/$plugin" "$lib/plugins/$plugin"
    done
    printf '[Paths]\nPrefix = .\nPlugins = plugins\n' >"$lib/qt.conf"

    loader=$(patchelf --print-interpreter "$build/sweepscope")
    take "$loader" "$lib/ld.so" 755
    glibc=$(package_of "$loader")
    for library in $(ldd "$build/sweepscope" "${plugins[@]/#/$folder/}" | sed -n 's/.* => \(\/[^ ]*\) .*/\1/p' | sort -u); do
        if [[ $(package_of "$library") == "$glibc" ]]; then
            take "$library" "$lib/glibc/${library##*/}"
        else
            take "$library" "$lib/${library##*/}"
        fi
    done
    # Qt asks for these names first, and would mix the host's OpenSSL with ours.
    for library in "$lib"/lib{ssl,crypto}.so.*; do
        ln -s "${library##*/}" "${library%.so.*}.so"
    done
    # A library's own RUNPATH would hide the program's RPATH from it.
    for library in "$lib"/lib*.so* "$lib"/plugins/*/*.so; do
        [[ -z $(patchelf --print-rpath "$library") ]] || patchelf --remove-rpath "$library"
    done
}

take_fonts() {
    local font
    for font in $(find /usr/share/fonts/{opentype/inter,truetype/dejavu} -type f | grep -E "$font_names"); do
        take "$font" "$top/share/fonts/${font##*/}"
    done
    cp "$here/fonts.conf" "$lib"
}

write_launcher() {
    glibc_minor=$(objdump -p "$lib/sweepscope" "$lib"/lib*.so* "$lib"/plugins/*/*.so |
        sed -n 's/.* GLIBC_2\.\([0-9]*\).*/\1/p' | sort -n | tail -n 1)
    sed "s/@GLIBC_MINOR@/$glibc_minor/" "$here/sweepscope-launcher" >"$lib/sweepscope-launcher"
    chmod 755 "$lib/sweepscope-launcher"
    ln -s ../lib/sweepscope/sweepscope-launcher "$top/bin/sweepscope"
}

take_licences() {
    local header package folder=$top/share/doc/sweepscope/licences
    for header in "${headers[@]}"; do
        packages[$(package_of "/usr/include/$header")]=1
    done
    mkdir -p "$folder"
    cp "$here/../../LICENSE" "$top"
    cp -rL /usr/share/common-licenses "$folder"
    for package in "${!packages[@]}"; do
        cp "/usr/share/doc/${package%:*}/copyright" "$folder/${package%:*}.txt"
    done
    {
        # shellcheck disable=SC1091
        echo "This archive holds parts of these packages of $(. /etc/os-release && echo "$PRETTY_NAME"). The terms of each are in"
        echo "PACKAGE.txt, which may refer to a text in common-licenses. There, 'apt-get source SOURCE=VERSION' gives its source."
        printf '\nPACKAGE SOURCE=VERSION\n'
        # shellcheck disable=SC2016
        dpkg-query -W -f '${Package} ${source:Package}=${source:Version}\n' "${!packages[@]}" | sort -u
    } >"$folder/README"
}

take_program
take_libraries
take_fonts
write_launcher
take_licences
tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -czf "$build/$name.tar.gz" "$name"
(cd "$build" && sha256sum "$name.tar.gz" >"$name.tar.gz.sha256")
echo "$build/$name.tar.gz uses the host's glibc from 2.$glibc_minor on, and else its own"
