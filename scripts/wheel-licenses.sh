#!/usr/bin/env bash
# Adds to a wheel the license of each Debian package that auditwheel copied a library from, and of those named.
# Usage: wheel-licenses.sh WHEEL [PACKAGE...], with the command `wheel` on the PATH.
set -euo pipefail
wheel=$1
shift
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT
wheel unpack --dest "$unpacked" "$wheel" >/dev/null
info=$(echo "$unpacked"/*/*.dist-info)

# auditwheel's own list misses what dpkg knows under /lib. It names libx.so.1 as libx-HASH.so.1.
packages=("$@")
for library in "$unpacked"/*/*.libs/*; do
  name=$(sed -E 's/-[0-9a-f]{8}\.so/.so/' <<<"${library##*/}")
  if owners=$(dpkg-query --search "*/$name" 2>/dev/null); then
    mapfile -t -O "${#packages[@]}" packages < <(cut -d: -f1 <<<"$owners")
  else
    echo "warning: the wheel lacks the license of $name, which is from no Debian package" >&2
  fi
done
for package in "${packages[@]}"; do
  notice=/usr/share/doc/$package/copyright
  if [[ ! -f $notice ]]; then
    echo "warning: the wheel lacks the license of $package: there is no $notice" >&2
    continue
  fi
  install -D -m 644 "$notice" "$info/licenses/bundled/$package"
  # Debian's notices refer to the long licenses, in place of quoting them.
  for text in /usr/share/common-licenses/*; do
    if grep -qwF "$text" "$notice"; then install -D -m 644 "$text" "$info/licenses/common-licenses/${text##*/}"; fi
  done
done
wheel pack --dest-dir "$(dirname "$wheel")" "$unpacked"/* >/dev/null
