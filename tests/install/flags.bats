#!/usr/bin/env bats
# What make asks of the compilers, from a dry run with a mock nvcc.

setup() {
  unset MAKEFLAGS MAKELEVEL
  cd "$BATS_TEST_TMPDIR" || return
  printf '#!/bin/sh\nprintf "sm_%%s\\n" 70 75 80 86 87 89 90 100 120\n' >nvcc
  chmod +x nvcc
}

# command_for SOURCE [VARIABLE=VALUE...]
command_for() {
  make -C "$BATS_TEST_DIRNAME/../.." --dry-run BUILD="$PWD" CUDA=1 NVCC="$PWD/nvcc" "${@:2}" "$PWD/obj/$1.o" |
    grep -F -- "-c $1"
}

embedded() { command_for kernels/cuda/device.cu "$@" | grep -oP ',code=\K\w+' | sort -V | xargs; }

@test "each family gets machine code, and the oldest and the newest get PTX" {
  [[ $(embedded) == "compute_75 compute_120 sm_75 sm_80 sm_90 sm_100 sm_120" ]]
  [[ $(embedded ARCH=90,80) == "compute_80 compute_90 sm_80 sm_90" ]]
  [[ $(embedded ARCH=87) == "compute_87 sm_87" ]]
  [[ $(embedded ARCH=ptx75) == compute_75 ]]
}

@test "ASSERTS=1 outweighs the -DNDEBUG that conda puts in CPPFLAGS" {
  [[ $(command_for base/error.c ASSERTS=1 CPPFLAGS=-DNDEBUG | grep -oE -- '-[DU]NDEBUG' | tail -1) == -UNDEBUG ]]
}

@test "CLP=0 tells the sources, and links none of CLP" {
  [[ $(command_for base/error.c CLP=0) == *-DGCOLOR_WITHOUT_CLP* ]]
  make -C "$BATS_TEST_DIRNAME/../.." --dry-run BUILD="$PWD" CUDA=0 CLP=0 "$PWD/gcolor" >commands.txt
  [[ $(grep -cE -- '-lClp|/lp[.]cc' commands.txt) == 0 ]]
}
