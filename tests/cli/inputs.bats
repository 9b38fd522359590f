#!/usr/bin/env bats
# Small files as people have them, each with its right outcome in expected.tsv.
load common

# A sanitizer reserves more address space than any cap allows.
with_memory_cap() (
  [[ -n ${GCOLOR_SANITIZE:-} ]] || ulimit -v $((2 << 20))
  exec "$@"
)

# The outcome "either" allows a refusal, but no other graph.
check_table() {
  local file outcome vertices edges colors given options status wanted rows=0
  cp -R "$1"/. .
  while IFS=$'\t' read -r file outcome vertices edges colors given _; do
    options=()
    [[ $given != --* ]] || read -ra options <<<"$given"
    status=0
    with_memory_cap "$GCOLOR" --json --backend cpu --jobs 2 --threads 32 --generations 10 "${options[@]}" "$file" \
      >out 2>err </dev/null || status=$?
    echo "$file ${options[*]}: status $status, $(<err)"
    if [[ $outcome == refuse || ($outcome == either && $status != 0) ]]; then
      ((status == 2))
      has err "$file"
      [[ ! -s out ]]
    else
      ((status == 0))
      wanted=".colors == $colors"
      [[ $vertices == - ]] || wanted+=" and [.vertices, .edges] == [$vertices, $edges]"
      holds "$wanted"
      gcolor verify --quiet "${options[@]}" "$file" out
    fi
    rows=$((rows + 1))
  done < <(tail -n +2 "$1/expected.tsv")
  ((rows > 0))
}

@test "DIMACS files are read, or refused by name" { check_table "$INPUTS"; }

@test "files of the other formats are read, or refused by name" { check_table "$INPUTS/formats"; }

@test "tables that could pass for edges are read rightly, or refused" { check_table "$INPUTS/tables"; }

@test "standard input is plain or gzip" {
  gcolor "$EASY" >clean.sol
  gcolor - <"$EASY" | cmp - clean.sol
  gzip -c "$EASY" | gcolor - | cmp - clean.sol
}

@test "a warning goes to standard error and into the JSON" {
  expect 0 gcolor --json --colors 4 "$INPUTS/self_loop.col"
  has err 'gcolor: warning: '
  holds '.warnings | any(test("loop"))'
}

@test "--ignore-edge-count accepts a file that is cut short" {
  refused --ignore-edge-count "$INPUTS/truncated.col"
  expect 0 gcolor --json --colors 4 --ignore-edge-count "$INPUTS/truncated.col"
  holds '.edges == 7'
}

@test "vertices numbered from 0 keep their numbers" {
  expect 0 gcolor "$INPUTS/vertex_zero.col"
  [[ $(cut -d ' ' -f 2 out | xargs) == 'col 0 1 2' ]]
}

@test "a missing file and a folder are named" {
  refused absent.col absent.col
  mkdir folder.col
  refused folder.col folder.col
}
