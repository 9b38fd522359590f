#!/usr/bin/env bats
load common

make_path() { printf 'p edge 4 3\ne 1 2\ne 2 3\ne 3 4\n' >path.col; }

@test "a proper coloring passes, as .sol or as a bare list from 0 or 1" {
  make_path
  printf 's col 2\nl 1 1\nl 2 2\nl 3 1\nl 4 2\n' >path.sol
  printf '1\n2\n1\n2\n' >from1.txt
  printf '0 1 0 1\n' >from0.txt
  for file in path.sol from1.txt from0.txt; do
    expect 0 gcolor verify path.col "$file"
    [[ $(<out) == 'proper: 4 vertices in 2 colors' ]]
  done
  expect 0 gcolor verify --quiet path.col - <path.sol
  [[ ! -s out && ! -s err ]]
}

@test "the first clashing edges are named, and the rest counted" {
  make_path
  printf '1\n2\n2\n1\n' >bad.txt
  expect 1 gcolor verify path.col bad.txt
  [[ $(<out) == $'improper: 1 clash\n  vertices 2 and 3 both have color 2' ]]
  printf '1\n%.0s' {1..33} >ones.txt
  expect 1 gcolor verify --quiet "$INPUTS/complete33.col" ones.txt
  has out '528 clashes'
  has out 'and 518 more'
}

@test "faults are given in the graph's own names" {
  printf 'from,to\nLab 1,Math\nMath,Art\n' >exams.csv
  printf 's col 2\nl "Lab 1" 1\nl Math 1\nl Art 2\n' >exams.sol
  expect 1 gcolor verify exams.csv exams.sol
  has out 'Lab 1 and Math both have color 1'
}

@test "a vertex without a color is a fault" {
  make_path
  printf 's col 2\nl 1 1\nl 2 2\nl 4 2\n' >short.sol
  expect 1 gcolor verify path.col short.sol
  has out 'vertex 3 has no color'
}

@test "a false count of colors is a fault" {
  make_path
  printf 's col 2\nl 1 1\nl 2 2\nl 3 3\nl 4 2\n' >boast.sol
  expect 1 gcolor verify path.col boast.sol
  has out 'states 2 colors and uses 3'
}

@test "the clique of a JSON result is checked" {
  make_path
  gcolor --json path.col >true.json
  expect 0 gcolor verify path.col true.json
  has out 'optimal: the clique of 2 vertices holds'
  jq '.clique = [1, 3]' true.json >apart.json
  expect 1 gcolor verify path.col apart.json
  has out 'vertices 1 and 3 may share a color'
  jq '.clique = [2, 2]' true.json >twice.json
  expect 1 gcolor verify path.col twice.json
  has out 'vertex 2 is in the clique twice'
}

@test "a clique smaller than the coloring proves only a bound" {
  gcolor --json --time-limit 0 "$INPUTS/plain.col" >wheel.json
  expect 0 gcolor verify "$INPUTS/plain.col" wheel.json
  has out 'lower bound 3'
  lacks out optimal
}

@test "a file that is no coloring of the graph is bad input" {
  make_path
  refused absent.sol verify path.col absent.sol
  printf 's col 1\nl 9 1\n' >other.sol
  refused other.sol verify path.col other.sol
}
