#!/usr/bin/env bats
load common

KEPT=$BATS_TEST_DIRNAME/../../instances

# catalog_entry SOLUTION: its graph's vertices and best-known colors.
catalog_entry() { awk -F '\t' -v name="$(basename "$1" .sol)" '$1 == name { print $2, $4 }' "$KEPT/catalog.tsv"; }

stated_colors() { awk '$1 == "s" { print $3 }' "$1"; }

@test "each kept coloring names its command, and has the colors that the table beside it gives" {
  local solution vertices best colors
  for solution in "$KEPT"/*.sol; do
    read -r vertices best < <(catalog_entry "$solution")
    colors=$(stated_colors "$solution")
    has "$KEPT/README.md" "| $(basename "$solution" .sol) | $best | $colors |"
    has "$solution" "c gcolor --backend gpu --colors $colors "
    [[ $(grep -c '^l ' "$solution") == "$vertices" ]]
    [[ $(awk '$1 == "l" { print $3 }' "$solution" | sort -u | wc -l) == "$colors" ]]
  done
}

@test "each kept equitable coloring has even classes, as many as the table gives" {
  local solution vertices colors
  for solution in "$KEPT"/equitable/*.sol; do
    read -r vertices _ < <(catalog_entry "$solution")
    colors=$(stated_colors "$solution")
    grep -q "^| $(basename "$solution" .sol), equitable | [0-9]* | $colors |" "$KEPT/README.md"
    awk '$1 == "l" { print $3 }' "$solution" | jq -s 'group_by(.) | map(length)' >sizes
    holds "length == $colors and add == $vertices and max - min <= 1" sizes
  done
}

@test "each kept coloring is proper on its public graph" {
  [[ -n ${GCOLOR_INSTANCES:-} ]] || skip 'GCOLOR_INSTANCES is not set'
  local solution graph checked=0
  for solution in "$KEPT"/*.sol "$KEPT"/equitable/*.sol; do
    for graph in "$GCOLOR_INSTANCES/$(basename "$solution" .sol)".col*; do
      [[ -e $graph ]] || continue
      expect 0 gcolor verify "$graph" "$solution"
      has out " vertices in $(stated_colors "$solution") colors"
      checked=$((checked + 1))
    done
  done
  ((checked > 0)) || skip "$GCOLOR_INSTANCES has none of these graphs"
}
