#!/usr/bin/env bash
# Builds the examples outside the checkout, from each way of getting Quadrille.
# packaging.sh WAY SOURCE BUILD LLVM_TOOLS [cmake options]
set -euo pipefail

way=$1 source=$2 build=$3 tools=$4
shift 4
options=("$@")
work=$(mktemp -d -t 'quadrille packaging.XXXXXX')
trap 'rm -rf "$work"' EXIT
cd "$work"
llvm=$("$tools/llvm-config" --version | cut -d . -f 1)
suffix='' home=''
[[ $llvm == 22 ]] || suffix=-$llvm home=lib/quadrille-$llvm/
cp -r "$source/examples/embed" "$source/examples/custom-rule" "$source/test/Inputs/layout.cpp" .

build_project() {
  cmake -S "$1" -B "$1/build" -G Ninja "${options[@]}" "${@:2}"
  cmake --build "$1/build"
}

# Only Quadrille makes the example's shadow lookup a sample of level zero.
compiles_shader() {
  "$1" "$source/examples/material.ll" shader.o
  "$tools/llvm-objdump" -d shader.o | grep image_sample_c_lz
}

case $way in
install)
  cmake --install "$build" --prefix first
  mv first moved
  "moved/bin/quadrille-check$suffix" "$source/examples/material.ll" -mcpu=gfx1030
  "moved/bin/quadrille-exec$suffix" "$tools/llc" -mcpu=gfx1030 "$source/examples/material.ll" -o - |
    grep image_sample_c_lz
  build_project embed -DCMAKE_PREFIX_PATH="$work/moved"
  compiles_shader embed/build/embed
  compiles_shader embed/build/embed-c
  build_project custom-rule -DCMAKE_PREFIX_PATH="$work/moved"
  ctest --test-dir custom-rule/build --output-on-failure --no-tests=error
  cp -r "$source/test/Inputs/alone" .
  build_project alone -DCMAKE_PREFIX_PATH="$work/moved"
  ctest --test-dir alone/build --output-on-failure --no-tests=error
  ;;
deb)
  cpack --config "$build/CPackConfig.cmake" -B .
  package=("quadrille${suffix}_"*"+llvm${llvm}_"*.deb)
  dpkg-deb --field "${package[0]}" Depends | grep "libllvm$llvm"
  dpkg-deb --extract "${package[0]}" root
  # No file has the name of one in the package for LLVM 22.
  [[ -z $(find root ! -type d ! -path "*$suffix*") ]]
  "$tools/llc" -load-pass-plugin "root/usr/${home}lib/Quadrille.so" -global-isel -mcpu=gfx1030 \
    "$source/examples/material.ll" -o - | grep image_sample_c_lz
  build_project embed -DCMAKE_PREFIX_PATH="$work/root/usr"
  compiles_shader embed/build/embed
  ;;
enable)
  cmake --install "$build" --prefix prefix
  cp -r "$source/test/Inputs/kernels" .
  export CCACHE_DIR=$work/cache CCACHE_STATSLOG=$work/log
  build_project kernels -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_C_COMPILER="$tools/clang" \
    -DCMAKE_C_COMPILER_LAUNCHER=ccache
  "$tools/llvm-objdump" -d kernels/build/CMakeFiles/Kernels.dir/gather.c.o | grep v_mad_i64_i32
  # Ninja compiles again each time. ccache has the object until the plugin's hash changes.
  rebuild() {
    rm -f log
    cmake --build kernels/build
    grep "$1" log
  }
  touch "prefix/${home}lib/Quadrille.so"
  rebuild _cache_hit
  sed -i 's/quadrille-build=/&0/' "prefix/${home}lib/quadrille.cfg"
  rebuild '^cache_miss'
  ;;
inside-llvm)
  cmake -S "$source/test/Inputs/inside-llvm" -B inside -G Ninja "${options[@]}" -DQUADRILLE_SOURCE="$source"
  grep '^build cmake_object_order_depends_target_[Qq]uadrille' inside/build.ninja | grep -v Shim >waits
  grep -q QuadrillePipeline waits
  while read -r _ target _; do
    ninja -C inside -t graph "${target%:}" | grep generated.inc >/dev/null
  done <waits
  ;;
subproject)
  # As a driver would have it: fetched with git, a static LLVM, and no RTTI.
  git init -q quadrille
  git -C "$source" ls-files -z --cached --others --exclude-standard |
    tar -C "$source" --null -T - --ignore-failed-read -c | tar -C quadrille -x
  git -C quadrille add .
  git -C quadrille -c user.name=test -c user.email=test commit -qm Snapshot
  cp -r "$source/test/Inputs/driver" .
  build_project driver -DQUADRILLE_URL="$work/quadrille" -DQUADRILLE_STATIC_LLVM=ON \
    -DCMAKE_CXX_FLAGS=-fno-rtti
  compiles_shader driver/build/embed/embed
  [[ $(ldd driver/build/embed/embed) != *libLLVM* ]]
  ;;
esac
