#!/usr/bin/env bash
# Emulated older CPUs draw the same pixels, so no newer instruction has leaked into their path.
set -euo pipefail
softshade=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
  local cpu=$1 scene=$2
  "$softshade" render "$scene" --size 96x54 -o "$work/native.png"
  qemu-x86_64 -cpu "$cpu" "$softshade" render "$scene" --size 96x54 -o "$work/emulated.png"
  cmp "$work/native.png" "$work/emulated.png"
}

qemu-x86_64 -cpu Nehalem "$softshade" --version | grep sse4
for scene in tests/conformance/*.toml; do
  check Nehalem "$scene"
done
check Haswell tests/conformance/freeze_half.toml 2>/dev/null

# One without SSE4.2 gets a message, not an illegal instruction.
status=0
qemu-x86_64 -cpu core2duo "$softshade" render tests/conformance/unlit.toml -o "$work/old.png" \
  2>"$work/message" || status=$?
grep "too old" "$work/message"
((status == 2))
