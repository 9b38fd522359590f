#!/usr/bin/env bats
# scripts/setup.sh on made-up machines. The PATH holds only mocks and a few plain tools, so nothing is ever installed.
# Debian's plans are excerpts of what `apt-get --simulate` prints there.
# shellcheck disable=SC2016 # a mock's text is expanded when it runs
bats_require_minimum_version 1.5.0

# mock PROGRAM [SCRIPT]
mock() {
  printf '#!/bin/sh\n%s\n' "${2:-}" >"$MACHINE/bin/$1"
  chmod +x "$MACHINE/bin/$1"
}

# A Debian 12 with a GPU, which lacks only nvcc and Jansson.
setup() {
  export MACHINE=$BATS_TEST_TMPDIR
  cd "$MACHINE" || return
  mkdir bin checkout
  cp -R "$BATS_TEST_DIRNAME"/../../{scripts,environment.yml} checkout
  for tool in awk bash cat cmp cp dirname env mkdir realpath; do ln -s "$(command -v "$tool")" bin; done
  for tool in bats bzip2 cc curl g++ gnuplot jq nvidia-smi python3 xz; do mock "$tool"; done
  mock pkg-config '[ "$2" != jansson ]'
  mock sudo '[ "$1" = -n ] || exec "$@"'
  mock apt-cache 'case $1 in
    policy) echo "  Candidate: 1.0" ;;
    depends) printf "%s\n" "$2" "  Depends: nvidia-cuda-dev" " |Depends: g++-11" " |Depends: clang-14" " |Depends: <g++-10>" ;;
  esac'
  mock apt-get 'case $* in
    --simulate*nvidia-cuda-toolkit*) cat "$MACHINE/plan" "$MACHINE/toolkit-plan" || exit 100 ;;
    --simulate*) cat "$MACHINE/plan" ;;
    *install*) echo "$*" >>"$MACHINE/installs" ;;
  esac'
  plans Inst libjansson-dev >plan
  plans Inst libcudart11.0 libcuinj64-11.8 libnvidia-ml-dev libnvvm4 nvidia-cuda-dev nvidia-profiler nvidia-opencl-dev \
    nvidia-cuda-toolkit >toolkit-plan
}

# plans ACTION PACKAGE...
plans() { for package in "${@:2}"; do echo "$1 $package (1.0 Debian:12/oldstable [amd64])"; done; }

# set_up [VARIABLE=VALUE...], and then a command that shows that it ran.
set_up() {
  env -i MACHINE="$MACHINE" PATH="$MACHINE/bin" NVCC=nvcc "$@" checkout/scripts/setup.sh \
    bash -c 'echo "went on${CUDA_HOME:+ with $CUDA_HOME}"'
}

installed_only() { [[ $(sed 's/.*--no-install-recommends //' installs) == "$*" ]]; }

goes_on_without_the_toolkit() {
  rm -f installs
  run -0 set_up
  [[ $output == *"leaving out the CUDA toolkit"*"$1"*environment.yml*"went on" ]]
  installed_only libjansson-dev
}

@test "where the driver stays as it is, the toolkit comes with the g++ that its nvcc needs" {
  run -0 set_up
  [[ $output == *"went on" ]]
  installed_only libjansson-dev nvidia-cuda-toolkit g++-11
}

@test "the toolkit is left out where it would bring a package of a driver" {
  cp toolkit-plan harmless
  for package in libcuda1 libcuda1:i386 libnvidia-ml1 libnvidia-tesla-535-cuda1 nvidia-installer-cleanup \
    glx-alternative-nvidia libnvcuvid1 libnvidia-compute-535 nvidia-kernel-common-535 cuda-drivers; do
    plans Inst "$package" | cat harmless - >toolkit-plan
    goes_on_without_the_toolkit "$package"
  done
}

@test "the toolkit is left out where it would upgrade the driver" {
  echo 'Inst libcuda1 [525.147.05-7~deb12u1] (535.247.01-1~deb12u1 Debian:12/oldstable [amd64])' >>toolkit-plan
  goes_on_without_the_toolkit libcuda1
}

@test "the toolkit is left out where it would remove the driver" {
  plans Remv nvidia-driver-550 >>toolkit-plan
  goes_on_without_the_toolkit nvidia-driver-550
}

@test "the toolkit is left out where the simulation fails" {
  rm toolkit-plan
  goes_on_without_the_toolkit "no way to install it"
}

@test "nothing is installed where another package would bring a driver" {
  plans Inst nvidia-libopencl1 >>plan
  run -1 set_up CUDA=0
  [[ $output == *"would change the NVIDIA driver (nvidia-libopencl1)"* && ! -e installs ]]
}

@test "there is no toolkit with CUDA=0, or without a GPU" {
  run -0 set_up CUDA=0
  installed_only libjansson-dev
  rm installs bin/nvidia-smi
  run -0 set_up
  installed_only libjansson-dev
}

@test "CLP is installed unless CLP=0, and setup goes on where apt has none" {
  mock pkg-config '[ "$2" != clp ]'
  run -0 set_up CUDA=0 CLP=0
  [[ $output == *"nothing is missing"* ]]
  run -0 set_up CUDA=0
  installed_only coinor-libclp-dev
  rm installs
  mock apt-cache 'echo "  Candidate: (none)"'
  run -0 set_up CUDA=0
  [[ $output == *"apt offers no CLP"*"went on" && ! -e installs ]]
}

@test "STATIC=1 gets the archives that CLP needs" {
  mock pkg-config
  mock cc 'case $1 in *gfortran*) echo "${1#*=}" ;; *) echo "/usr/lib/${1#*=}" ;; esac'
  run -0 set_up CUDA=0 STATIC=1 CLP=0
  [[ $output == *"nothing is missing"* ]]
  run -0 set_up CUDA=0 STATIC=1
  installed_only gfortran
}

@test "Debian's nvcc gets its g++ if it has none, and no other nvcc does" {
  mock pkg-config
  mock nvcc 'exit 1'
  mock dpkg-query 'exit 1'
  run -0 set_up
  [[ $output == *"nothing is missing"* ]]
  mock dpkg-query 'echo "nvidia-cuda-toolkit: $2"'
  run -0 set_up
  installed_only g++-11
  mock nvcc
  run -0 set_up
  [[ $output == *"nothing is missing"* ]]
}

@test "without apt, the conda environment is made once and follows environment.yml" {
  rm bin/apt-get
  mock micromamba 'if [ "$1" = run ]; then shift 3 && exec "$@"; fi
    echo "$2" >>"$MACHINE/installs" && mkdir -p "$5/conda-meta"'
  run -0 set_up CUDA_HOME=/elsewhere
  [[ $output == *"using $(realpath checkout/.env)"*"went on" ]]
  run -0 set_up
  installed_only create
  echo '  - another-library' >>checkout/environment.yml
  run -0 set_up
  installed_only $'create\nupdate'
}

@test "without apt or conda, setup says what is missing" {
  rm bin/apt-get
  run -1 set_up
  [[ $output == *libjansson-dev* && $output != *"went on"* ]]
}
