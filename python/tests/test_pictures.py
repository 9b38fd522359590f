"""What the pictures show, and that names stay text."""

from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import scipy.sparse

import gcolor

NAMES = ["<script>", 'a"b', "x & y", "]]>", "Zoë", "%s%n"]


def elements(result, tag):
    return list(ElementTree.fromstring(result.draw()).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(result, tag="text"):
    return [element.text for element in elements(result, tag)]


@pytest.mark.parametrize("seed", range(8))
def test_dots_have_their_colors_and_do_not_overlap(seed):
    graph = nx.gnp_random_graph(1 + 20 * seed, 0.05, seed=seed)
    result = gcolor.color(graph, time_limit=0)
    dots = elements(result, "circle")
    assert len({(dot.get("fill"), color) for dot, color in zip(dots, result.array, strict=True)}) == result.num_colors
    assert len({dot.get("fill") for dot in dots}) == result.num_colors
    centers = np.array([complex(int(dot.get("cx")), int(dot.get("cy"))) for dot in dots])
    distances = np.abs(centers[:, None] - centers) + 99 * np.eye(len(dots))
    assert distances.min() >= 2 * int(dots[0].get("r"))


def test_names_stay_text_in_every_kind_of_picture():
    graph, exams = nx.cycle_graph(NAMES), {"Ana": NAMES[:4], "Ben": NAMES[2:]}
    for result in gcolor.color(graph), gcolor.color_edges(graph), gcolor.color_columns(exams):
        assert set(NAMES) <= set(texts(result)) and "<script" not in result.draw("html")
    timetable = gcolor.color_columns(exams, slots=3, capacity=4)
    assert {*NAMES, "slot 0", "capacity 4", "Clashes of weight 2 remain, and no timetable has less."} <= set(
        texts(timetable)
    )


def test_a_large_graph_gets_its_class_sizes(hard):
    result = gcolor.color(hard, time_limit=0)
    assert not elements(result, "circle")
    assert texts(result, "title") == [
        f"color {n}: {len(c)} vert{'ex' if len(c) == 1 else 'ices'}" for n, c in enumerate(result.classes)
    ]


def test_a_huge_matrix_makes_a_small_picture():
    result = gcolor.color_rows(scipy.sparse.eye_array(200_000, 100_000), time_limit=0)
    assert len(result.draw()) < 50_000 and any("200,000 rows, 100,000 columns" in text for text in texts(result))


def test_the_page_and_a_notebook_show_the_course_of_the_run(command):
    result = gcolor.color(nx.petersen_graph())
    result.save("page.html")
    assert "lower bound: 3" in Path("page.html").read_text() and "lower bound: 3" in result._repr_html_()
    assert "DOCTYPE" not in result._repr_html_()
    Path("path.txt").write_text("a b\nb c\n")
    assert command("--output", "path.svg", "path.txt").returncode == 0
    assert "color 1: " in "".join(ElementTree.parse("path.svg").getroot().itertext())
