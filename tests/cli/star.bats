#!/usr/bin/env bats
# --star, through solve and verify.
load common

# matrix SYMMETRY ROWS COLUMNS ENTRY...
matrix() { printf '%s\n' "%%MatrixMarket matrix coordinate pattern $1" "$2 $3 $(($# - 3))" "${@:4}"; }

@test "a full row and column cost one color" {
  awk 'BEGIN { print "%%MatrixMarket matrix coordinate pattern symmetric"; print 40000, 40000, 79999
               for (i = 1; i <= 40000; i++) { print i, i; if (i < 40000) print 40000, i } }' >arrow.mtx
  expect 0 gcolor --star --time-limit 0 --output best.sol arrow.mtx
  has err '2 colors, found after'
  has err 'proven optimal'
}

@test "a matrix may store either triangle or both, and must be square" {
  matrix symmetric 4 4 '1 1' '2 1' '3 2' '4 3' >lower.mtx
  matrix general 4 4 '1 2' '2 3' '3 4' '4 4' >upper.mtx
  matrix general 4 4 '1 2' '2 1' '2 3' '3 2' '3 4' '4 3' >both.mtx
  for file in lower.mtx upper.mtx both.mtx; do
    expect 0 gcolor --star --json "$file"
    holds '.colors == 3 and .optimal and .bound_source == "exhaustive" and .warnings == []'
  done
  matrix general 4 4 '1 2' '2 1' '2 3' '4 3' >jacobian.mtx
  expect 0 gcolor --star --json jacobian.mtx
  holds '.colors == 3 and (.warnings[0] | contains("not symmetric"))'
  matrix general 2 3 '1 3' >oblong.mtx
  refused 'a 2 by 3 matrix is not symmetric' --star oblong.mtx
}

@test "verify and --initial name a path with two colors" {
  printf '%s\n' 'a b' 'b c' 'c d' 'd a' >ring.edges
  gcolor --quiet --output plain.sol ring.edges
  expect 1 gcolor verify --star ring.edges plain.sol
  has out 'the path d, a, b, c has only the colors'
  refused 'vertex d, vertex a, vertex b and vertex c has only two colors' --star --initial plain.sol ring.edges
  expect 1 gcolor --star --colors 2 --output star.json ring.edges
  has err 'proven optimal by the number of edges among 4 vertices'
  has err 'is impossible'
  expect 0 gcolor verify --star ring.edges star.json
}

@test "the search runs on the cores, and goes on from --initial" {
  gcolor generate gnp --vertices 120 --density 0.08 --output sparse.col
  expect 0 gcolor --star --backend gpu --threads 2 --generations 3 --output best.json sparse.col
  has err "runs on the CPU's cores"
  holds '.backend == "cpu" and .stop == "generations" and .moves > 0' best.json
  expect 0 gcolor --star --initial best.json --colors "$(jq .colors best.json)" --json sparse.col
  holds ".stop == \"target\" and .coloring == $(jq -c .coloring best.json)"
  expect 0 gcolor --star --patience 0.02 --json sparse.col
  holds '.stop == "patience"'
}

@test "--star refuses what does not go with it" {
  for other in --color-edges --color-columns --color-rows --distance=2 --slots=3 --balance; do
    refused 'exclude each other' --star "$other" "$EASY"
  done
  echo '1 2' >fixed.txt
  refused '--star does not go with fixed colors' --star --fixed fixed.txt "$EASY"
}
