# Shared by the scripts beside it. All that it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# install_packages LIST...: installs what is missing of tools/packages/LIST.txt.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is no Debian system: install the likes of tools/packages/$1.txt yourself." >&2
    return
  fi
  local list wanted=() missing sudo=()
  for list in "$@"; do
    mapfile -t -O "${#wanted[@]}" wanted < <(grep -v -e '^#' -e '^$' "$root/tools/packages/$list.txt")
  done
  mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) \
    <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u))
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2 </dev/null
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

is_configured() { [[ -f $build/build.ninja || -f $build/Makefile ]]; }

# configure OPTIONS...: a folder that plain CMake made keeps its generator.
configure() {
  local generator=(-G Ninja)
  [[ ! -f $build/CMakeCache.txt ]] || generator=()
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# compile OPTIONS...: silent when there is nothing to do.
compile() {
  cmake --build "$build" --parallel "$(nproc)" "$@" </dev/null |
    sed -u -e '/^ninja: no work to do/d' -e '/Re-checking globbed directories/d' >&2
}
