"""Sets gcolor beside NetworkX, rustworkx and SciPy, in colors and time. Prints Markdown.

Usage: python_libraries.py [MATRIX.mtx ...]. Each time is the median of three calls, conversion of the input included.
"""

import statistics
import sys
import time
from pathlib import Path

import networkx as nx
import rustworkx
import scipy.io
import scipy.sparse
from scipy.optimize._numdiff import group_columns

import gcolor

GRAPHS = {
    "G(100, 0.1)": lambda: nx.gnp_random_graph(100, 0.1, seed=1),
    "G(100, 0.5)": lambda: nx.gnp_random_graph(100, 0.5, seed=1),
    "G(500, 0.5)": lambda: nx.gnp_random_graph(500, 0.5, seed=1),
    "path, 100": lambda: nx.path_graph(100),
    "geometric, 1,000": lambda: nx.random_geometric_graph(1000, 0.15, seed=1),
    "attachment, 1,000": lambda: nx.barabasi_albert_graph(1000, 10, seed=1),
}


def cell(call, *arguments, **options):
    """`call` gives the colors of the items, from 0."""
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        colors = call(*arguments, **options)
        seconds.append(time.perf_counter() - start)
    highest = max(colors.values() if hasattr(colors, "values") else colors)
    return f"{highest + 1} in {float(f'{1000 * statistics.median(seconds):.2g}'):,g} ms"


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*headings):
    print_row(*headings)
    print_row(*["---"] * len(headings))


def coloring(graph, **options):
    return gcolor.color(graph, **options).coloring


def compare_graphs():
    print_head(
        "Graph", "NetworkX, default", "NetworkX, DSATUR", "rustworkx, DSATUR", "`time_limit=0`", "gcolor, default"
    )
    for name, make in GRAPHS.items():
        graph = make()
        converted = rustworkx.networkx_converter(graph)
        print_row(
            name,
            cell(nx.greedy_color, graph),
            cell(nx.greedy_color, graph, "DSATUR"),
            cell(rustworkx.graph_greedy_color, converted, strategy=rustworkx.ColoringStrategy.Saturation),
            cell(coloring, graph, time_limit=0),
            cell(coloring, graph),
        )


def compare_matrices(paths):
    line = scipy.sparse.diags_array([1.0, 1.0, 1.0], offsets=[-1, 0, 1], shape=(100, 100))
    matrices = {"five-point stencil, 100 by 100": scipy.sparse.kronsum(line, line)}
    matrices |= {Path(path).stem: scipy.io.mmread(path) for path in paths}
    print_head("Matrix", "SciPy, `group_columns`", "`time_limit=0`", "gcolor, default")
    for name, matrix in matrices.items():
        first = cell(gcolor.group_columns, matrix, time_limit=0)
        print_row(name, cell(group_columns, matrix), first, cell(gcolor.group_columns, matrix))


def time_tiny_graphs():
    graphs = [nx.gnp_random_graph(20, 0.3, seed=seed) for seed in range(1000)]
    start = time.perf_counter()
    proven = sum(gcolor.color(graph).optimal for graph in graphs)
    mean = (time.perf_counter() - start) / len(graphs)
    print(f"G(20, 0.3): {proven} of {len(graphs)} proven, in {1000 * mean:.2f} ms on average")


if __name__ == "__main__":
    compare_graphs()
    print()
    compare_matrices(sys.argv[1:])
    print()
    time_tiny_graphs()
