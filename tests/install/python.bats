#!/usr/bin/env bats
# What pip gives a user, each time in a fresh environment: from `make wheel`, and from the last commit by git URL and as
# an sdist.
bats_require_minimum_version 1.5.0

setup_file() {
  ROOT=$(realpath "$BATS_TEST_DIRNAME/../..")
  BUILT=$(dirname "$GCOLOR")
  export ROOT BUILT PIP_DISABLE_PIP_VERSION_CHECK=1
  unset MAKELEVEL MAKEFLAGS BUILD
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  "$BUILT/venv/bin/python" -m venv --without-pip env
}

pip_install() { "$BUILT/venv/bin/pip" --python env/bin/python install --quiet --no-compile "$@"; }

colors_a_graph() {
  env/bin/python -c 'import gcolor, networkx
graph = networkx.mycielski_graph(5)
assert gcolor.color(graph, time_limit=600).optimal
assert max(networkx.greedy_color(graph, backend="gcolor").values()) == 4'
  env/bin/gcolor --time-limit 2m --json "$ROOT/instances/le450.col" | jq -e .optimal
}

make_sdist() {
  [[ -e $ROOT/.git ]] || skip "needs a git checkout"
  git clone --quiet "file://$ROOT" checkout
  (cd checkout && "$BUILT/venv/bin/python" -m hatchling build --target sdist --directory ..)
  rm -rf checkout
}

@test "the wheel brings every library that manylinux does not promise, with its license" {
  pip_install "$BUILT"/dist/gcolor-*manylinux*.whl networkx
  colors_a_graph
  ldd env/lib/*/site-packages/gcolor{/libgcolor.so,.scripts/gcolor} | grep -F '=>' | grep -vF "$PWD/env" >outside
  run -1 grep -vE '^\s(lib(c|m|dl|rt|pthread|z|gcc_s|stdc\+\+)\.so|/lib)' outside
  "$BUILT/venv/bin/auditwheel" show "$BUILT"/dist/gcolor-*.whl | grep -F manylinux
  cd env/lib/*/site-packages/gcolor-*.dist-info
  mapfile -t packages < <(ls licenses/bundled)
  dpkg-query --listfiles "${packages[@]}" >licensed
  for library in ../gcolor.libs/*; do grep -qF "/$(sed -E 's/-[0-9a-f]{8}\./\./' <<<"${library##*/}")" licensed; done
  grep -F 'GNU GENERAL PUBLIC LICENSE' licenses/common-licenses/GPL-2
}

@test "pip installs from a git URL" {
  [[ -e $ROOT/.git ]] || skip "needs a git checkout"
  MAKEFLAGS=ARCH=90 pip_install "git+file://$ROOT" networkx
  colors_a_graph
}

@test "pip installs the sdist, or names the package that is missing" {
  make_sdist
  cat >pkg-config <<'END'
#!/bin/sh
case "$*" in *igraph*) exit 1 ;; *) exec pkg-config "$@" ;; esac
END
  chmod +x pkg-config
  PKG_CONFIG=$PWD/pkg-config run -1 pip_install --no-deps gcolor-*.tar.gz
  [[ $output == *"without these Debian or Ubuntu packages: libigraph-dev"* ]]
  CUDA=0 pip_install gcolor-*.tar.gz networkx
  colors_a_graph
}
