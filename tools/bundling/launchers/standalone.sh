#!/bin/sh
# For a reMarkable 1 without AppLoad: stops the tablet's own software, and starts it again afterwards.
app=$(cd "$(dirname "$0")" && pwd)
data=/home/root/inkscore-data
. "$app/common.sh"

take_over() {
    systemctl stop xochitl
}

hand_back() {
    # Several starts in a short time count as a failure, which reboots the tablet.
    systemctl reset-failed xochitl
    systemctl start xochitl
}

if ! claim; then
    echo "inkscore is already running." >&2
    exit 2
fi
check || exit
echo "inkscore is starting. You can unplug the cable; Quit brings the tablet's own software back."
supervise
