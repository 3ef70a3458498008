cmake_minimum_required(VERSION 3.21)
project(Kernels C CXX)
find_package(Quadrille REQUIRED)

add_library(Kernels OBJECT gather.c)
quadrille_enable(Kernels)
target_compile_options(Kernels PRIVATE --target=amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -O2)
