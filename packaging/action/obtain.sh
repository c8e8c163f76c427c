#!/usr/bin/env bash
# Gets the program for the action, in steps between which the cache is restored and saved. action.yml describes the
# variables.
set -euo pipefail

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
archive=$RUNNER_TEMP/sweepscope.tar.gz

refuse() {
    echo "sweepscope: $*" >&2
    exit 2
}

# A URL or a file.
download() {
    if [[ $1 == *://* ]]; then
        curl --fail --silent --show-error --location --retry 3 --output "$2" "$1"
    else
        cp "$1" "$2"
    fi
}

# A wrong checksum is never a reason to build instead: someone should look.
verify() {
    local found
    found=$(sha256sum <"$archive")
    if [[ ${found%% *} != "${1,,}" ]]; then
        rm "$archive"
        refuse "the archive's SHA-256 is ${found%% *}, and not $1"
    fi
}

# Leaves an archive, or else gives the key under which a build of this source is cached.
find_archive() {
    local url checksum=${INPUT_SHA256:-}
    if [[ -n ${INPUT_ARCHIVE:-} ]]; then
        [[ -n $checksum ]] || refuse "the input archive needs the input sha256"
        download "$INPUT_ARCHIVE" "$archive" || refuse "the archive could not be read"
        verify "$checksum"
        return
    fi
    if [[ -n ${ACTION_REPOSITORY:-} && ${ACTION_REF:-} == v[0-9]* ]]; then
        url=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/sweepscope-${ACTION_REF#v}-linux-$(uname -m).tar.gz
        if download "$url" "$archive"; then
            [[ -n $checksum ]] || checksum=$(download "$url.sha256" -) || refuse "the release has no checksum"
            verify "${checksum%% *}"
            return
        fi
    fi
    [[ -z $checksum ]] || refuse "there is no archive for the input sha256"
    checksum=$(cd "$source" && find CMakeLists.txt CMakePresets.json dev app core ui resources packaging -type f -print0 |
        LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
    echo "cache-key=sweepscope-$(uname -m)-${checksum%% *}" >>"$GITHUB_OUTPUT"
}

# In a copy, as the source may lie within the checkout that is linted.
build_archive() {
    local copy
    copy=$(mktemp -d "$RUNNER_TEMP/sweepscope-source.XXXXXX")
    tar -C "$source" --exclude=./build --exclude=./.git -c . | tar -C "$copy" -x
    "$copy/dev" package archive
    mv "$copy"/build/release/sweepscope-*.tar.gz "$archive"
    rm -rf "$copy"
}

unpack_archive() {
    local folder
    folder=$(mktemp -d "$RUNNER_TEMP/sweepscope.XXXXXX")
    tar -C "$folder" --strip-components=1 -xzf "$archive"
    echo "$folder/bin" >>"$GITHUB_PATH"
}

"${1:?usage: obtain.sh find|build|unpack}_archive"
