#!/usr/bin/env bash
# Installs what gcolor and its tests need and this machine lacks, then runs the command that the arguments give.
# With --check alone, it installs nothing, and fails if what the build itself needs is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

have() { command -v "$1" >/dev/null; }
have_module() { "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null; }
have_header() {
  local flags
  read -ra flags <<<"${CPPFLAGS:-}"
  "${CXX:-g++}" "${flags[@]}" -M -include "$1" -x c++ /dev/null &>/dev/null
}
have_venv() { python3 -c 'import ensurepip' &>/dev/null; }
have_archive() { [[ $("${CC:-cc}" -print-file-name="$1" 2>/dev/null) == /* ]]; }

# The one that mk/config.mk will choose.
find_nvcc() {
  if [[ -n ${NVCC:-} ]]; then
    command -v "$NVCC"
  else
    command -v "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" || command -v nvcc || command -v /usr/local/cuda/bin/nvcc
  fi
}
nvcc_has_host_compiler() {
  local flags
  read -ra flags <<<"${NVCCFLAGS:-}"
  "$1" "${flags[@]}" -E -x cu /dev/null &>/dev/null
}

TOOLKIT=nvidia-cuda-toolkit
# The toolkit depends on "g++-11 | clang-14 | ...", so apt is content with a clang, which nvcc then does not use.
toolkit_compiler() { LC_ALL=C apt-cache depends "$TOOLKIT" | awk '$2 ~ /^g\+\+-[0-9]+$/ && !found++ { print $2 }'; }

missing=()
# need PACKAGE TEST...: what counts is that the thing works, whoever installed it.
need() { "${@:2}" || missing+=("$1"); }

need gcc have "${CC:-cc}"
need g++ have "${CXX:-g++}"
need pkg-config have "${PKG_CONFIG:-pkg-config}"
need libigraph-dev have_module 'igraph >= 0.10'
need libarchive-dev have_module libarchive
need libjansson-dev have_module jansson
need libutf8proc-dev have_module libutf8proc
need libxml2-dev have_module libxml-2.0
need zlib1g-dev have_module zlib
if [[ $* == --check ]]; then
  need make have make
  ((${#missing[@]})) || exit 0
  echo "gcolor cannot be built without these Debian or Ubuntu packages: ${missing[*]}" >&2
  echo "Install them, with libcadical-dev and coinor-libclp-dev for the proofs, or use the conda environment of environment.yml." >&2
  exit 1
fi
need libcmocka-dev have_module cmocka
need gnuplot-nox have gnuplot
need xz-utils have xz
for program in bats bzip2 curl jq python3; do need "$program" have "$program"; done
need python3-venv have_venv
[[ ${CADICAL:-} == 0 ]] || need libcadical-dev have_header cadical.hpp
[[ ${CLP:-} == 0 ]] || need coinor-libclp-dev have_module clp
if [[ ${STATIC:-} == 1 ]]; then
  need liblzma-dev have_module liblzma
  need libbz2-dev have_header bzlib.h
  need libzstd-dev have_module libzstd
  need nettle-dev have_module nettle
  if [[ ${CLP:-} != 0 ]]; then
    need liblapack-dev have_archive liblapack.a
    need libblas-dev have_archive libblas.a
    need gfortran have_archive libgfortran.a
  fi
fi
if [[ " $* " == *[\ -]"mpi "* ]]; then
  need libopenmpi-dev have "${MPICC:-mpicc}"
  need openmpi-bin have mpirun
fi
if [[ ${CUDA:-} != 0 ]]; then
  if ! nvcc=$(find_nvcc); then
    if nvidia-smi -L &>/dev/null; then missing+=("$TOOLKIT"); fi
  elif [[ $(dpkg-query --search "$(realpath "$nvcc")" 2>/dev/null) == "$TOOLKIT: "* ]] && ! nvcc_has_host_compiler "$nvcc"; then
    mapfile -t -O "${#missing[@]}" missing < <(toolkit_compiler)
  fi
fi

# Prints the packages of an NVIDIA driver that installing these would add, upgrade or remove, and fails if apt finds no
# way to install them. Drivers go by many names, so whatever is NVIDIA's counts, unless it is known as the toolkit's.
driver_changes() {
  LC_ALL=C apt-get --simulate install --no-install-recommends "$@" | awk '
    $1 !~ /^(Inst|Remv|Purg)$/ { next }
    $2 ~ /^(nvidia-cuda-(toolkit|dev)|nvidia-profiler|nvidia-opencl-dev|libnvidia-ml-dev)(:|$)/ { next }
    $2 ~ /nvidia|^lib(cuda|cudadebugger|nvcuvid|nvoptix)[0-9]|^cuda-(drivers|compat)/ { printf "%s%s", n++ ? " " : "", $2 }'
}

# Libraries of a second driver do not match the kernel's module, and can leave the GPU unusable for every program.
toolkit_is_safe() {
  local changes
  if ! changes=$(driver_changes "$@"); then
    echo "setup: leaving out the CUDA toolkit, since apt finds no way to install it."
  elif [[ -n $changes ]]; then
    echo "setup: leaving out the CUDA toolkit, since apt would change these packages of the NVIDIA driver with it:"
    echo "  $changes"
  else
    return 0
  fi
  echo "gcolor will use only the CPU until there is an nvcc. Two ways to one leave the driver alone (docs/install.md):"
  echo "  the conda environment of environment.yml, or the package cuda-toolkit from NVIDIA's own repository"
  return 1
}

install_with_apt() {
  local apt=("$@" env DEBIAN_FRONTEND=noninteractive apt-get -qq) package offered=() toolkit=() changes
  "${apt[@]}" update || echo "setup: apt-get update failed; going on with the package lists as they are"
  for package in "${missing[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]]; then
      if [[ $package == "$TOOLKIT" ]]; then
        mapfile -t toolkit < <(echo "$TOOLKIT" && toolkit_compiler)
      else
        offered+=("$package")
      fi
    elif [[ $package == "$TOOLKIT" ]]; then
      echo "setup: this machine has a GPU, but apt offers no CUDA toolkit (it is in non-free or multiverse);" \
        "gcolor will use only the CPU until you install one and run make again"
    elif [[ $package == libcadical-dev ]]; then
      echo "setup: apt offers no CaDiCaL, so gcolor will make no proofs by SAT"
    elif [[ $package == coinor-libclp-dev ]]; then
      echo "setup: apt offers no CLP, so gcolor will have only a weak fractional bound"
    else
      echo "setup: apt offers no $package; see docs/install.md for conda" >&2
      return 1
    fi
  done
  if ((${#toolkit[@]})) && toolkit_is_safe "${offered[@]}" "${toolkit[@]}"; then offered+=("${toolkit[@]}"); fi
  ((${#offered[@]})) || return 0
  changes=$(driver_changes "${offered[@]}")
  if [[ -n $changes ]]; then
    echo "setup: installing ${offered[*]} would change the NVIDIA driver ($changes); see docs/install.md for conda" >&2
    return 1
  fi
  echo "setup: installing ${offered[*]}"
  "${apt[@]}" install -y --no-install-recommends "${offered[@]}" >/dev/null
  if ! have_module 'igraph >= 0.10'; then
    echo "setup: this release's igraph is older than 0.10; see docs/install.md for conda" >&2
    return 1
  fi
}

if ((${#missing[@]} == 0)); then
  echo "setup: nothing is missing"
elif have apt-get && ((EUID == 0)); then
  install_with_apt
elif have apt-get && have sudo && [[ ! -d .env ]] && { sudo -n true 2>/dev/null || sudo -v; }; then
  install_with_apt sudo
elif have micromamba || have mamba || have conda; then
  echo "setup: ${missing[*]} missing, and no root"
  exec scripts/conda.sh .env "$@"
else
  echo "setup: cannot install without root, sudo or conda. Either ask an administrator to run 'make setup' for" >&2
  echo "  ${missing[*]}" >&2
  echo "or install Miniforge (https://conda-forge.org/download/) in your home and run this again." >&2
  exit 1
fi
exec "$@"
