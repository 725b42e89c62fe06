# What every launcher does. A PocketBook's shell has no arithmetic and few commands, so this file uses
# only what tests/bundles/standins/shells.py gives every family.
#
# A launcher sets $app (this folder) and $data (outside it, so that an update leaves it alone),
# sources this file, and may then redefine take_over and hand_back.

run=/tmp/inkscore
log=$app/inkscore.log
log_bytes=65536
set -- "$app"/lib/ld-linux-*
loader=$1

take_over() { :; }
hand_back() { :; }

# Whatever started us may have left out the folders that hold reboot.
PATH=$PATH:/sbin:/usr/sbin
cd /
mkdir -p "$run"
# Some ways of unpacking and copying lose this permission.
[ -x "$loader" ] || chmod +x "$loader"

# Becomes the app, unless it was stopped before it began. The libraries are named to the loader and
# not exported, as the reader's own programs would inherit them.
exec_app() {
    LC_ALL=C exec /bin/sh -c 'echo $$ >"$0/app.pid"; [ -e "$0/stop" ] || exec "$@"' "$run" \
        "$loader" --library-path "$app/lib" "$app/bin/python3.11" -I -S -B -X utf8 -X faulthandler \
        -m inkscore "$@"
}

is_running() {
    read -r pid 2>/dev/null <"$run/$1.pid" && grep -qs inkscore "/proc/$pid/cmdline"
}

is_taken() { is_running launcher || is_running app; }
is_ending() { [ -e "$run/stop" ] || [ -e "$run/status" ]; }

# Fails if another copy is running, and leaves its pid in $pid. A copy that has just been closed may
# still be saving, so that one is waited for.
claim() {
    for _ in 1 2 3 4 5 6 7 8 9 10 11 12; do
        is_taken && is_ending || break
        sleep 1
    done
    is_taken && return 1
    echo $$ >"$run/launcher.pid"
    rm -f "$run/stop" "$run/status"
}

# Proves that Python starts and knows this model, before anything is stopped.
check() {
    echo "inkscore did not answer in time. Please try again." >"$run/check"
    if verdict=$(exec_app run --check --data "$data" 2>&1); then
        echo "$verdict" >"$run/check"
    else
        printf '%s\n' "$verdict" "$(uname -srm)" "To report this, open an issue with these lines." >"$run/check"
        cat "$run/check" >&2
        return 2
    fi
}

stop_app() {
    : >"$run/stop"
    is_running app && kill "$pid"
    for _ in 1 2 3 4 5 6 7 8 9 10; do
        is_running app || return 0
        sleep 1
    done
    is_running app && kill -KILL "$pid"
}

play() {
    echo "== $(date): started on $(uname -srm)"
    take_over && (trap - TERM HUP && exec_app "$@")
    status=$?
    echo "$status" >"$run/status"
    [ -e "$run/stop" ] && echo "== the launcher was told to stop"
    if [ "$status" -gt 128 ]; then
        echo "== $(date): ended by signal $(expr "$status" - 128)"
    else
        echo "== $(date): ended with status $status"
    fi
}

# Making or growing anything on FAT is unsafe if the power goes, and a reader may end the app just to
# switch off. So the log comes in the zip at its full size, as spaces, and is overwritten in place.
copy_log() {
    grep -hv '^ *$' "$log" "$run/log" | tail -c "$log_bytes" >"$run/logs"
    cat "$run/logs" 1<>"$log"
    sync
}

# Runs the app, or the inkscore command given.
# The part that hands the reader back is deaf to signals, and outlives even a killed launcher.
supervise() {
    [ $# -gt 0 ] || set -- run --data "$data" --files "$data/files"
    trap stop_app TERM INT HUP
    (
        trap '' TERM INT HUP
        play "$@" 2>&1 | tail -c "$log_bytes" >"$run/log"
        copy_log
        hand_back
    ) </dev/null >/dev/null 2>&1 &
    until wait; do :; done
    rm -f "$run/launcher.pid"
    read -r status <"$run/status"
    return "${status:-1}"
}
