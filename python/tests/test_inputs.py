"""Every form of a graph gives a coloring in the caller's own nodes, and bad ones a message with the cause."""

import io
import itertools
import random
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import rustworkx
import scipy.sparse

import gcolor


def chromatic_number(graph):
    nodes = list(graph)

    def extends(colors, most):
        if len(colors) == len(nodes):
            return True
        node = nodes[len(colors)]
        free = set(range(min(most, len(set(colors.values())) + 1))) - {colors.get(u) for u in graph[node]}
        return any(extends({**colors, node: color}, most) for color in free)

    return next(most for most in itertools.count() if extends({}, most))


def as_file(graph):
    lines = [f"p edge {len(graph)} {graph.size()}", *(f"e {u + 1} {v + 1}" for u, v in graph.edges)]
    Path("graph.col").write_text("\n".join(lines) + "\n")
    return Path("graph.col")


def edge_array(graph):
    return np.array(graph.edges, dtype=np.uint8).reshape(-1, 2)


FORMS = {
    "networkx": lambda graph: (graph, {}),
    "directed": lambda graph: (nx.MultiDiGraph(graph), {}),
    "igraph": lambda graph: (igraph.Graph(len(graph), list(graph.edges)), {}),
    "rustworkx": lambda graph: (rustworkx.networkx_converter(graph), {}),
    "sparse": lambda graph: (nx.to_scipy_sparse_array(graph), {}),
    "triangle": lambda graph: (scipy.sparse.coo_matrix(scipy.sparse.triu(nx.to_scipy_sparse_array(graph))), {}),
    "dense": lambda graph: (nx.to_numpy_array(graph, dtype=bool), {}),
    "square table": lambda graph: (nx.to_pandas_adjacency(graph), {}),
    "array": lambda graph: (edge_array(graph), {"nodes": len(graph)}),
    "floats": lambda graph: (edge_array(graph).astype(float), {"nodes": len(graph)}),
    "table": lambda graph: (nx.to_pandas_edgelist(graph).assign(note="x"), {"nodes": list(graph)}),
    "list": lambda graph: (list(graph.edges), {"nodes": graph}),
    "mapping": lambda graph: (nx.to_dict_of_lists(graph), {}),
    "file": lambda graph: (as_file(graph), {}),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gets_the_chromatic_number(form):
    for seed in range(30):
        draw = random.Random(seed)
        graph = nx.gnp_random_graph(draw.randint(3, 10), draw.random(), seed=seed)
        source, options = FORMS[form](graph)
        result = gcolor.color(source, time_limit=60, **options)
        assert list(result.coloring) == [node + (form == "file") for node in graph]
        assert list(result.coloring.values()) == result.array.tolist()
        assert all(result.array[u] != result.array[v] for u, v in graph.edges)
        assert result.optimal and result.num_colors == result.lower_bound == chromatic_number(graph)
        assert sorted(itertools.chain(*result.classes)) == list(result.coloring) and all(result.classes)


def test_any_hashable_is_a_node():
    nodes = [1, "1", (1, 2), "a b", "", "line\nbreak", 2.5, frozenset("x"), "\ud800", "<b>"]
    graph = nx.cycle_graph(nodes)
    graph.add_edge(1, 1)
    graph.add_node("alone")
    result = gcolor.color(graph, fixed={"": 1})
    assert list(result.coloring) == [*nodes, "alone"] and result.num_colors == 2 and result.coloring[""] == 1
    assert set(gcolor.color([edge for edge in graph.edges]).coloring) == set(nodes)


def test_names_and_gaps_of_other_libraries_are_kept():
    assert set(gcolor.color(igraph.Graph.TupleList([("a", "b"), ("b", "c")])).coloring) == set("abc")
    graph = rustworkx.generators.cycle_graph(5)
    graph.remove_node(1)
    coloring = gcolor.color(graph).coloring
    assert list(coloring) == [0, 2, 3, 4] and all(coloring[u] != coloring[v] for u, v in graph.edge_list())


def test_an_array_of_small_numbers_is_indexed_by_them_and_other_labels_are_not():
    assert len(gcolor.color(np.array([[0, 5], [5, 3], [3, 0]])).array) == 6
    assert gcolor.color(np.array([[0, 1, 2], [1, 2, 0]])).num_colors == 3
    assert list(gcolor.color(np.array([[10**15, -3]])).coloring) == [-3, 10**15]
    assert list(gcolor.color(np.array([["a", "b"]])).coloring) == ["a", "b"]
    assert list(gcolor.color(pd.DataFrame({"u": [7, 9], "v": [9, 4]})).coloring) == [4, 7, 9]


@pytest.mark.parametrize("empty", [nx.Graph(), [], {}, np.zeros((0, 2)), scipy.sparse.csr_array((0, 0))])
def test_an_empty_graph_has_no_colors(empty):
    result = gcolor.color(empty)
    assert (result.coloring, result.num_colors, result.optimal, result.history) == ({}, 0, True, [])
    assert "0 vertices" in result.draw("html")


def test_a_file_keeps_its_names_and_its_warnings():
    Path("labs.csv").write_text('"Lab 1",Zoë\nZoë,Zoë\n' + "Zoë," + "x" * 300 + "\n")
    with pytest.warns(gcolor.GcolorWarning, match="loop") as caught:
        assert list(gcolor.color("labs.csv", header=False).coloring) == ["Lab 1", "Zoë", "x" * 300]
    assert caught[0].filename == __file__
    with pytest.raises(FileNotFoundError):
        gcolor.color("absent.col")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (7, "cannot be made from this int"),
        ([(1, 2), (1, 2, 3)], "entry 1 is not a pair"),
        ([(1, None)], "missing value"),
        (np.full((3, 3), np.nan), "NaN"),
        (["ab", "cd"], "holds a string"),
        ([([1], [2])], "hashable"),
        (np.zeros((3, 4)), r"shape \(m, 2\)"),
        (np.array([[0, 1], [2, np.nan], [1, 2]]), "pair 1"),
        (scipy.sparse.eye_array(2, 3), "must be square"),
        (pd.DataFrame({"a": [1], "b": [2], "c": [3]}), "name the two"),
        (pd.DataFrame({"a": ["x", "y"], "b": ["y", None]}), "row 1 of the table lacks"),
    ],
)
def test_bad_input_names_its_cause(source, cause):
    with pytest.raises(gcolor.InputError, match=cause):
        gcolor.color(source)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"timelimit": 1}, "did you mean 'time_limit'"),
        ({"time_limit": -1}, "^time_limit takes"),
        ({"backend": "tpu"}, "auto, gpu or cpu"),
        ({"capacity": 3}, "slots"),
        ({"sizes": [1, 1]}, "slots"),
        ({"weights": [1]}, "slots"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(gcolor.OptionError, match=cause):
        gcolor.color([(0, 1)], **options)


def test_views_of_the_edges_are_edges():
    graph = nx.complete_graph(3)
    for view in graph.edges, graph.edges(data=True), nx.MultiDiGraph(graph).edges:
        assert sorted(gcolor.color(view).coloring.items()) in [
            list(enumerate(p)) for p in itertools.permutations(range(3))
        ]


def test_tables_are_read_by_their_labels():
    assert list(gcolor.color(nx.to_pandas_adjacency(nx.Graph([("a", "b")]))[["b", "a"]]).coloring) == ["a", "b"]
    assert gcolor.color(pd.DataFrame([[0, 1, 5], [1, 2, 5], [2, 3, 5]]), ends=(0, 1)).num_colors == 2
    assert list(gcolor.color(pd.Series({"a": ["b"], "z": []}), nodes=["q"]).coloring) == ["q", "a", "z", "b"]
    large = pd.DataFrame({"a": [2**53 + 1, 2**53], "b": [5.0, 6.0]})
    assert list(gcolor.color(large).coloring) == [5, 6, 2**53, 2**53 + 1]
    for headings in ["course", "student"], ["Exam ID", "who"], ["what", "student_id"]:
        assert list(gcolor.schedule(pd.DataFrame([("M", "a"), ("P", "a")], columns=headings)).exam) == ["M", "P"]
    assert list(gcolor.schedule(pd.DataFrame([[True, False], [True, True]], columns=["M", "P"])).exam) == ["M", "P"]


def table_of(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("call", "text", "cause"),
    [
        (gcolor.color, "source,target\n1,2\n2,3\n3,1\n1,2A", "both '2' and 2"),
        (gcolor.color, "source,target\na, b\nb, c\nc, a", "both ' b' and 'b'"),
        (gcolor.color, 'state,neighbors\nAL,"FL,GA"\nFL,"AL,GA"\nGA,"AL,FL"', "list several names"),
        (gcolor.color, "Id,Label\n1,a\n2,b", "nodes and their attributes"),
        (lambda table: gcolor.color(table, slots=2), "student,exam\nann,M\nann,P", "see schedule"),
        (gcolor.schedule, "student,exam\nann,M; P\nbo,P; Q\ncy,Q; M", "list several names"),
        (gcolor.schedule, "exam1,exam2\nM,P\nP,Q", "see color"),
        (gcolor.color_columns, "x,y,z\n1,0,0\n0,2,3", "as booleans"),
        (gcolor.color, "source,target\n01,03\n03,01\n01,2A", "both '03' and 3"),
        (gcolor.schedule, "exam,students\nM,a; b\nP,b; c\nQ,d", "list several names"),
        (
            lambda table: gcolor.schedule(table.groupby("s").e.agg(tuple).reset_index()),
            "s,e\n1,M\n1,P\n2,P\n2,Q",
            "list",
        ),
        (lambda table: gcolor.schedule(pd.crosstab(table.s, table.e)), "s,e\n1,M\n1,P\n2,P", "as booleans"),
        (lambda table: gcolor.color(table.to_dict("records")), "source,target\na, b\nb, c", "both ' b' and 'b'"),
    ],
)
def test_a_table_that_would_give_the_wrong_graph_is_refused(call, text, cause):
    with pytest.raises(gcolor.InputError, match=cause):
        call(table_of(text))


def test_a_triangle_in_other_shapes_of_table():
    table = pd.DataFrame({"source": ["Ek, Ann", "Ek, Bo", "Lind, Bo"], "target": ["Ek, Bo", "Lind, Bo", "Ek, Ann"]})
    indexed = table.assign(weight=2).set_index("source")
    for source in table, indexed, table.to_dict("records"), table.to_dict("list"), table.to_dict():
        assert sorted(gcolor.color(source).classes) == [[name] for name in table.source]
    saved = table_of(nx.to_pandas_adjacency(nx.complete_graph(3)).to_csv(), index_col=0)
    for source in saved, (1 - np.eye(3)).nonzero():
        assert sorted(gcolor.color(source).classes) == [[0], [1], [2]]


def test_tables_that_only_look_doubtful():
    cycle = nx.cycle_graph(["source", "a", "target", "b"])
    for source in nx.to_dict_of_lists(cycle), nx.to_dict_of_dicts(cycle), cycle.adj:
        assert len(gcolor.color(source).coloring) == 4
    people = pd.DataFrame({"source": list("abcd"), "target": ["Ek, Bo", "Ek, Jo", "Ny, Bo", "Ny, Jo"], "row_no": 1})
    assert len(gcolor.color(people).coloring) == 8
    assert len(gcolor.color(table_of("0,1\n1,2\n3,4")).coloring) == 4
    assert len(gcolor.color(table_of("a,b\nx, y\ny,x"), ends="a,b").coloring) == 3
    assert gcolor.color([{"u": 1, "v": 2, "weight": 5}], slots=1, weights=True).clashes == 5
    table = pd.DataFrame({"student": [1, 1, 2, 2], "course_code": [7, 8, 8, 9]})
    renamed = table.set_axis(["col1", "col2"], axis="columns")
    for source in table.assign(course_name="x"), table.rename_axis("row"), table.rename_axis(columns="field"), renamed:
        assert list(gcolor.schedule(source).exam) == [7, 8, 9]


def test_enrollments_in_other_shapes():
    students, exams = [1, 1, 2, 2, 3, 3], [7, 8, 8, 9, 9, 7]
    table = pd.DataFrame({"Course Code": exams, "Student Number": students})
    for source in table, pd.crosstab(table["Student Number"], table["Course Code"]) != 0, np.array([students, exams]):
        timetable = gcolor.schedule(source)
        assert list(timetable.exam) == [7, 8, 9] and sorted(timetable.slot) == [0, 1, 2]
    assert gcolor.check(table, timetable, of="columns") == 0


def test_the_indices_of_a_matrix_are_not_its_values():
    matrix = scipy.sparse.diags_array([1.0, 2, 3], offsets=[-1, 0, 1], shape=(30, 30))
    assert gcolor.color_columns(matrix.nonzero()).num_colors == 3
    with pytest.warns(gcolor.GcolorWarning, match="as a dense matrix"):
        gcolor.color_columns(np.argwhere(matrix.toarray()))
    assert gcolor.color(nx.to_scipy_sparse_array(nx.cycle_graph(4)).tobsr((4, 4))).num_colors == 2


def test_a_refused_file_names_keywords_that_read_it():
    Path("map.csv").write_text('AL,"FL,GA"\nFL,"AL,GA"\nGA,"AL,FL"\n')
    with pytest.raises(gcolor.InputError, match="give format='adjacency'"):
        gcolor.color("map.csv")
    assert gcolor.color("map.csv", format="adjacency").num_colors == 3


def test_columns_from_pairs_keep_their_positions():
    pattern, matrix = {0: [1, 0], 1: [0, 2]}, np.array([[1.0, 2, 0], [3, 0, 4]])
    result = gcolor.color_columns(pattern)
    assert np.array_equal(gcolor.decompress(gcolor.compress(matrix, result), result).toarray(), matrix)
    with pytest.raises(gcolor.InputError, match="by position"):
        gcolor.group_columns([(0, 0), (0, 3)])


@pytest.mark.parametrize("shape", [(3, 0), (0, 3), (0, 0)])
@pytest.mark.parametrize("call", [gcolor.color_rows, gcolor.color_columns])
def test_a_matrix_may_have_an_empty_side(call, shape):
    result = call(np.zeros(shape))
    assert len(result.coloring) == shape[call is gcolor.color_columns] and result.draw()
    assert gcolor.decompress(gcolor.compress(np.zeros(shape), result), result).shape == shape


def test_weights_follow_their_edges():
    table = pd.DataFrame({"source": [0, 1, 0], "target": [1, 2, 2], "w": [1, 5, 9]})
    coloring = gcolor.color(table[::-1], slots=2, weights=table.w).coloring
    assert coloring[0] == coloring[1] != coloring[2]
    assert gcolor.color(nx.complete_graph(3), slots=2, weights=[4, 3, 5]).clashes == 3
    with pytest.raises(gcolor.InputError, match="in order, and this is a dict"):
        gcolor.color([(0, 1)], slots=1, weights={0: 5})


def test_names_reach_files_and_messages_unchanged():
    gcolor.color_rows({"no\u00a0break": "a b".split(), 1: ["b"], "1": ["c"]}).save("rows.csv")
    assert [line.split(",")[0] for line in Path("rows.csv").read_text().split("\n")[1:3]] == ["no\u00a0break", "1"]
    with pytest.raises(gcolor.ImproperError, match="vertex color 5 and vertex slot 1 --dry-run both have color 0"):
        gcolor.check([("color 5", "slot 1 --dry-run")], [0, 0])
    with pytest.raises(gcolor.InputError, match="no slot before 2"):
        gcolor.color([("a", "b")], slots=2, fixed={"a": 2})
