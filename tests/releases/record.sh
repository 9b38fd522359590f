#!/usr/bin/env bash
# Keeps what a release's users may rely on, in a folder named for its version. Usage: record.sh SOURCE_TREE
# The tree must have been built with `make`. tests/install/releases.bats holds every later build to each such folder.
set -euo pipefail
tree=$(realpath "$1")
gcolor() { "$tree/build/gcolor" "$@"; }
kept=$(dirname "$(realpath "$0")")/$(gcolor --version | cut -d ' ' -f 2)
mkdir -p "$kept/include"

# Completion knows each option's values. In an empty folder it offers no files.
cd "$(mktemp -d)"
# shellcheck source=/dev/null
source "$tree/build/gcolor.bash"
offered() {
  COMP_WORDS=(gcolor "$@") COMP_CWORD=$# COMPREPLY=()
  _gcolor || true
  printf '%s\n' "${COMPREPLY[@]}"
}
for command in solve $(gcolor --help | sed -n '/^Commands/,/^$/p' | grep -oP '^  \K\w+'); do
  gcolor "$command" --help | grep -oP '^  (-\w,|   ) --[\w-]+( [A-Za-z0-9]\S*)?' | while read -r synopsis; do
    echo "$command $synopsis"
    option=$(grep -oP -- '--[\w-]+' <<<"$synopsis")
    if [[ $synopsis == *"$option "* ]]; then
      for value in $(offered "$command" "$option" ''); do echo "$command $option=$value"; done
    fi
  done
done >"$kept/options.txt"
rmdir "$PWD"

cd "$kept"
cp "$tree"/include/*.h include
nm --defined-only --dynamic "$tree/build/libgcolor.so" | awk 'NF == 3 { print $3 }' | sort >symbols.txt

for family in 'gnp -n 30 --edges 99' 'geometric -n 30 --density 0.2' 'attachment -n 30 --edges 99' 'queen --side 4' \
  'leighton -n 30 --edges 99 --colors 4' 'flat -n 30 --edges 99 --colors 4' 'mycielski --colors 4'; do
  # shellcheck disable=SC2086 # several words
  echo "$(gcolor generate $family | cksum | cut -d ' ' -f 1) $family"
done >generated.txt

gcolor generate gnp --vertices 40 --density 0.4 --output numbered.col
printf '%s\n' from,to '"Okafor, Ada",=SUM(A1)' '=SUM(A1),Müller' 'Müller,"Okafor, Ada"' 'Müller,"Eva ""Red"" Lind"' >named.csv
for format in sol csv json; do
  solve=(gcolor --backend cpu --threads 8 --generations 3 --quiet)
  "${solve[@]}" --output "numbered-coloring.$format" numbered.col
  "${solve[@]}" --output "named-coloring.$format" named.csv
  "${solve[@]}" --output "edges-coloring.$format" --color-edges named.csv
done

gcolor bench --backend cpu --runs 2 --threads 8 --generations 3 --csv bench.csv numbered.col named.csv >/dev/null
rm -r bench.colorings
gcolor bench --from bench.csv --json >bench.json
gcolor study --backend cpu --threads 4,8 --repeats 2 --csv study.csv numbered.col >/dev/null
gcolor study --from study.csv --json >study.json
