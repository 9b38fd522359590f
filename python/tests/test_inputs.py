"""Every form of a graph gives a coloring in the caller's own nodes, and bad ones a message with the cause."""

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
