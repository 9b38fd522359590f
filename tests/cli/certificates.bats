#!/usr/bin/env bats
# Lower bounds that others can check: the JSON's certificate, --sat-proof, and what gcolor verify makes of them.
load common

needs_sat() { [[ ${GCOLOR_CADICAL:-1} == 1 ]] || skip "built with CADICAL=0"; }

# certified KIND GRAPH OPTION...: solves into result.json, whose bound must be of that kind and must verify.
certified() {
  gcolor --quiet --generations 400 --threads 2 --output result.json "${@:3}" "$2"
  holds ".certificate.kind == \"$1\" and .bound_source == \"$1\" and .certificate.bound == .lower_bound" result.json
  expect 0 gcolor verify "${@:3}" "$2" result.json
}

# altered FILTER ARGUMENT...: verify refuses result.json after the jq filter. The coloring gets a color more, so that
# it does not give a higher bound away.
altered() {
  jq ".coloring[0] = .colors + 1 | del(.colors) | .optimal = false | $1" result.json >altered.json
  expect 1 gcolor verify --quiet "${@:2}" altered.json
  grep -qE '^(false evidence|unsupported): ' out
}

RAISED='.lower_bound += 1 | .certificate.bound += 1'

make_queens() { gcolor generate queen --side 6 --output queens.col; }

@test "a clique certifies a bound" {
  certified clique "$EASY"
  has out 'optimal: the clique of 4 vertices holds'
  altered '.lower_bound += 1' "$EASY"
  has out 'states a lower bound of 5, and its certificate is for 4'
  altered "$RAISED" "$EASY"
  altered '.certificate.items[0] = .certificate.items[1]' "$EASY"
}

@test "an odd cycle certifies a bound" {
  printf 'a b\nb c\nc d\nd e\ne a\n' >ring.txt
  certified odd-cycle ring.txt
  has out 'optimal: the odd cycle of 5 vertices holds'
  holds '.certificate.items | sort == ["a", "b", "c", "d", "e"]' result.json
  altered "$RAISED" ring.txt
  altered '.certificate.items |= .[1:]' ring.txt
  altered '.certificate.items |= [.[1], .[0]] + .[2:]' ring.txt
}

@test "counting certifies a bound on edges" {
  gcolor generate gnp --vertices 9 --density 1 --output complete.col
  certified counting complete.col --color-edges
  has out 'optimal: the count of'
  altered "$RAISED" --color-edges complete.col
  altered '.certificate.items |= .[:32]' --color-edges complete.col
  altered '.certificate.items |= .[:32] + .[:4]' --color-edges complete.col
}

@test "a Mycielski tower certifies a bound" {
  gcolor generate mycielski --colors 8 --output tower.col
  certified mycielski tower.col
  has out 'optimal: the Mycielski tower of 191 vertices holds'
  altered "$RAISED" tower.col
  altered "$RAISED | .certificate.layers += [0] | .certificate.items += [1]" tower.col
  altered '.certificate.items |= reverse' tower.col
  altered '.certificate.layers[-1] = 0' tower.col
}

@test "weights certify a bound" {
  gcolor generate flat --vertices 120 --density 0.47 --colors 12 --output flat.col
  certified fractional flat.col
  has out 'the weighting of 120 vertices holds'
  altered "$RAISED" flat.col
  altered '.certificate.weights[0] = 1000000' flat.col
  altered '.certificate.weights |= map(0)' flat.col
  altered '.certificate.weights |= map(-.)' flat.col
  has out 'malformed'
  altered '.certificate.weights |= .[1:]' flat.col
  altered '.certificate.items[0] = 121' flat.col
}

@test "a tree of weights certifies a bound" {
  [[ ${GCOLOR_CLP:-1} == 1 ]] || skip "built with CLP=0"
  gcolor generate gnp --vertices 100 --density 0.9 --seed 5 --output dense.col
  certified branching dense.col
  has out 'the tree of weightings of'
  altered "$RAISED" dense.col
  altered '.certificate.nodes |= .[:-1]' dense.col
  altered '.certificate.nodes |= .[-1:]' dense.col
  altered '.certificate.nodes[0].pair = [0, 0]' dense.col
  altered '.certificate.nodes[-1].weights[0] = 1000000' dense.col
}

@test "a claim that the file itself refutes is refused" {
  gcolor --quiet --output result.json "$EASY"
  jq 'del(.certificate) | .lower_bound = 5' result.json >high.json
  expect 1 gcolor verify "$EASY" high.json
  has out 'states a lower bound of 5, and its coloring has 4 colors'
  jq '.coloring[0] = 5 | .colors = 5' result.json >worse.json
  expect 1 gcolor verify "$EASY" worse.json
  has out 'unsupported: the file calls 5 colors optimal'
  jq 'del(.certificate)' worse.json >bare.json
  expect 0 gcolor verify "$EASY" bare.json
  has out 'unchecked: the file calls 5 colors optimal'
}

@test "a bound without a certificate passes, and is called unchecked" {
  certified mycielski "$INPUTS/mycielski11.col"
  jq 'del(.certificate)' result.json >old.json
  expect 0 gcolor verify "$INPUTS/mycielski11.col" old.json
  has out 'unchecked: the lower bound of 4 comes with no certificate'
  lacks out optimal
}

@test "a broken certificate spoils no coloring" {
  gcolor --quiet --output result.json "$EASY"
  for filter in '.certificate = 7' '.certificate.kind = "oracle"' '.certificate.bound = "4"' 'del(.certificate.items)'; do
    altered "$filter" "$EASY"
    expect 0 gcolor --initial altered.json "$EASY"
  done
}

@test "a bound that rests on lists is called unchecked, with the lists or without" {
  printf '1 9\n' >fixed.txt
  certified lists "$EASY" --fixed fixed.txt
  has out 'unchecked: the lower bound of 9 rests on reasoning about the allowed colors'
  expect 0 gcolor verify "$EASY" result.json
  has out 'is about the problem with --fixed'
}

@test "a check that would take too long is given up" {
  gcolor generate gnp --vertices 1000 --density 0.1 --output sparse.col
  gcolor --quiet --time-limit 0 --output result.json sparse.col
  altered '.certificate = {kind: "fractional", bound: 12, items: [range(1; 1001)], weights: [range(1000) | 1]}' \
    --time-limit 0.05 sparse.col
  has out 'did not end in time'
}

@test "a SAT bound's formula is checked against the graph" {
  needs_sat
  make_queens
  certified sat queens.col
  has out 'unchecked: the lower bound of 7 rests on a SAT refutation'
  lacks out optimal
  gcolor --quiet --generations 400 --output result.json --sat-proof queens queens.col
  expect 0 gcolor verify --cnf queens.cnf queens.col result.json
  has out 'the formula holds'
  altered "$RAISED" --cnf queens.cnf queens.col
  altered '.certificate.items |= .[:6] + (.[6:] | reverse)' --cnf queens.cnf queens.col
  altered '.certificate.clique_size += 1' queens.col
  sed '$s/.*/-1 0/' queens.cnf >false.cnf
  expect 1 gcolor verify --cnf false.cnf queens.col result.json
  has out 'of the formula does not follow'
  sed '$s/^/c 0 /' queens.cnf >comment.cnf
  refused 'as gcolor writes it' verify --cnf comment.cnf queens.col result.json
  sed '$d' queens.cnf >short.cnf
  refused 'its first line says' verify --cnf short.cnf queens.col result.json
  refused "starts with 'p cnf" verify --cnf queens.drat queens.col result.json
  gcolor --quiet --output plain.sol queens.col
  refused 'needs the JSON result' verify --cnf queens.cnf queens.col plain.sol
}

drup_says() {
  "$GCOLOR_DRUP_PYTHON" -c 'import drup, sys; print(drup.check_proof_from_files(*sys.argv[1:]).outcome.name)' "$@"
}

@test "an independent checker accepts a SAT proof" {
  needs_sat
  [[ -n ${GCOLOR_DRUP_PYTHON:-} ]] || skip "needs the package drup, which make test-python installs"
  gcolor generate gnp --vertices 70 --density 0.12 --seed 2 --output sparse.col
  expect 0 gcolor --generations 400 --output result.json --sat-proof sparse sparse.col
  has err 'wrote sparse.cnf and sparse.drat'
  expect 0 gcolor verify --cnf sparse.cnf sparse.col result.json
  [[ $(tail -n 1 sparse.drat) == 0 && $(drup_says sparse.cnf sparse.drat) == VALID ]]
  tail -n 2 sparse.drat >cut.drat
  [[ $(drup_says sparse.cnf cut.drat) == INVALID ]]
}

@test "--sat-proof says when there is nothing to write, and checks its files first" {
  expect 0 gcolor --sat-proof easy "$EASY"
  has err 'wrote no SAT proof'
  [[ ! -e easy.cnf && ! -e easy.drat ]]
  cp "$EASY" graph.cnf
  refused 'would be overwritten' --format dimacs --sat-proof graph graph.cnf
  refused 'needs a NAME' --sat-proof - "$EASY"
  expect 3 gcolor --sat-proof absent/proof "$EASY"
}
