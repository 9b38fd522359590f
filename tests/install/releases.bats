#!/usr/bin/env bats
# The two promises: what was written against a release keeps working, and what it stored opens whole.
# tests/releases has a folder for each release, made by record.sh with that release's own build.
load ../cli/common

BUILT=$(dirname "$GCOLOR")
RELEASES=("$BATS_TEST_DIRNAME"/../releases/*/)

# keeps FILTER OLD NEW: each value of OLD is at the same path in NEW, and equal there after the jq filter.
keeps() {
  jq -n --slurpfile old "$2" --slurpfile new "$3" "\$old[0] as \$old | \$new[0] as \$new |
    [\$old | paths(type != \"object\" and type != \"array\") | select(. as \$at |
      (\$new | getpath(\$at[:-1]) // {} | has(\$at[-1]) | not) or
      (\$old | getpath(\$at) | $1) != (\$new | getpath(\$at) | $1))]" >lost.json
  holds '. == []' lost.json
}

@test "the library keeps its name and every symbol" {
  readelf --dynamic "$BUILT/libgcolor.so" | grep -F 'soname: [libgcolor.so.0]'
  nm --defined-only --dynamic "$BUILT/libgcolor.so.0" | awk 'NF == 3 { print $3 }' | sort >exported
  for release in "${RELEASES[@]}"; do
    grep -qx gcolor_solve "$release/symbols.txt"
    diff /dev/null <(sort "$release/symbols.txt" | comm -23 - exported)
  done
}

@test "a release's client runs, built with its headers or with today's" {
  read -ra flags < <(pkg-config --cflags --libs igraph)
  for release in "${RELEASES[@]}"; do
    while read -r symbol; do grep -qw "$symbol" "$release/client.c"; done <"$release/symbols.txt"
    for headers in "$release/include" "$BATS_TEST_DIRNAME/../../include"; do
      "${CC:-cc}" -Wall -Werror -I"$headers" "$release/client.c" -L"$BUILT" -lgcolor "${flags[@]}" -o client
      LD_LIBRARY_PATH=$BUILT ./client "$release/named.csv"
    done
  done
}

@test "every command, option, letter and value is still taken" {
  for release in "${RELEASES[@]}"; do
    while read -r command synopsis; do
      if [[ $synopsis == *=* ]]; then
        expect 0 gcolor "$command" "$synopsis" --help
      else
        # The name of an option's value may change, but not whether it takes one.
        pattern="${synopsis%% [^-]*}"
        [[ $pattern == "$synopsis" ]] && pattern+='(  |$)' || pattern+=' [^ ]'
        gcolor "$command" --help | grep -qE -- "^ +(-., )?$pattern" || { echo "lost: $command $synopsis" && false; }
      fi
    done <"$release/options.txt"
  done
}

@test "a result's options are still taken, and the JSON keeps its keys and their types" {
  for release in "${RELEASES[@]}"; do
    cp "$release"/{numbered.col,named.csv} .
    for result in "$release"/*-coloring.json; do
      mapfile -t options < <(jq -r '.options | to_entries[] | select(.value) |
        if .value == true then "--\(.key)" else "--\(.key)=\(.value)" end' "$result")
      expect 0 gcolor "${options[@]}" "$(jq -r .graph "$result")"
      # Arrays may have other lengths.
      jq 'walk(if type == "array" then .[:1] else . end)' "$result" >old.json
      keeps type old.json "$(basename "$result")"
    done
  done
}

@test "each generator gives the graph that it gave" {
  for release in "${RELEASES[@]}"; do
    while read -r checksum family; do
      # shellcheck disable=SC2086 # several words
      [[ $(gcolor generate $family | cksum) == "$checksum "* ]]
    done <"$release/generated.txt"
  done
}

@test "the exit statuses keep their meanings" {
  for release in "${RELEASES[@]}"; do
    expect 0 gcolor --backend cpu --colors 3 "$release/named.csv"
    expect 1 gcolor --backend cpu --colors 2 "$release/named.csv"
    expect 2 gcolor --no-such-option "$release/named.csv"
    expect 2 gcolor missing.col
    expect 3 gcolor --backend cpu --output /dev/full "$release/named.csv"
  done
}

@test "stored colorings verify, and a run that starts from one keeps every color" {
  for release in "${RELEASES[@]}"; do
    for stored in "$release"/*-coloring.*; do
      input=("$release/named.csv")
      [[ $stored == */numbered-* ]] && input=("$release/numbered.col")
      [[ $stored == */edges-* ]] && input+=(--color-edges)
      colors=$(jq .colors "${stored%.*}.json")
      expect 0 gcolor verify "${input[@]}" "$stored"
      has out " in $colors colors"
      expect 0 gcolor --backend cpu --colors "$colors" --initial "$stored" --json "${input[@]}"
      holds ".coloring == $(jq -c .coloring "${stored%.*}.json")"
    done
  done
}

@test "stored bench and study tables open whole" {
  for release in "${RELEASES[@]}"; do
    cp "$release"/{bench,study}.csv .
    for command in bench study; do
      expect 0 gcolor "$command" --from "$command.csv" --json
      jq 'del(.version)' "$release/$command.json" >old.json
      keeps . old.json out
    done
  done
}
