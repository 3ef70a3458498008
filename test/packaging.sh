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
  moved/bin/quadrille-check "$source/examples/material.ll" -mcpu=gfx1030
  build_project embed -DCMAKE_PREFIX_PATH="$work/moved"
  compiles_shader embed/build/embed
  compiles_shader embed/build/embed-c
  build_project custom-rule -DCMAKE_PREFIX_PATH="$work/moved"
  custom-rule/build/custom-rule
  cp -r "$source/test/Inputs/alone" .
  build_project alone -DCMAKE_PREFIX_PATH="$work/moved"
  ctest --test-dir alone/build --output-on-failure --no-tests=error
  ;;
deb)
  cpack --config "$build/CPackConfig.cmake" -B .
  dpkg-deb --field quadrille_*.deb Depends | grep libllvm22
  dpkg-deb --extract quadrille_*.deb root
  "$tools/llc" -load-pass-plugin root/usr/lib/Quadrille.so -global-isel -mcpu=gfx1030 \
    "$source/examples/material.ll" -o - | grep image_sample_c_lz
  build_project embed -DCMAKE_PREFIX_PATH="$work/root/usr"
  compiles_shader embed/build/embed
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
