"""The NetworkX backend: networkx.greedy_color(graph, backend="gcolor")."""

from __future__ import annotations

from typing import Any, Unpack

import networkx

from ._options import Options
from ._problem import Problem
from ._result import Result
from ._run import solve

MOST_SLOTS = 8191


class Graph:
    """Only refers to NetworkX's graph. That is converted at each call, so a cached one is never out of date."""

    __networkx_backend__ = "gcolor"

    def __init__(self, graph: Any) -> None:
        self.graph = graph

    def is_directed(self) -> bool:
        return bool(self.graph.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.graph.is_multigraph())


def convert_from_nx(graph: Any, **_attributes: Any) -> Graph:
    return Graph(graph)


def convert_to_nx(value: Any, **_name: Any) -> Any:
    return value.graph if isinstance(value, Graph) else value


def _solve(graph: Graph, options: Options) -> Result:
    """Ctrl-C is raised, as by NetworkX's own functions."""
    return solve(Problem(graph.graph, "node", options), options, keeps_interrupted=False)


def greedy_color(
    G: Graph, strategy: Any = None, interchange: bool = False, **options: Unpack[Options]
) -> dict[Any, int]:
    """gcolor has its own search, so `strategy` and `interchange` play no part."""
    return _solve(G, options).coloring


def equitable_color(G: Graph, num_colors: int, **options: Unpack[Options]) -> dict[Any, int]:
    """Also tries where a node has `num_colors` neighbors or more, which NetworkX refuses. Where none has, NetworkX's
    construction always succeeds, and takes over if the search runs out of time."""
    if 1 <= num_colors <= MOST_SLOTS:
        result = _solve(G, {**options, "slots": num_colors, "balance": True})
        if result.clashes == 0 and max(result.loads) - min(result.loads) <= 1:
            return result.coloring
    if any(degree >= num_colors for _, degree in G.graph.degree):
        raise networkx.NetworkXAlgorithmError(f"no equitable coloring with {num_colors} colors was found")
    coloring: dict[Any, int] = networkx.equitable_color(G.graph, num_colors, backend="networkx")
    return coloring
