#!/bin/sh
# Stops the Kobo's own software, and restarts the reader afterwards.
#
#     kobo.sh          check, then start
#     kobo.sh check    only check, so that NickelMenu can show a refusal
#     kobo.sh start    after a check
#     kobo.sh wifi     after a check: wait for Wi-Fi, which only nickel can connect, then start
#     kobo.sh doctor   after a check: start on the device test
step=${1:-}
app=$(cd "$(dirname "$0")" && pwd)
data=/mnt/onboard/inkscore-data
. "$app/common.sh"

# wait_until QUARTER_SECONDS COMMAND...
wait_until() {
    tries=$1
    shift
    until "$@"; do
        [ $((tries -= 1)) -ge 0 ] || return 1
        usleep 250000
    done
}

has_network() { [ "$(wc -l </proc/net/route)" -gt 1 ]; }
nickel_is_gone() { ! pidof nickel >/dev/null; }

take_over() {
    sync
    # sickel is a watchdog: left running, it reboots the reader. dhcpcd stays, for the phones.
    killall -q -TERM sickel nickel hindenburg fickel strickel fontickel adobehost foxitpdf iink
    wait_until 16 nickel_is_gone || killall -q -KILL nickel
    # With nobody reading it, this pipe would hang the udev and DHCP scripts.
    rm -f /tmp/nickel-hardware-status
}

# Starting nickel by hand means undoing Wi-Fi differently on each chip, and has damaged libraries.
hand_back() {
    reboot
}

if ! claim; then
    echo "inkscore is already running." | tee "$run/check" >&2
    exit 2
fi
case $step in
    start) supervise ;;
    wifi)
        wait_until 120 has_network
        # The drive may have gone to a computer meanwhile, and a restart would cut that off.
        [ -e "$loader" ] && supervise
        ;;
    doctor) supervise doctor --data "$data" ;;
    check) check ;;
    *) check && supervise ;;
esac
