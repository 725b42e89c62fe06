#!/bin/sh
# Started from the PocketBook's list of apps. The reader's own software keeps running.
app=$(cd "$(dirname "$0")" && pwd)/inkscore
data=/mnt/ext1/inkscore-data
PATH=$PATH:/ebrmain/bin
if [ ! -e "$app/common.sh" ]; then
    dialog 3 "" "Copy the folder inkscore into applications, beside inkscore.app." OK
    exit 2
fi
. "$app/common.sh"

# The loader tells the float ABI. uname does not: it may say aarch64.
if [ -e /lib/ld-linux.so.3 ]; then abi=soft; else abi=hard; fi
export INKSCORE_BRIDGE="$app/bin/inkscore-$abi-float"
# InkView needs an executable stack, which firmware 6.11 otherwise refuses.
export GLIBC_TUNABLES=glibc.rtld.execstack=2

claim || exec iv2sh SetActiveTask "$pid" 0
supervise && exit
[ -e "$run/stop" ] && exit "$status"
reason=$(grep '^inkscore: ' "$run/log" | tail -n 1)
dialog 3 "" "${reason:-inkscore stopped unexpectedly}. To report it, open an issue with the file applications/inkscore/inkscore.log." OK
exit "$status"
