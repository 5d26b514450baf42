#!/usr/bin/env bash
# deb.sh BUILD: packs a build, and checks the package's files and dependencies without installing it.
build=$(realpath "$1")
source "$(dirname "$0")/checks.sh"

cpack --config "$build/CPackConfig.cmake" -B "$scratch"
dpkg-deb --extract softshade_*.deb root
check_prefix "$scratch/root/usr"

depends=$(dpkg-deb --field softshade_*.deb Depends)
echo "Depends: $depends"
[[ $depends != *softshade* ]] || fail "the package depends on itself"
libraries=$(objdump -p root/usr/bin/softshade $(find root -type f -name '*.so*') |
  awk '$1 == "NEEDED" && $2 !~ /softshade/ { print $2 }' | sort -u)
for file in $libraries glm/glm.hpp hwy/highway.h; do
  owners=$(dpkg-query --search "*/$file" | cut -d: -f1)
  tr -s ', ' '\n' <<<"$depends" | grep -qxF "$owners" || fail "no dependency gives $file"
done
