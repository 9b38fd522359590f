#!/usr/bin/env bash
# Checks what linking each layer alone cannot show. Usage: check-layers.sh OBJECT...
set -euo pipefail
cd "$(dirname "$0")/.."
failed=0

# may_include LAYER OTHERS: a macro or an inline function from above would leave no symbol behind.
may_include() {
  if grep -rnE '^#include "[a-z]+/' "$1" | grep -vE "#include \"($1|$2)/"; then
    echo "$1/ may include only itself and $2"
    failed=1
  fi
}
may_include base base
may_include kernels base
may_include graphio base
may_include solver 'base|kernels'
may_include output 'base|graphio|kernels|solver'

# No file may call, by way of any others, back into itself. tsort names those that do.
nm --print-file-name --extern-only "$@" | awk '
  { split($1, place, ":") }
  $(NF - 1) == "U" { caller[++calls] = place[1]; callee[calls] = $NF }
  $(NF - 1) ~ /[TDRB]/ { home[$NF] = place[1] }
  END { for (i = 1; i <= calls; i++) if (callee[i] in home) print caller[i], home[callee[i]] }' |
  tsort >/dev/null || failed=1

if find base cli graphio kernels output solver -type f -printf '%h\n' | sort | uniq -c | awk '$1 > 24' | grep .; then
  echo "a folder may hold at most 24 files"
  failed=1
fi
exit "$failed"
