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

copied=
if [[ -f $info/sboms/auditwheel.cdx.json ]]; then
  copied=$(jq -r '.components[1:][].name' "$info/sboms/auditwheel.cdx.json")
fi
[[ -n $copied ]] || echo "warning: the wheel's libraries are from no known package, so it lacks their licenses" >&2
for package in $copied "$@"; do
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
