#!/usr/bin/env bats
# --extract, and the choice that gcolor makes without it.
load common

ON_CPU=(--backend cpu --threads 2)

@test "the progress and the JSON show extraction" {
  gcolor generate gnp --vertices 1200 --density 0.5 --output dense.col
  expect 0 gcolor "${ON_CPU[@]}" --generations 5 --json --output best.sol dense.col
  proper dense.col best.sol
  grep -Eq '^c \* .* [0-9]+ classes extracted, [0-9]+ vertices left$' err
  holds '.options.extract == "auto" and .generations == 5'
  refused 'auto, yes or no' --extract perhaps dense.col
}

@test "a geometric graph loses nothing to extraction" {
  gcolor generate geometric --vertices 1200 --density 0.5 --output near.col
  expect 0 gcolor "${ON_CPU[@]}" --generations 3 near.col
  lacks err 'extracted'
  gcolor "${ON_CPU[@]}" --generations 3 --extract no near.col | cmp - out
}

@test "a board of queens is covered by disjoint solutions" {
  gcolor generate queen --side 11 --output queens.col
  gcolor --backend cpu --threads 16 --extract no --colors 12 --generations 300 --output twelve.sol queens.col
  expect 0 gcolor --backend cpu --threads 32 --extract yes --initial twelve.sol --generations 300 queens.col
  proper queens.col out
  has out 's col 11'
}

@test "a graph of 20,000 vertices is extracted, and one past the limit is refused" {
  gcolor generate gnp --vertices 20000 --density 0.01 --output large.col
  gcolor --colors 20000 --output first.sol large.col
  read -r _ _ first <first.sol
  expect 0 gcolor --backend cpu --threads 2 --extract yes --colors $((first - 1)) --generations 500 large.col
  proper large.col out
  has err 'classes extracted'
  gcolor generate gnp --vertices 66000 --edges 500000 --output huge.col
  expect 2 gcolor --extract yes --generations 1 huge.col
  has err '--extract yes takes at most 65504 vertices'
}

@test "planted classes are found whole, though most vertices have over 31 neighbors in each" {
  gcolor generate flat --vertices 1500 --colors 20 --density 0.5 --output flat.col
  expect 0 gcolor --backend cpu --threads 16 --extract yes --colors 20 --generations 100 flat.col
  proper flat.col out
}

@test "hubs stall neither the walkers nor a small colony" {
  awk 'BEGIN { srand(1); n = 1200
    for (u = 1; u <= n; u++) for (v = u + 1; v <= n; v++) if (rand() < (u <= 200 ? 0.4 : 0.04)) print u, v }' >hubs.txt
  gcolor --colors 1200 --output first.sol hubs.txt
  read -r _ _ first <first.sol
  for extract in yes no; do
    expect 0 gcolor --backend cpu --threads 8 --extract "$extract" --colors $((first - 2)) --generations 200 hubs.txt
  done
}
