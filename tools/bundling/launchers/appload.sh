#!/bin/sh
# Started by AppLoad. The tablet's own software keeps running, and closes the window when this ends.
app=$(cd "$(dirname "$0")" && pwd)
data=/home/root/inkscore-data
. "$app/common.sh"

claim && supervise
