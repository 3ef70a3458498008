# shellcheck shell=bash
# What the commands in utils/ share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Installs those of the named Debian packages that are missing.
install_packages() {
  # Elsewhere, CMake says what it lacks.
  command -v dpkg-query >/dev/null || return 0
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

install_toolchain() {
  install_packages cmake ninja-build gcc g++ clang-22 lld-22 llvm-22-dev \
    llvm-22-tools libgtest-dev "$@"
}

# Builds the named targets. Leaves standard output to the caller.
build_targets() {
  [[ -f $build/build.ninja ]] ||
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING >&2
  ninja -C "$build" --quiet "$@" >&2
}
