#!/usr/bin/env bash
# Drags a rect and exports it as region.dds, in a real window on an X server of its own.
# Usage: real_window.sh SOURCE X0 Y0 X1 Y1, in the folder that gets the export. Prints the processor time, in
# clock ticks, that the window then takes in an idle second.
set -euo pipefail

wait_for() {
    for _ in $(seq 300); do
        "$@" && return
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}
act() { xdotool "$@" && sleep 0.3; }
ticks() { awk '{ print $14 + $15 }' "/proc/$program/stat"; }
is_idle() {
    local before
    before=$(ticks)
    sleep 0.4
    (($(ticks) == before))
}
find_window() { window=$(xdotool search --onlyvisible --name "$(basename "$1")"); }

Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>display 2>xvfb.log &
server=$!
trap 'kill ${program:-} $server 2>/dev/null' EXIT
wait_for test -s display
DISPLAY=:$(<display)
export DISPLAY XDG_CONFIG_HOME=$PWD/config
unset WAYLAND_DISPLAY

"$SAMPLESCOPE_PROGRAM" "$1" --samples 4 --window-size 1280x720 --scale 1 &
program=$!
wait_for find_window "$1"
act windowmove "$window" 0 0 windowfocus "$window"
wait_for is_idle

act mousemove "$2" "$3" keydown ctrl
act mousedown 1
act mousemove "$4" "$5"
act mouseup 1
act keyup ctrl
wait_for is_idle
act key ctrl+e
wait_for is_idle
act type "$PWD/region.dds"
act key Return
wait_for test -f region.dds

sleep 1
wait_for is_idle
before=$(ticks)
sleep 1
echo $(($(ticks) - before))

act key ctrl+q
wait "$program"
program=
