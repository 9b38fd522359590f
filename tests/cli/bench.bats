#!/usr/bin/env bats
# gcolor bench: the table, the saved runs, resuming, merging and the plot.
load common
bats_require_minimum_version 1.5.0

setup() {
  set -o pipefail
  cd "$BATS_TEST_TMPDIR" || return
  printf 'p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n' >triangle.col
  printf 'p edge 3 2\ne 1 2\ne 2 3\n' >path.col
}

bench() { gcolor bench --backend cpu "$@"; }

# saved_runs 'GRAPH BEST_KNOWN SEED COLORS TO_BEST [OPTIONS]'...
saved_runs() {
  local entry graph known seed colors time options
  echo gcolor_bench,graph,vertices,edges,checksum,best_known,seed,colors,lower_bound,stop,to_best,seconds,generations,moves,threads,backend,device,options,coloring,version
  for entry in "$@"; do
    read -r graph known seed colors time options <<<"$entry"
    echo "1,$graph,50,300,7,${known#-},$seed,$colors,4,time,$time,10,3,900,64,gpu,Card,$options,,0.1.0"
  done
}

@test "bench runs each graph with each seed, and saves rows and colorings" {
  run -0 bench --runs 3 --seed 7 --csv runs.csv triangle.col path.col
  grep -E '^triangle +3 +3 +3 +- +3 +3.00 +3/3 .* optimal$' <<<"$output"
  [[ $(tail -n +2 runs.csv | cut -d, -f2,7,8 | xargs) == "triangle,7,3 triangle,8,3 triangle,9,3 path,7,2 path,8,2 path,9,2" ]]
  gcolor bench --from runs.csv --json | jq -r '.runs[] | "\(.graph) \(.coloring)"' >files
  [[ $(sort -u files | wc -l) == 6 ]]
  while read -r graph file; do gcolor verify "$graph.col" "runs.colorings/$file"; done <files
}

@test "a run is the solver's run with that seed" {
  make_hard_graph
  bench --runs 2 --generations 1 --threads 2 --colorings found hard.col
  gcolor --backend cpu --seed 2 --generations 1 --threads 2 hard.col | cmp - found/*-seed2-*.sol
}

@test "the table has the best, the mean, the successes and their mean time" {
  saved_runs 'g 5 1 5 1' 'g 5 2 6 9' 'g 5 3 5 2' 'g 5 4 8 9' 'h 5 1 6 0.25' >runs.csv
  run -0 gcolor bench --from runs.csv
  grep -E '^g +50 +300 +4 +5 +5 +6.00 +2/4 +1.500$' <<<"$output"
  [[ $output == *"on Card"*"best known on 1 of 2 graphs"* ]]
  gcolor bench --from runs.csv --json | jq -e '.gcolor_bench == 1 and (.runs | length) == 5 and
    (.graphs[0] | [.best, .mean, .worst, .successes, .runs, .to_best]) == [5, 6, 8, 2, 4, 1.5]'
}

@test "the catalog knows a graph by its name and its size" {
  gcolor generate queen --side 5 | gzip >Queen5_5.col.gz
  bench --runs 1 --json Queen5_5.col.gz | jq -e '.graphs[0] | .graph == "Queen5_5" and .best_known == 5'
  bench --runs 1 --json --distance 2 Queen5_5.col.gz | jq -e '.graphs[0].best_known == null'
  bench --runs 1 --json --star --colors 25 Queen5_5.col.gz | jq -e '.graphs[0].best_known == null'
  cp path.col DSJC500.5
  run -0 --separate-stderr bench --runs 1 --json DSJC500.5
  jq -e '.graphs[0] | .graph == "DSJC500.5" and .best_known == null' <<<"$output"
  [[ ${stderr:?} == *"another graph"* ]]
}

@test "a run can stop at the best known, or aim at it" {
  make_hard_graph
  printf 'name,vertices,edges,best_known\nhard,200,%s,29\n' "$(grep -c '^e' hard.col)" >mine.csv
  for option in --stop-at-best --aim-at-best; do
    bench --runs 1 --time-limit 2m --catalog mine.csv --json "$option" hard.col |
      jq -e '.runs[0] | .stop == "target" and .colors <= 29'
  done
}

@test "a run that meets no lists of colors is a row without colors" {
  make_hard_graph
  for ((vertex = 1; vertex <= 200; vertex++)); do echo "f $vertex $(seq -s ' ' 18)"; done >>hard.col
  bench --runs 1 --generations 1 --threads 2 --csv runs.csv hard.col >table.txt
  grep -E '^hard .* - +- +0/1 +-$' table.txt
  gcolor bench --from runs.csv --json | jq -e '.runs[0].colors == null and .graphs[0].mean == null'
}

@test "bench takes the CPU only when told to" {
  CUDA_VISIBLE_DEVICES='' run -3 "$GCOLOR" bench --csv runs.csv path.col
  [[ $output == *"add --backend cpu"* && ! -e runs.csv ]]
}

@test "resuming does only the missing runs, and keeps the others as they were" {
  bench --runs 2 --csv runs.csv --from runs.csv path.col
  cp runs.csv before.csv
  run -0 bench --runs 3 --csv runs.csv --from runs.csv path.col
  [[ $output == *"2 runs done earlier"* && $(wc -l <runs.csv) == 4 ]]
  head -n 3 runs.csv | cmp - before.csv
}

@test "other options, or another graph of the same name, are other runs" {
  bench --runs 1 --csv runs.csv path.col
  bench --runs 1 --csv runs.csv --from runs.csv --search tabu path.col
  cp triangle.col path.col
  bench --runs 1 --csv runs.csv --from runs.csv --json path.col >report.json
  jq -e '[.graphs[].runs] == [1, 1, 1] and .graphs[2].options == "time-limit=10 search=tabu"' report.json
}

@test "a row that a crash cut short is run again" {
  bench --runs 2 --csv runs.csv path.col
  truncate -s -30 runs.csv
  run -0 bench --runs 2 --csv runs.csv --from runs.csv path.col
  [[ $output == *"mid-row"*"1 run done earlier"*" 2/2 "* ]]
  gcolor bench --from runs.csv --json | jq -e '[.runs[].seed] == [1, 2]'
}

@test "saved runs are never overwritten" {
  saved_runs 'g 5 1 5 1' >runs.csv
  cp runs.csv before.csv
  run -2 bench --csv runs.csv path.col
  [[ $output == *"add --from runs.csv"* ]]
  cmp runs.csv before.csv
  sed -i 's/$/,note/' runs.csv
  run -2 bench --csv runs.csv --from ./runs.csv path.col
  [[ $output == *"columns of your own"* ]]
  run ! bench --csv path.col path.col
  grep -q '^p edge' path.col
}

@test "files merge however they are named, and copies count once" {
  saved_runs 'g 5 1 5 1' >task1.csv
  saved_runs 'g 5 2 6 1' 'g 5 1 5 1' >task2.csv
  saved_runs 'g 5 3 7 1' >task3.csv
  gcolor bench --from task*.csv --csv all.csv --json >merged.json
  jq -e '[.runs[].colors] == [5, 6, 7]' merged.json
  gcolor bench --from task3.csv --from=task2.csv --json | cmp - merged.json
  cat task*.csv >joined.csv
  for file in all.csv joined.csv; do gcolor bench --from "$file" --json | cmp - merged.json; done
}

@test "a file that a spreadsheet saved gives the same report" {
  saved_runs 'g 5 1 5 1.5' 'h - 2 6 1' >runs.csv
  gcolor bench --from runs.csv --json >clean.json
  { printf '\xef\xbb\xbf' && sed 's/[^,]*/"&"/g; s/,/;/g; s/$/\r/' runs.csv && printf ';;;\r\n'; } >saved.csv
  gcolor bench --from saved.csv --json | cmp - clean.json
  sed 's/,7,5,/,7,5.0,/' runs.csv | gzip >frame.csv.gz
  gcolor bench --from frame.csv.gz --json | cmp - clean.json
}

@test "a damaged or newer file is refused with its line" {
  saved_runs 'g 5 1 5 1' 'g 5 2 five 1' >runs.csv
  run -2 gcolor bench --from runs.csv
  [[ $output == *"runs.csv:3: colors 'five'"* ]]
  saved_runs 'g 5 1 5 1' | sed '2s/^1/2/' >runs.csv
  run -2 gcolor bench --from runs.csv
  [[ $output == *"runs.csv:2:"*"version '2'"* ]]
  run -2 gcolor bench --from path.col
  [[ $output == *"no column 'gcolor_bench'"* ]]
  saved_runs >runs.csv
  refused "hold no runs" bench --from runs.csv
}

@test "a missing graph is found before any run, and a malformed one spares the others" {
  run -2 bench --csv runs.csv path.col absent.col
  [[ $output == *"absent.col: No such file"* && ! -e runs.csv ]]
  printf 'p edge 2 1\ne 1 9\n' >bad.col
  run -2 bench --runs 1 --csv runs.csv bad.col path.col
  [[ $output == *"bad.col:2:"*" 1/1 "*"1 of 2 graphs failed"* && $(wc -l <runs.csv) == 2 ]]
}

@test "a signal keeps the finished rows, and the coloring of the run that it cut" {
  make_hard_graph
  mkfifo pipe.col
  start "$GCOLOR" bench --backend cpu --runs 1 --time-limit 5m --csv runs.csv path.col pipe.col
  cat hard.col >pipe.col # opens once the first graph is done
  [[ $(wc -l <runs.csv) == 2 ]]
  sleep 1
  kill -TERM "${background:?}"
  finish 143
  [[ $(wc -l <runs.csv) == 2 && $(<out) == *path* ]]
  gcolor verify hard.col runs.colorings/pipe-*.sol
}

@test "a graph's name stays text in CSV, JSON and the plot" {
  # shellcheck disable=SC2016 # the backquotes are part of the name
  local name='=a_b^2, "é" <i>&'\''s `echo 5` @x 100%d \n &#x; \U+221E'
  cp path.col "$name.col"
  bench --runs 1 --csv runs.csv "$name.col"
  gcolor bench --from runs.csv --json --plot runs.svg | jq -e --arg name "$name" '.graphs[0].graph == $name'
  python3 - "$name" <<'END'
import csv, sys, xml.etree.ElementTree as xml
assert next(csv.DictReader(open("runs.csv", encoding="utf-8")))["graph"] == "'" + sys.argv[1]
assert sys.argv[1] in "".join(xml.parse("runs.svg").getroot().itertext()).replace("\u2060", "")
END
}

@test "the plot shows each graph and each setup, as SVG or PNG" {
  saved_runs 'first 5 1 5 1' 'second - 1 6 0' 'first 5 1 7 3 search=tabu' >runs.csv
  LC_ALL=C run -0 --separate-stderr gcolor bench --from runs.csv --plot runs.svg
  [[ $stderr != *[Ww]arning:\ * ]]
  for text in 'first (5)' 'second (6*)' search=tabu; do grep -qF "$text" runs.svg; done
  gcolor bench --from runs.csv --plot runs.png
  [[ $(head -c 4 runs.png | tail -c 3) == PNG ]]
}

@test "a plot that cannot be drawn is refused before any run" {
  run -2 bench --plot runs.pdf path.col
  [[ $output == *".svg or .png"* ]]
  run -3 env PATH=/nowhere "$GCOLOR" bench --backend cpu --plot runs.svg path.col
  [[ $output == *"needs gnuplot"* && $output != *seed* ]]
}
