# Builds and tests gcolor without root:
#   conda env create -f environment.yml && conda activate gcolor && make test
# The driver must support this CUDA version; for a driver older than 580, change 13 to 12.
name: gcolor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - make
  - pkg-config
  - cuda-version=13
  - cuda-nvcc
  - cuda-cudart-static
  - cuda-cccl
  - cuda-nvtx-dev
  - igraph>=0.10
  - libarchive
  - zlib
  - jansson
  - libiconv
  - libutf8proc
  - libxml2-devel
  - cadical
  - coin-or-clp
  - gnuplot
  - curl
  # For the tests.
  - cmocka
  - bats-core
  - jq
  - python>=3.11
  - xz
  - bzip2
