#!/usr/bin/env bash
# Tries the portable archive as a user would: the window, lint, export, a local run, and HTTPS by both of its clients.
# Each SYSTEM is a Debian release, of which a bare root is made, or the folder of a root; that needs root. With none, it
# tries this system, and the action's scripts too. It needs xvfb, xdotool, socat, openssl and debootstrap.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
archive=$(realpath "${1:?usage: archive.sh ARCHIVE [SYSTEM...]}")
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf --one-file-system "$scratch"' EXIT
trap 'echo "archive.sh:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -E

wait_for() {
    for _ in {1..100}; do
        "$@" &>/dev/null && return
        sleep 0.2
    done
    return 1
}

# On loopback: a display, a stand-in for the InferenceX API, and the simulated engine behind TLS.
start_servers() {
    Xvfb -displayfd 3 -screen 0 1500x950x24 3>"$scratch/display" 2>/dev/null &
    wait_for test -s "$scratch/display"
    export DISPLAY
    DISPLAY=:$(<"$scratch/display")

    openssl req -x509 -newkey rsa:2048 -nodes -keyout "$scratch/key.pem" -out "$scratch/cert.pem" -days 2 -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost 2>/dev/null
    mkdir -p "$scratch/www/api/v1" "$scratch/own"
    printf 'HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\n{}' >"$scratch/www/api/openapi.json"
    printf 'HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\n[]' >"$scratch/www/api/v1/evaluations"
    local rows='[{"hardware": "wren", "framework": "vllm", "model": "finch", "precision": "fp8", "isl": 1024, "osl": 1024,
        "conc": 4, "date": "2026-05-18", "metrics": {"tput_per_gpu": 1000, "median_tpot": 0.02}}]'
    printf 'HTTP/1.0 200 OK\r\nContent-Length: %s\r\n\r\n%s' ${#rows} "$rows" >"$scratch/www/api/v1/benchmarks?model=finch"
    (cd "$scratch/www" && exec openssl s_server -quiet -HTTP -cert ../cert.pem -key ../key.pem -accept 127.0.0.1:28441 2>/dev/null) &

    tar -C "$scratch/own" --strip-components=1 -xzf "$archive"
    "$scratch/own/bin/sweepscope" simulate --speed 50 --port 28442 >"$scratch/engine" &
    socat "OPENSSL-LISTEN:28443,bind=127.0.0.1,fork,reuseaddr,verify=0,cert=$scratch/cert.pem,key=$scratch/key.pem" \
        TCP:127.0.0.1:28442 2>/dev/null &
    wait_for test -s "$scratch/engine"
}

# In $root as nobody, or on this system if that is empty; in $home, and with no variable but those that a login sets.
sweepscope() {
    local command=(env -i -C "$home" PATH=/usr/bin:/bin "HOME=$home" "DISPLAY=$DISPLAY" ${trust:+"SSL_CERT_FILE=$trust"}
        "$home/link" "$@")
    [[ -n $root ]] || exec "${command[@]}"
    # shellcheck disable=SC2016
    exec unshare --mount sh -c 'mount -t proc proc "$0/proc" && exec chroot --userspec=65534:65534 "$0" "$@"' "$root" "${command[@]}"
}

# expect STATUS TEXT ARGS...: no library may have added a warning of its own.
expect() {
    local status=0
    (sweepscope "${@:3}") >"$scratch/out" 2>&1 || status=$?
    if ((status != $1)) || [[ $(<"$scratch/out") != *"$2"* ]] || grep -qiE 'fontconfig|^qt\.|locale|\.so\b' "$scratch/out"; then
        echo "sweepscope ${*:3} ended with $status, and said:" >&2
        cat "$scratch/out" >&2
        exit 1
    fi
}

try_archive() {
    local trust="" folder=$root$home window
    rm -rf "$folder"
    mkdir -p "$folder"
    tar -C "$folder" --strip-components=1 -xzf "$archive"
    ln -s bin/sweepscope "$folder/link"
    cp "$scratch/cert.pem" "$folder"
    printf 'model: m\nendpoint: https://localhost:28443\nworkload: {isl: 16, osl: 4}\nconc: [1]\nrequests: 4\n' >"$folder/tls.yaml"
    printf 'serve: sweepscope simulate --speed 50 --port {{port}}\nworkload: {isl: 16, osl: 4}\nconc: [1]\nrequests: 4\n' >"$folder/own.yaml"
    [[ -z $root ]] || chown -R 65534 "$folder"

    expect 1 "error: mixed-chat-template" lint --demo
    expect 0 "" export --demo -o chart.png
    grep -qa IEND "$folder/chart.png"
    expect 0 "" export --demo -o chart.pdf
    grep -qa 'FontName /.*Inter' "$folder/chart.pdf"
    expect 0 "" run own.yaml -o own
    expect 0 '"completed": 4' points own --format json

    local api=https://localhost:28441/api/v1
    expect 2 self-signed fetch "$api/benchmarks?model=finch" --inferencex-api $api -o rows --timeout 5
    trust=$home/cert.pem
    expect 0 '"points": 1' fetch "$api/benchmarks?model=finch" --inferencex-api $api -o rows --timeout 5 --format json
    expect 0 "" run tls.yaml -o tls
    expect 0 '"completed": 4' points tls --format json

    sweepscope --demo 2>/dev/null &
    window=$!
    wait_for xdotool search --onlyvisible --name 'demo.*Sweepscope'
    kill $window
    wait $window || true
    rm -rf "$folder"
}

try_action() {
    local release=$scratch/github/acme/sweepscope/releases/download version=${archive##*/sweepscope-}
    version=v${version%%-*}
    mkdir -p "$release/$version"
    cp "$archive" "$archive.sha256" "$release/$version"
    export RUNNER_TEMP=$scratch GITHUB_OUTPUT=$scratch/outputs GITHUB_PATH=$scratch/paths
    export GITHUB_SERVER_URL=file://$scratch/github ACTION_REPOSITORY=acme/sweepscope
    local obtain=$here/../packaging/action/obtain.sh

    # A release's archive is used, and nothing is built.
    ACTION_REF=$version "$obtain" find
    test ! -e "$GITHUB_OUTPUT"
    "$obtain" unpack
    { PATH=$(<"$GITHUB_PATH"):$PATH INPUT_COMMAND=lint INPUT_PATH=$here/../resources/demo "$here/../packaging/action/run.sh" || true; } |
        grep '^::error.*mixed-chat-template' >/dev/null

    # A wrong checksum stops it, and leaves nothing to run.
    test "$(ACTION_REF=$version INPUT_SHA256=0 "$obtain" find 2>/dev/null || echo $?)" = 2
    test ! -e "$RUNNER_TEMP/sweepscope.tar.gz"

    ACTION_REF=v999.0.0 "$obtain" find 2>/dev/null
    grep -q '^cache-key=sweepscope-' "$GITHUB_OUTPUT"
}

start_servers
if (($# == 1)); then
    root="" home="$scratch/my tools" try_archive
    try_action
    echo "The archive and the action work on this system."
fi
for system in "${@:2}"; do
    root=$system
    if [[ ! -d $root ]]; then
        root=$scratch/$system
        debootstrap --variant=minbase "$system" "$root" >/dev/null
    fi
    echo "127.0.0.1 localhost" >"$root/etc/hosts"
    home="/tmp/my tools" try_archive
    echo "The archive works in a bare root of $system."
done
