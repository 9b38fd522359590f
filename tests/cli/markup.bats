#!/usr/bin/env bats
# GraphML from end to end, and the names that an output may have.
load common

write_drawing() {
  cat >drawing.graphml <<'END'
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
  <key id="d0" for="node" yfiles.type="nodegraphics"/>
  <key id="d1" for="node" attr.name="class" attr.type="string"/>
  <graph edgedefault="directed">
    <node id="n0"><data key="d0"><y:ShapeNode><y:NodeLabel>Zoë</y:NodeLabel></y:ShapeNode></data></node>
    <node id="n1"><data key="d0"><y:ShapeNode><y:NodeLabel>Max</y:NodeLabel></y:ShapeNode></data>
      <data key="d1">4b</data></node>
    <edge id="e0" source="n1" target="n0"/>
  </graph>
</graphml>
END
}

@test "labels replace ids, which --fixed, --initial and verify still take" {
  write_drawing
  echo 'n0 2' >fixed.txt
  printf 's col 2\nl n1 1\nl n0 2\n' >old.sol
  expect 0 gcolor --json --fixed fixed.txt --initial old.sol drawing.graphml
  holds '.items == ["Zoë", "Max"] and .coloring == [2, 1]'
  has err "node 'n0' is called 'Zoë'"
  gcolor verify --fixed fixed.txt drawing.graphml old.sol
}

@test "GraphML output keeps the attributes of a file, a pipe, a packed file and its own output" {
  write_drawing
  expect 0 gcolor --output file.graphml drawing.graphml
  has err 'the coloring uses gcolor_class'
  has file.graphml '<data key="d1">4b</data><data key="gcolor_class">'
  has file.graphml '<edge id="e0" source="n1" target="n0"/>'
  gzip -c drawing.graphml | gcolor --quiet --output pipe.graphml -
  xz -k drawing.graphml
  gcolor --quiet --output packed.graphml drawing.graphml.xz
  gcolor --quiet --output again.graphml file.graphml
  for copy in pipe packed again; do cmp file.graphml "$copy.graphml"; done
}

@test "GraphML in the encoding that it declares is written as UTF-8" {
  write_drawing
  gcolor --quiet --output plain.graphml drawing.graphml
  for encoding in UTF-16 ISO-8859-1; do
    sed "s/UTF-8/$encoding/" drawing.graphml | iconv -f UTF-8 -t "$encoding" >other.graphml
    gcolor --quiet --output copy.graphml other.graphml
    cmp plain.graphml copy.graphml
  done
}

@test "an embedded picture of 12 MB is read and kept" {
  {
    printf '<graphml><graph><node id="a"/></graph><data key="picture"><![CDATA['
    head -c 9000000 /dev/urandom | base64
    printf ']]></data></graphml>'
  } >large.graphml
  gcolor --quiet --output copy.graphml large.graphml
  cmp <(tail -n 100000 large.graphml | head -n -1) <(tail -n 100000 copy.graphml | head -n -1)
}

@test "the name of a format that is not written is refused before the graph is read" {
  for output in result.{xlsx,XLSX,png,pdf,gexf,zip}; do
    refused "$output: a coloring is not written as" --output "$output" absent.col
    [[ ! -e $output ]]
  done
  gcolor --quiet --output result.colors "$EASY"
  proper "$EASY" result.colors
}
