# shellcheck shell=bash
# What the commands in utils/ share. Source it, and call choose_llvm "$@".

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
sudo=()
((EUID == 0)) || sudo=(sudo)

is_installed() {
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  # Elsewhere, CMake says what it lacks. A chroot is made with all that it needs.
  command -v dpkg-query >/dev/null && [[ ! -v QUADRILLE_CHROOT ]] || return 0
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# What it takes to build and to test. LLVM's static archives need the two libraries.
build_packages() {
  echo cmake ninja-build gcc g++ {clang,lld}-"$llvm" llvm-"$llvm"-{dev,tools} libgtest-dev python3
}
test_packages() {
  echo git file dpkg-dev zlib1g-dev libzstd-dev ccache clang-tools-"$llvm"
}

install_toolchain() {
  # shellcheck disable=SC2046
  install_packages $(build_packages)
}

distribution_has_llvm() {
  command -v dpkg-query >/dev/null || return 0
  is_installed "llvm-$1-dev" && return 0
  [[ -d /var/cache/quadrille/llvm-$1 ]] && return 1
  "${sudo[@]}" apt-get update -qq >&2
  [[ $(apt-cache policy "llvm-$1-dev") =~ Candidate:\ [0-9] ]]
}

make_chroot() {
  local mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "This system has no llvm-$llvm-dev, and no Debian mirror to get it from." >&2
    exit 2
  fi
  echo "This distribution has no LLVM $llvm. Making a chroot of Debian unstable in $1," \
    "from $mirror. That takes a few minutes and 2 GB, once." >&2
  install_packages mmdebstrap
  "${sudo[@]}" rm -rf --one-file-system "$1.partial"
  "${sudo[@]}" mkdir -p "$1.partial"
  "${sudo[@]}" mmdebstrap --quiet --mode=root --variant=apt \
    --aptopt='Acquire::Check-Valid-Until "false"' \
    --include="$(build_packages) $(test_packages)" sid "$1.partial" "$mirror" >&2
  "${sudo[@]}" mv "$1.partial" "$1"
}

# Runs a command with the programs and libraries of the chroot $1 in place of
# the system's. Every other path stays what it is, so the user's files are found.
exec_in_chroot() {
  local as_root=()
  ((EUID == 0)) || as_root=(--map-root-user)
  export QUADRILLE_CHROOT=$1 PATH=/usr/bin:/usr/sbin
  shift
  # shellcheck disable=SC2016
  exec unshare --mount "${as_root[@]}" sh -ec '
    for own in /usr/local /usr/src; do
      mount --rbind "$own" "$QUADRILLE_CHROOT$own"
    done
    for borrowed in /etc/alternatives /etc/ld.so.cache /var/lib/dpkg /usr; do
      mount --rbind "$QUADRILLE_CHROOT$borrowed" "$borrowed"
    done
    exec "$@"' sh "$@"
}

# Takes --llvm=N out of a command's arguments, and leaves the rest in
# $arguments. Sets $llvm and $build. Where that LLVM needs a chroot, the command
# starts again in it.
choose_llvm() {
  local argument
  llvm='' arguments=()
  for argument in "$@"; do
    if [[ $argument == --llvm=* ]]; then
      llvm=${argument#*=}
    else
      arguments+=("$argument")
    fi
  done
  if [[ -z $llvm ]]; then
    llvm=22
    distribution_has_llvm 22 || llvm=23
  fi
  case $llvm in
  22) build=$root/build ;;
  23) build=$root/build-23 ;;
  *)
    echo "Quadrille is for LLVM 22 and 23, not '$llvm'." >&2
    exit 2
    ;;
  esac

  [[ -v QUADRILLE_CHROOT ]] || distribution_has_llvm "$llvm" && return 0
  local chroot=/var/cache/quadrille/llvm-$llvm
  [[ -d $chroot ]] || make_chroot "$chroot"
  exec_in_chroot "$chroot" "$0" "--llvm=$llvm" "${arguments[@]}"
}

# configure FOLDER [cmake options]
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING "-DQUADRILLE_LLVM_VERSION=$llvm" "${@:2}" >&2
}

# Builds the named targets. Leaves standard output to the caller.
build_targets() {
  [[ -f $build/build.ninja ]] || configure "$build"
  ninja -C "$build" --quiet "$@" >&2
}
