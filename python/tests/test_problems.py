"""The variants and objectives, each checked by its definition."""

import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from scipy.optimize._numdiff import approx_derivative

import gcolor

QUICK = {"generations": 3, "threads": 2}
SEEDS = range(15)


def random_matrix(seed, rows=12, columns=17):
    return scipy.sparse.random_array((rows, columns), density=0.2, format="csr", rng=seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_edges_and_distance_two(seed):
    graph = nx.relabel_nodes(nx.gnp_random_graph(12, 0.3, seed=seed), lambda node: f"n{node}")
    edges = gcolor.color_edges(graph, **QUICK).coloring
    assert set(map(frozenset, edges)) == set(map(frozenset, graph.edges))
    assert all(edges[a] != edges[b] for a, b in itertools.combinations(edges, 2) if set(a) & set(b))
    near = gcolor.color(graph, distance=2, **QUICK).coloring
    assert all(near[u] != near[v] for u, v in nx.power(graph, 2).edges)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("call", [gcolor.color_columns, gcolor.color_rows])
def test_a_jacobian_comes_back_from_its_products(call, seed):
    matrix = random_matrix(seed)
    scipy.io.mmwrite("matrix.mtx", matrix)
    result = call([matrix, matrix.toarray(), "matrix.mtx"][seed % 3], **QUICK)
    compressed = gcolor.compress(matrix, result)
    assert result.num_colors in compressed.shape
    assert np.array_equal(gcolor.decompress(compressed, result).toarray(), matrix.toarray())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hessian_comes_back_from_its_products(seed):
    lower = scipy.sparse.tril(random_matrix(seed, 20, 20))
    whole = (lower + scipy.sparse.tril(lower, -1).T).toarray()
    given = [lower, whole][seed % 2]
    result = gcolor.color_hessian(given, **QUICK)
    assert np.allclose(gcolor.compress(given, result), whole @ gcolor.seed_matrix(result))
    assert np.array_equal(gcolor.decompress(gcolor.compress(given, result), result).toarray(), whole)
    with pytest.raises(gcolor.InputError, match="shape"):
        gcolor.decompress(np.zeros((20, 99)), result)


def test_scipy_takes_the_groups():
    matrix = random_matrix(1)
    sparsity = (matrix, gcolor.group_columns(matrix))
    assert np.allclose(approx_derivative(matrix.dot, np.ones(17), sparsity=sparsity).toarray(), matrix.toarray())


def test_fixed_colors_count_from_zero():
    result = gcolor.color(nx.path_graph("abc"), fixed={"a": 0, "b": [0, 4], "c": np.int64(2)})
    assert result.coloring == {"a": 0, "b": 4, "c": 2} and result.classes == [["a"], [], ["c"], [], ["b"]]
    assert gcolor.color_edges([("a", "b"), ("b", "c")], fixed={("c", "b"): 0}).coloring == {
        ("a", "b"): 1,
        ("b", "c"): 0,
    }
    with pytest.raises(gcolor.InputError, match="vertex b has none left, as vertex a must take color 0"):
        gcolor.color([("a", "b")], fixed={"a": 0, "b": 0})
    for fixed, cause in [({"z": 0}, "'z', which is not"), ({"a": -1}, "one is -1"), ({"a": []}, "no color")]:
        with pytest.raises(gcolor.InputError, match=cause):
            gcolor.color([("a", "b")], fixed=fixed)


def test_check_and_initial_name_a_fault(hard):
    first = gcolor.color(hard, generations=20, threads=4)
    assert gcolor.check(hard, first) == gcolor.check(hard, first.array) == 0
    assert gcolor.color(hard, initial=first, time_limit=0).num_colors == first.num_colors
    with pytest.raises(gcolor.ImproperError, match="vertex a and vertex b both have color 0"):
        gcolor.check([("a", "b")], {"a": 0, "b": 0})
    with pytest.raises(gcolor.InputError, match="no value for the node 'b'"):
        gcolor.color([("a", "b")], initial={"a": 0})
    with pytest.raises(gcolor.ImproperError, match="no star coloring"):
        gcolor.check(nx.path_graph(4), [0, 1, 0, 1], of="hessian")
    assert gcolor.check(nx.complete_graph(3), [0, 0, 1], slots=2) == 1


def test_messages_count_slots_from_zero():
    with pytest.raises(gcolor.ImproperError, match="vertex b slot 2, and the last one is 1"):
        gcolor.check([("a", "b")], [0, 2], slots=2)
    with pytest.raises(gcolor.ImproperError, match="fills slot 1 beyond capacity=1"):
        gcolor.check([("a", "b")], [1, 1], slots=2, capacity=1)
    with pytest.raises(gcolor.InputError, match="fixed to slot 0 sum to 2"):
        gcolor.color([("a", "b")], slots=2, capacity=1, fixed={"a": 0, "b": 0})


def test_a_target_that_is_refuted_says_so():
    result = gcolor.color(nx.complete_graph(4), colors=3)
    assert (result.stop, result.num_colors, sorted(result.clique)) == ("impossible", 4, [0, 1, 2, 3])


@pytest.mark.parametrize("seed", range(5))
def test_a_schedule_keeps_its_capacity_and_counts_its_clashes(seed):
    draw = np.random.default_rng(seed)
    exams_of = {student: [f"exam {n}" for n in draw.choice(14, 3, replace=False)] for student in range(40)}
    pairs = [(student, exam) for student, exams in exams_of.items() for exam in exams]
    source = [exams_of, pairs, pd.DataFrame(pairs, columns=["Student", "Exam"]).assign(room=1)][seed % 3]
    with pytest.warns(gcolor.GcolorWarning, match="remain in 4 slots"):
        frame = gcolor.schedule(source, slots=4, capacity=36, **QUICK)
    slot = dict(zip(frame.exam, frame.slot, strict=True))
    clashes = sum(slot[a] == slot[b] for exams in exams_of.values() for a, b in itertools.combinations(exams, 2))
    loads = Counter(slot[exam] for _, exam in pairs)
    assert frame.attrs["clashes"] == clashes and frame.attrs["loads"] == [loads[n] for n in range(4)]
    assert max(loads.values()) <= 36


def test_the_lightest_edge_is_the_one_that_clashes():
    edges = [("a", "b", 5), ("b", "c", 2), ("a", "c", 7)]
    graph = nx.Graph()
    graph.add_weighted_edges_from(edges)
    table = pd.DataFrame(edges, columns=["u", "v", "shared"])
    for source, weights in [(graph, "weight"), (table, "shared"), (nx.to_scipy_sparse_array(graph), True)]:
        result = gcolor.color(source, slots=2, weights=weights, sizes=[1, 2, 4])
        assert result.clashes == 2 and result.optimal and sorted(result.loads) == [1, 6]


@pytest.mark.filterwarnings("ignore:(?s).*cached graph")
def test_networkx_dispatches_to_gcolor():
    graph = nx.gnp_random_graph(40, 0.3, seed=2)
    coloring = nx.greedy_color(graph, backend="gcolor", time_limit=60)
    assert all(coloring[u] != coloring[v] for u, v in graph.edges)
    assert len(set(coloring.values())) == gcolor.color(graph, time_limit=60).lower_bound
    for colors in 8, 25, 50:
        even = nx.equitable_color(graph, colors, backend="gcolor", generations=100)
        sizes = [list(even.values()).count(color) for color in range(colors)]
        assert all(even[u] != even[v] for u, v in graph.edges) and max(sizes) - min(sizes) <= 1 and sum(sizes) == 40
    with pytest.raises(nx.NetworkXAlgorithmError):
        nx.equitable_color(nx.complete_graph(4), 3, backend="gcolor")
