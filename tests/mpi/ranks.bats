#!/usr/bin/env bats
# Two and four CPU ranks.
# shellcheck disable=SC2154 # `start` sets $background
load common

SMALL=(--backend cpu --threads 32)
ENDLESS=("${SMALL[@]}" --time-limit none)

# start_with_faults 'FAULT...' ARGUMENT...: a rank for each word, which is none, idle (see watched_rank.c) or a fault of
# faulty_backend.c. Each leaves a file RANK.pid.
start_with_faults() {
  local fault rank=0 line=() setting
  for fault in $1; do
    case $fault in
      none) setting=() ;;
      idle) setting=(GCOLOR_IDLE=1) ;;
      *) setting=("GCOLOR_FAULT=$fault" GCOLOR_RELEASE=go) ;;
    esac
    # shellcheck disable=SC2016 # for the rank's own shell
    line+=(: -np 1 sh -c 'echo $$ >"$0" && exec "$@"' $((rank++)).pid
      env "${setting[@]}" "$(dirname "$GCOLOR_MPI")/tests/mpi/gcolor-mpi-faulty" "${@:2}")
  done
  start "${MPIRUN[@]}" "${line[@]:1}"
}

# On hard.col, DSATUR needs over 28 colors, and a search soon has 26.
has_searched() { [[ -s best.sol && $(awk 'NR == 1 { print $3 }' best.sol) -le 26 ]]; }
kept_the_best() {
  proper hard.col best.sol
  (($(awk 'NR == 1 { print $3 }' best.sol) <= $(awk '$2 == "*" { best = $4 } END { print best }' err)))
}

@test "two ranks print one result and one summary" {
  make_hard_graph
  expect 0 ranks 2 "${SMALL[@]}" --colors 26 --time-limit none hard.col
  proper hard.col out
  [[ $(grep -c '^s col' out) == 1 && $(grep -c 'found after' err) == 1 ]]
  has err '2 ranks, 0 on a GPU'
}

@test "rank 0 keeps the patience, and with --time-limit 0 no rank searches" {
  make_hard_graph
  expect 0 ranks 2 "${SMALL[@]}" --patience 0.3 --json hard.col
  holds '.stop == "patience"'
  expect 0 ranks 2 --time-limit 0 --json hard.col
  holds '.stop == "time" and all(.ranks[]; .moves == 0)'
  lacks err 'running on the CPU'
}

@test "four ranks have their own seeds, and the result is the best of theirs" {
  make_hard_graph
  expect 0 ranks 4 "${SMALL[@]}" --time-limit 1 --seed 7 --json --output best.sol hard.col
  holds '.stop == "time" and .seed == 7 and .ranks[0].seed == 7 and ([.ranks[].seed] | unique | length) == 4'
  holds '.colors == ([.ranks[].colors] | min) and .lower_bound == ([.ranks[].lower_bound] | max)'
  holds ".colors == $(awk 'NR == 1 { print $3 }' best.sol)"
  proper hard.col best.sol
}

@test "migrants reach the colony of each of four ranks" {
  make_hard_graph
  start_with_faults 'none none none none' --backend cpu --threads 128 --build inherit --time-limit none --json hard.col
  for rank in 0 1 2 3; do
    eventually test -s "$rank.pid"
    eventually test -s "$(<"$rank.pid").migrants"
  done
  kill -TERM "$(<0.pid)"
  finish 143
  holds ".ranks[0].migrants == $(wc -l <"$(<0.pid).migrants")"
}

@test "one rank gives the coloring of gcolor" {
  make_hard_graph
  gcolor "${SMALL[@]}" --generations 5 --quiet --output alone.sol hard.col
  expect 0 ranks 1 "${SMALL[@]}" --generations 5 hard.col
  cmp alone.sol out
}

@test "a coloring goes from one rank to rank 0 and on to a third" {
  make_hard_graph
  start_with_faults 'idle idle none' "${ENDLESS[@]}" --colors 26 --json hard.col
  finish 0
  holds '.stop == "target" and [.ranks[] | .moves > 0] == [false, false, true] and all(.ranks[]; .colors <= 26)'
}

@test "so it does for several components, and with lists of colors" {
  make_hard_graph
  awk '$1 == "p" { print "p edge", 2 * $3, 2 * $4; n = $3 } $1 == "e" { print; print "e", $2 + n, $3 + n }' \
    hard.col >twice.col
  start_with_faults 'idle none' "${ENDLESS[@]}" --colors 26 --balance twice.col
  finish 0
  proper twice.col out
  printf '1 3\n2 5\n3 7 8\n' >fixed.txt
  start_with_faults 'idle none' "${ENDLESS[@]}" --colors 26 --fixed fixed.txt --output best.sol hard.col
  finish 0
  gcolor verify --fixed fixed.txt hard.col best.sol
}

@test "a bound that another rank proves ends the run, and brings its certificate" {
  gcolor generate mycielski --colors 5 --output mycielski.col
  gcolor generate flat --vertices 120 --density 0.47 --colors 12 --output fractional.col
  gcolor generate queen --side 6 --output sat.col
  for kind in mycielski fractional sat; do
    [[ $kind != sat || ${GCOLOR_CADICAL:-1} == 1 ]] || skip "built with CADICAL=0"
    start_with_faults 'idle none' "${ENDLESS[@]}" --json "$kind.col"
    finish 0
    holds ".stop == \"optimal\" and .bound_source == \"$kind\""
    gcolor verify "$kind.col" out
  done
}

@test "the graph may come on standard input, and a variant reaches every rank" {
  expect 0 ranks 4 --backend cpu --color-edges --json - <"$EASY"
  holds ".optimal and .colors == $(gcolor --backend cpu --color-edges --json "$EASY" | jq .colors)"
  holds '(.coloring | length) == .edges'
}

@test "help, bad usage and bad input are each told once" {
  expect 0 ranks 2 --help
  [[ $(grep -c '^Usage' out) == 1 ]]
  expect 2 ranks 2 --colours 3 "$EASY"
  [[ $(grep -c 'did you mean' err) == 1 ]]
  expect 2 ranks 4 missing.col
  [[ $(grep -c '^gcolor: .*missing.col' err) == 1 && ! -s out ]]
}

@test "a target that is not reached gives exit 1 and the best coloring" {
  make_hard_graph
  expect 1 ranks 2 "${SMALL[@]}" --colors 15 --generations 2 hard.col
  proper hard.col out
}

@test "nobody waits for a rank that hangs" {
  make_hard_graph
  start_with_faults 'idle stall none' "${ENDLESS[@]}" --colors 26 --output best.sol hard.col
  eventually grep -q 'wrote best.sol' err
  has_searched
  touch go
  finish 0
}

@test "a signal to any one rank ends the run with the result" {
  make_hard_graph
  for rank in 0 1; do
    rm -f best.sol
    start_with_faults 'none none' "${ENDLESS[@]}" --json --output best.sol hard.col
    eventually has_searched
    kill -TERM "$(<"$rank.pid")"
    finish 143
    holds '.stop == "signal"'
    kept_the_best
  done
}

@test "a signal to mpirun leaves the best coloring" {
  make_hard_graph
  start_with_faults 'none none none none' "${ENDLESS[@]}" --output best.sol hard.col
  eventually has_searched
  kill -TERM "$background"
  finish 1
  kept_the_best
}

@test "a rank's failed device ends the run with its message and the best coloring" {
  make_hard_graph
  start_with_faults 'none none device none' "${ENDLESS[@]}" --json --output best.sol hard.col
  finish 3
  holds '.stop == "error" and .error == "rank 2: CUDA: an injected launch failure"'
  kept_the_best
  start_with_faults 'device none' "${ENDLESS[@]}" hard.col
  finish 3
  proper hard.col out
}

@test "a rank that is killed, be it rank 0, leaves the best coloring" {
  make_hard_graph
  for rank in 1 0; do
    rm -f best.sol
    start_with_faults 'idle none' "${ENDLESS[@]}" --output best.sol hard.col
    eventually has_searched
    kill -KILL "$(<"$rank.pid")"
    finish 137
    kept_the_best
  done
}
