#!/usr/bin/env bats
# gcolor as `make install` leaves it in the conda environment, whose compilers and libraries are newer than Debian's.
load ../cli/common

export GCOLOR=$CONDA_PREFIX/bin/gcolor
GRAPH=$CONDA_PREFIX/share/gcolor/le450.col

@test "every library but glibc comes from the environment" {
  ldd "$GCOLOR" "$CONDA_PREFIX/lib/libgcolor.so" | grep -F '=>' >libraries
  has libraries libcadical
  grep -vF "=> $CONDA_PREFIX/" libraries >outside
  run -1 grep -vE '^\s*lib(c|m|dl|rt|pthread)\.so' outside
}

@test "the kernels were compiled, by the environment's nvcc" {
  grep -qaF "$(nvcc --version | grep -o 'release .*')" "$GCOLOR"
}

@test "make finds the libraries when PREFIX is not the environment" {
  expect 0 env -u MAKEFLAGS make -C "$BATS_TEST_DIRNAME/../.." --dry-run BUILD="$PWD" PREFIX="$PWD" install
  has out "-isystem $CONDA_PREFIX/include/igraph"
}

@test "CaDiCaL proves what no clique can" {
  gcolor generate queen --side 6 --output queens.col
  expect 0 gcolor --backend cpu --generations 400 --json --sat-proof queens queens.col
  holds '.colors == 7 and .optimal and .bound_source == "sat"'
  gcolor verify --cnf queens.cnf queens.col out
  [[ $(tail -n 1 queens.drat) == 0 ]]
}

@test "a compressed graph gets a coloring that verifies" {
  xz --stdout "$GRAPH" >graph.col.xz
  expect 0 gcolor --backend cpu --generations 1 --output graph.sol graph.col.xz
  expect 0 gcolor verify "$GRAPH" graph.sol
}

@test "a client builds with pkg-config alone, against either library" {
  read -ra shared < <(pkg-config --cflags --libs gcolor)
  read -ra static < <(pkg-config --static --cflags --libs gcolor | sed 's/-lgcolor/-l:libgcolor.a/')
  "$CC" "$BATS_TEST_DIRNAME/../install/client.c" -o shared-client "${shared[@]}"
  "$CC" "$BATS_TEST_DIRNAME/../install/client.c" -o static-client "${static[@]}"
  for client in shared-client static-client; do
    "./$client" "$GRAPH" >colors.txt
    expect 0 gcolor verify "$GRAPH" colors.txt
  done
}
