#!/usr/bin/env bats
# gcolor study: the host comparison, and the report and plot of a saved study.
load common

host() { gcolor study --backend cpu --time-limit none "$@"; }

# A made-up study, with round figures whose ratios are plain.
saved_study() {
  local setup=${1:-g.col,450,17000,100000,gpu,Card,CUDA 13.0,repeats=3,0.1.0} row
  echo gcolor_study,measure,heap_bytes,threads,outcome,median_seconds,fastest_seconds,slowest_seconds,repeats,starved,wasted_bytes,colors,checksum,graph,vertices,edges,ant_bytes,backend,device,driver,options,version
  while read -r row; do printf '1,%s,%s\n' "$row" "$setup"; done <<'ROWS'
context,,0,measured,0.2,0.2,0.2,1,0,0,25,
context,,0,measured,0.3,0.3,0.3,1,0,0,25,
context,,0,measured,0.5,0.5,0.5,1,0,0,25,
slab_setup,,4096,measured,0.0002,0.0002,0.0002,3,0,0,25,
heap_setup,8388608,0,measured,0.004,0.004,0.004,1,0,0,25,
build_slab,,32,measured,0.03,0.03,0.03,3,0,0,25,11
build_slab,,1024,measured,0.12,0.12,0.12,3,0,0,25,22
build_interleaved,,1024,measured,0.08,0.078,0.086,3,0,0,25,22
build_heap,8388608,32,measured,0.04,0.04,0.04,3,0,0,25,11
build_heap,8388608,1024,exhausted,,,,0,990,0,25,
build_heap,8388608,4096,beyond_heap,,,,0,0,0,25,
build_heap,268435456,1024,measured,0.4,0.4,0.4,3,0,0,25,22
build_heap,1073741824,1024,measured,0.48,0.48,0.48,3,0,0,25,22
build_heap,1073741824,4096,no_time,,,,0,0,0,25,
malloc_five,268435456,1024,measured,0.25,0.25,0.25,3,0,0,25,
malloc_one,268435456,1024,measured,0.05,0.05,0.05,3,0,0,25,
generation_heap,268435456,1024,measured,0.6,0.6,0.6,3,0,0,24,33
generation_slab,,1024,measured,0.2,0.2,0.2,3,0,0,24,33
capacity_five,8388608,63,measured,,,,0,0,2088608,25,
ROWS
}

# The report in `out`, with each run of spaces and each wrapped line closed up.
squeeze() { tr -s ' \n' ' ' <out >squeezed; }

@test "without a GPU, study says so and offers the host comparison" {
  CUDA_VISIBLE_DEVICES='' expect 3 gcolor study --csv study.csv "$EASY"
  has err 'no usable GPU'
  has err '--backend cpu'
  [[ ! -s out && ! -e study.csv ]]
}

@test "the host comparison is labeled, and its placements do the same work" {
  make_hard_graph
  expect 0 host --threads '8, 2,8' --repeats 2 --csv study.csv hard.col
  has out 'Host comparison'
  has out 'checksums of 8 measures agree'
  has err 'measuring the slab'
  mv out first
  expect 0 gcolor study --from study.csv
  cmp first out
  expect 0 gcolor study --from study.csv --json
  holds '.gcolor_study == 1 and (.setup | .graph == "hard.col" and .vertices == 200 and .backend == "cpu")'
  holds '.setup.options | contains("repeats=2") and contains("seed=1")'
  holds '(.results | length) == 12 and ([.results[].threads] | unique) == [2, 8]'
  holds 'all(.results[]; .repeats == 2 and .fastest_seconds > 0 and
         (.fastest_seconds + .slowest_seconds - 2 * .median_seconds | fabs) < 1e-8)'
  holds '[.results[].checksum | values] | unique | length == 4'
}

@test "the checksum follows the seed, and not the cores" {
  make_hard_graph
  sums() { host --quiet --threads 4 --repeats 1 --json "$@" hard.col | jq -c '[.results[].checksum]'; }
  [[ $(sums --jobs 1) == "$(sums --jobs 3)" && $(sums) != "$(sums --seed 2)" ]]
}

@test "graphs that need no search still give the ants work" {
  printf 'p edge 1 0\n' >one.col
  for graph in one.col "$EASY" "$INPUTS/no_edges.col" "$INPUTS/complete33.col" "$INPUTS/crown8.col"; do
    expect 0 host --threads 3 --repeats 1 --json "$graph"
    holds 'all(.results[]; .outcome == "measured") and ([.results[].checksum | values] | length) >= 2'
  done
}

@test "a generation searches with too few colors to succeed" {
  expect 0 host --threads 4 --repeats 1 --colors 9 --json "$EASY"
  holds '[.results[] | select(.checksum) | .colors] == [9, 3, 9, 3]'
}

@test "what does not fit in the time limit is a row that says so" {
  make_hard_graph
  expect 0 gcolor study --backend cpu --threads 2,4000000 --time-limit 0.5 --json hard.col
  holds '[.results[] | select(.threads > 2 and .measure == "generation_heap") | .outcome] | inside(["no_time", "no_memory"]) and length == 1'
}

# The number of the study's child process, once it has one.
child_process() { grep -lxs "PPid:.${background:?}" /proc/[0-9]*/status | cut -d/ -f3 | grep .; }

@test "a signal ends the child process, and the rows so far are saved" {
  make_hard_graph
  # The repeats only keep the child alive until it is found, and a sanitizer makes each much longer.
  local repeats=100
  [[ -z ${GCOLOR_SANITIZE:-} ]] || repeats=20
  start "$GCOLOR" study --backend cpu --time-limit none --threads 8 --jobs 1 --repeats "$repeats" --csv study.csv hard.col
  eventually grep -q 'measuring the heap' err
  eventually child_process >child
  kill -STOP "$(cat child)"
  kill -TERM "$background"
  finish 143
  is_gone "$(cat child)"
  has study.csv generation_slab,,8,measured
  has out 'Host comparison'
}

@test "a child process that dies is a failure with its cause" {
  make_hard_graph
  start "$GCOLOR" study --backend cpu --time-limit none --threads 100000 --repeats 100 hard.col
  eventually child_process >child
  kill -KILL "$(cat child)"
  finish 3
  has err 'the process that measured the slab died: Killed'
}

@test "the tables show medians, ranges and what was not measured" {
  saved_study >study.csv
  expect 0 gcolor study --from study.csv
  squeeze
  has squeezed 'Card, driver for CUDA 13.0 g.col: 450 vertices, 17,000 edges, 100,000 bytes an ant'
  has squeezed 'Threads (ants) 32 1,024 4,096'
  has squeezed 'heap of 8.0 MiB 40.0 0% 990 null - heap of 256 MiB 400 0% heap of 1.0 GiB 480 0% no time'
  has squeezed 'slab, interleaved 80.0 10%'
  has squeezed 'five calls, heap of 8.0 MiB 63 2.0 MiB 25%'
  has squeezed 'creating the context 300 100%'
  has squeezed 'allocating a slab of 391 MiB 0.200'
  lacks squeezed 'no room'
}

@test "the findings come from the rows, with the fastest heap" {
  saved_study >study.csv
  expect 0 gcolor study --from study.csv
  squeeze
  has squeezed 'At 1,024 threads, a build with a thread an ant takes 3.3 times as long from the heap as from the slab (400 ms against 120 ms)'
  has squeezed 'takes 1.50 times as long ant after ant as interleaved'
  has squeezed 'take 250 ms in five calls an ant, and 50.0 ms in one'
  has squeezed 'takes 3.0 times as long with --alloc malloc as with the slab'
  has squeezed 'serves 63 ants at once, where a slab of that size holds 83'
  has squeezed 'checksums of 8 measures agree'
  lacks squeezed 'warp'
  sed -i 's/0.08,0.078,0.086/0.48,0.48,0.48/' study.csv
  expect 0 gcolor study --from study.csv
  squeeze
  has squeezed 'takes 4.0 times as long interleaved as ant after ant (480 ms against 120 ms)'
}

@test "checksums that differ are a failure" {
  saved_study | sed '/build_interleaved/s/,22,/,23,/' >study.csv
  expect 3 gcolor study --from study.csv
  has out 'The checksums differ'
  has err 'differ at 1024 threads'
}

@test "a study that a spreadsheet sorted and saved gives the same report" {
  saved_study | gcolor study --from - | sort >clean
  { printf '\xef\xbb\xbf' && saved_study | head -n 1 && saved_study | tail -n +2 | sort -r; } | sed 's/$/\r/' >study.csv
  gcolor study --from study.csv | sort | cmp - clean
}

@test "the studies in the manual load, and save as they were" {
  for shipped in "$BATS_TEST_DIRNAME"/../../docs/slab-vs-malloc{,-27}.csv; do
    expect 0 gcolor study --from "$shipped" --csv again.csv
    cmp "$shipped" again.csv
  done
}

@test "files that are not one whole study are refused" {
  saved_study >study.csv
  refused 'put --from before it' study study.csv
  refused '--threads would have no effect' study --from study.csv --threads 32
  head -n 1 study.csv >bad.csv && refused 'holds no rows' study --from bad.csv
  cat study.csv study.csv >bad.csv && refused 'more than one study' study --from bad.csv
  sed '$s/Card/Other/' study.csv >bad.csv && refused 'more than one study' study --from bad.csv
  sed 's/^1,/2,/' study.csv >bad.csv && refused "format version '2'" study --from bad.csv
  sed 's/malloc_one/malloc_two/' study.csv >bad.csv && refused "no measure is called 'malloc_two'" study --from bad.csv
  sed 's/0.08,0.078/,0.078/' study.csv >bad.csv && refused 'lacks a median' study --from bad.csv
  refused "no column 'gcolor_study'" study --from "$EASY"
}

@test "bad options and graphs are refused before any work" {
  refused 'either a GRAPH or' study
  refused 'either a GRAPH or' study --from study.csv "$EASY"
  refused "not 'many'" study --threads 32,many "$EASY"
  refused 'write 4096, not 4,096' study --threads 4,096 "$EASY"
  refused 'at least one value' study --threads , "$EASY"
  refused 'at most 32 values' study --threads "$(seq -s, 33)" "$EASY"
  refused "not '8X'" study --heap-size 8X,auto "$EASY"
  refused 'exclude each other' study --backend cpu --heap-size 8M "$EASY"
  refused 'ants build with at most' study --colors 5000 "$EASY"
  refused '.svg or .png' study --plot study.pdf "$EASY"
  echo 'p edge 8193 0' >large.col
  refused '1 to 8192 vertices' study large.col
  cp "$EASY" graph.col
  run ! gcolor study --csv graph.col graph.col
  cmp "$EASY" graph.col
}

@test "the plot has its panels, its series and the record of the study, with names as text" {
  command -v gnuplot >/dev/null || skip 'no gnuplot'
  # shellcheck disable=SC2016
  saved_study '"a_b`touch x`""<%s>",450,17000,100000,gpu,Card,CUDA 13.0,repeats=3,0.1.0' >study.csv
  expect 0 gcolor study --from study.csv --plot study.svg
  [[ ! -s err && ! -e x ]]
  # shellcheck disable=SC2016
  for text in 'malloc and free alone' 'One build' 'A generation' 'one call an ant' 'slab, a thread an ant, interleaved' \
    'Card, driver for CUDA 13.0' 'a_b`touch x`"&lt;%s' 'repeats=3' '8.0 MiB' '63 ants' '100 ms'; do
    has study.svg "$text"
  done
  expect 0 gcolor study --from study.csv --plot study.png
  [[ $(head -c 4 study.png | tail -c 3) == PNG ]]
}

@test "a plot needs one time, and no more" {
  command -v gnuplot >/dev/null || skip 'no gnuplot'
  saved_study | grep -E 'gcolor_study|build_slab,,32,' >study.csv
  expect 0 gcolor study --from study.csv --plot one.svg
  [[ ! -s err ]]
  saved_study | grep -E 'gcolor_study|exhausted' >study.csv
  expect 2 gcolor study --from study.csv --plot none.svg
  has err 'no times'
  [[ ! -e none.svg ]]
}
