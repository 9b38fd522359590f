#!/usr/bin/env bats
# Weights, sizes and slots as they are read, checked and reported, and the rows of a matrix.
load common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  printf 'source,target,shared\nA,B,3\nB,C,5.0\nC,A,2\nC,D,1e+01\nB,A,3\nD,E,0\n' >pairs.csv
  printf '01 02 03\n01 02 02\n03 04\n' >exams.stu
  echo 1 1 1 2 2 >five.txt
  echo 1 1 2 3 >four.txt
}

@test "verify names the clashes by their weights, heaviest first" {
  printf 'A B 3\nB C 5\nC A 2\nC D 10\nD E 0\n' >pairs.txt
  awk '{ print $1, $2, "{\047weight\047: " $3 "}" }' pairs.txt >networkx.txt
  cat >wanted <<'END'
clashes: 3 pairs, of weight 10 in all
  vertices B and C share slot 1, with weight 5
  vertices A and B share slot 1, with weight 3
  vertices A and C share slot 1, with weight 2
loads: from 0 to 3
  slots 1 to 3:  3  2  0
END
  for input in 'Shared pairs.csv' '3 pairs.txt' 'weight networkx.txt'; do
    expect 1 gcolor verify --slots 3 --weights "${input% *}" "${input#* }" five.txt
    diff wanted out
    lacks err ignored
  done
  expect 1 gcolor verify --slots 3 pairs.txt five.txt
  has out '4 pairs, of weight 4'
  has err '--weights 3 reads'
}

@test "weights that cannot be meant are refused with their line" {
  for case in '2.5:multiply' '-1:whole numbers from 0' '2147483648:whole numbers from 0' '1.000:thousands' ':missing'; do
    printf 'a,b,1\nb,c,%s\n' "${case%:*}" >bad.csv
    refused "${case#*:}" verify --slots 2 --weights 3 bad.csv five.txt
    has err bad.csv:2:
  done
  printf '1 2 4\n2 2 9\n2 3 1\n2 1 5\n' >twice.txt
  refused "twice.txt:4: the edge between '2' and '1' is given weight 5 after weight 4" --slots 2 --weights 3 twice.txt
  refused 'lacks the column of --weights cost' --slots 2 --weights cost pairs.csv
  refused "column of the edges' ends" --slots 2 --weights 2 pairs.csv
  refused '--weights needs a list of edges' --slots 2 --weights 3 exams.stu
}

@test "sizes come from the students, or from a file as people save it" {
  expect 1 gcolor verify --slots 3 exams.stu four.txt
  has out 'vertices 01 and 02 share slot 1, with weight 2'
  has out ':  4  2  1'
  printf '01 10\n02 20\n03 5\n04 7\n05 0\n' >sizes.crs
  printf 'Summer exams\n\nTitle;Code;Minutes;Seats\nArt;01;90;10\nLaw;02;60;20,0\nMusic;03;90;5\nZoology;04;60;7\n' >sizes.csv
  printf ',exam,n\n0,01,10\n1,02,20\n2,03,5\n3,04,7\n' >frame.csv
  for sizes in sizes.crs sizes.csv frame.csv; do
    expect 1 gcolor verify --slots 3 --capacity 29 --sizes "$sizes" exams.stu four.txt
    has out ':  30   5   7'
    has out 'slot 1 has a load of 30'
  done
  expect 1 gcolor verify --slots 3 --sizes <(echo 03 9) exams.stu four.txt
  has out ':  4  9  1'
  has err '01 has no size here (3 in all)'
  refused ":2: the graph has no vertex '07'" --slots 3 --sizes <(printf '01 1\n07 2\n') exams.stu
  refused ':2: 01 is given size 2 after size 1' --slots 3 --sizes <(printf '01 1\n01 2\n') exams.stu
  refused 'several numbers' --slots 3 --sizes <(echo 01 90 10) exams.stu
  refused ":2: 'n/a' is not a size" --slots 3 --sizes <(printf 'exam,minutes,size\n01,90,n/a\n') exams.stu
}

@test "options that need --slots, or cannot have it, are refused" {
  refused '--capacity needs --slots' --capacity 9 exams.stu
  refused '--weights needs --slots' --weights 3 pairs.csv
  refused '--sizes needs --slots' --sizes four.txt exams.stu
  refused '--colors and --slots exclude' --colors 3 --slots 3 exams.stu
  refused '--slots for this command' bench --slots 3 exams.stu
  refused '--weights for this command' study --weights 3 pairs.csv
}

@test "enrollments are not taken for clashes between students and exams" {
  printf 'Ana,Art\nAna,Law\nBen,Law\nBen,Music\n' >rows.csv
  refused 'give --color-columns, or --format edges' --slots 2 rows.csv
  refused 'give --color-columns' --slots 2 --ends StudentID,Course <(echo StudentID,Course && cat rows.csv)
  expect 1 gcolor verify --slots 2 --format edges rows.csv five.txt
  has err 'give --color-columns'
}

@test "verify holds a timetable to its slots and to what it states" {
  echo '{"coloring": [5, 1, 3, 1], "colors": 5, "clashes": 0, "loads": [3, 0, 2, 0, 2]}' >true.json
  expect 0 gcolor verify --slots 5 --balance exams.stu true.json
  has out 'proper: 4 vertices in 5 slots, without a clash'
  has out 'uneven: the loads differ by up to 3'
  expect 1 gcolor verify --slots 4 exams.stu true.json
  has out 'vertex 01 has slot 5'
  expect 1 gcolor verify --slots 5 --fixed <(echo 01 2) exams.stu true.json
  expect 1 gcolor verify --slots 5 exams.stu <(sed 's/"clashes": 0/"clashes": 1/' true.json)
  has out 'states clashes of weight 1, and they weigh 0'
  expect 1 gcolor verify --slots 5 exams.stu <(sed 's/0, 2]/1, 2]/' true.json)
  has out 'states a load of 1 for slot 4, and it is 0'
}

@test "--color-rows colors the transpose, and the summary points to the better side" {
  for column in {1..9}; do printf 'full,c%s\nr%s,c%s\n' "$column" "$column" "$column"; done >arrow.csv
  expect 0 gcolor --color-columns arrow.csv
  has err 'the rows would need at most 2 colors: see --color-rows'
  expect 0 gcolor --color-rows --json --output rows.csv arrow.csv
  holds '.colors == 2 and .items[0] == "full" and (.class_sizes | sort) == [1, 9]'
  has err '10 rows, 9 columns'
  lacks err 'see --color'
  has rows.csv row,color
  expect 0 gcolor verify --color-rows --balance arrow.csv rows.csv
  has out 'proper: 10 rows in 2 colors'
  has out 'uneven: the classes differ by up to 8'
  expect 0 gcolor --color-rows --format matrix --json <(printf ',x,y,z\nP,1,0,1\nQ,0,0,2\n')
  holds '.items == ["P", "Q"] and .colors == 2'
  refused 'exclude each other' --color-rows --color-columns arrow.csv
}

@test "a run reports the clashes that remain, writes the timetable and exits with 1" {
  expect 1 gcolor --slots 2 --weights shared --json --output slots.csv pairs.csv
  holds '.clashes == 2 and .clash_bound == 2 and .optimal and (.loads | add) == 5'
  holds '.clashing_pairs | length == 1 and (.[0].items | sort) == ["A", "C"]'
  expect 1 gcolor verify --slots 2 --weights shared pairs.csv slots.csv
  has out 'of weight 2 in all'
  expect 0 gcolor --slots 3 --weights shared --json --initial slots.csv pairs.csv
  holds '.clashes == 0'
}

@test "clashes give way to the capacity and to fixed slots, and --balance uses every slot" {
  expect 1 gcolor --slots 3 --fixed <(printf '01 3\n02 3\n') --json exams.stu
  holds '.clashes == 2 and .coloring[:2] == [3, 3]'
  expect 0 gcolor --slots 4 --balance --json exams.stu
  holds '(.loads | sort) == [1, 2, 2, 2] and .balanced'
  refused 'capacity' --slots 3 --capacity 2 exams.stu
  printf '01 8\n02 4\n03 4\n04 2\n' >sizes.crs
  refused 'meets --capacity 9' --slots 2 --capacity 9 --sizes sizes.crs exams.stu
}

@test "the ants fill slots to the last seat" {
  make_hard_graph
  expect 0 gcolor --slots 40 --capacity 5 --generations 20 --threads 2 --json hard.col
  holds '.clashes == 0 and (.loads | unique) == [5]'
}

@test "a run that ends with uneven loads says why" {
  printf 'hub %s\n' a b c d >star.txt
  expect 0 gcolor --slots 2 --balance --time-limit 0 --json star.txt
  holds '.clashes == 0 and (.optimal | not) and .stop == "time"'
  has err 'a --time-limit above 0'
  lacks err 'no search was needed'
  expect 0 gcolor --slots 2 --balance --generations 100 --threads 2 --json star.txt
  holds '.stop == "stalled"'
  printf '%s\n' 'a '{d,e} 'b '{e,f} 'c '{f,g,h} >uneven.txt
  expect 0 gcolor --balance --generations 1 --threads 2 --json uneven.txt
  holds '.optimal and .stop == "optimal" and (.balanced | not)'
  has err 'try more --generations'
}

@test "little memory means fewer ants, and then no search" {
  [[ -z ${GCOLOR_SANITIZE:-} ]] || skip 'a sanitizer needs terabytes of addresses'
  printf 'p edge 8000 1\ne 1 2\n' >wide.col
  printf '1 1\n2 1\n' >together.txt
  local options=(--fixed together.txt --backend cpu --jobs 4 --threads 4 --generations 1 --json wide.col)
  ulimit -v $((160 << 10))
  expect 1 gcolor --slots 1400 "${options[@]}"
  holds '.clashes == 1 and .threads == 1'
  expect 3 gcolor --slots 3000 "${options[@]}"
  holds '.clashes == 1 and .stop == "error"'
}
