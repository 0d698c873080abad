"""What a person at a notebook sees: errors in their own terms, warnings, bars and reprs."""

import importlib.metadata
import math
import signal
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse

import linkrank

LINKS = {"from": ["a", "b", "c"], "to": ["b", "a", "a"], "w": [1, 2, 3]}


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"to": ["b", None, "a"]}, {}, "column 'to', row 1: None is missing"),
        ({"from": ["a", "b", ""]}, {}, "column 'from', row 2: '' is empty"),
        ({"from": [1.0, 2.5, 3.0]}, {}, "column 'from', row 1: 2.5 is a float"),
        ({"from": [True] * 3}, {}, "column 'from' holds bool"),
        ({"w": [1, -2, 3]}, {"weight": "w"}, "column 'w', row 1: -2 is a negative weight"),
        ({"w": [1.0, 2.0, math.inf]}, {"weight": "w"}, "column 'w', row 2: inf is no finite"),
        ({"w": [math.nan, 2.0, 3.0]}, {"weight": "w"}, "column 'w', row 0: .* is missing"),
        ({}, {"weight": "to"}, "column 'to' holds .*, but weights are numbers"),
        ({}, {"source": "src"}, r"no column 'src'; give source= one of \['from', 'to', 'w'\]"),
        ({}, {"seeds": {"a": 1, "zed": 1}}, "the seed 'zed' is not a vertex"),
        ({}, {"seeds": {"a": -1}}, "seeds gives 'a' -1"),
        ({}, {"seeds": "ab"}, "seeds must be a list or a dict"),
        ({}, {"seeds": []}, "seed"),
        ({}, {"start": {"zed": 1}}, "none of the ids in start"),
        ({}, {"vertices": "ab"}, "vertices must be a list"),
        ({}, {"vertices": ["a", 1]}, "vertices has no one type"),
        ({}, {"damping": 1}, "damping"),
        ({"from": ["c"] * 3, "w": [1e308] * 3}, {"weight": "w"}, "vertex 'c'"),
    ],
)
def test_bad_input_is_named(kind, columns, options, message):
    with pytest.raises(linkrank.Error, match=message):
        linkrank.pagerank(kind(LINKS | columns), **options)


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (pd.DataFrame({"from": ["a", 1], "to": ["b", "a"]}), {}, "column 'from' has no one type"),
        (nx.DiGraph([(1, 2, {"w": "x"})]), {"weight": "w"}, "from 1 to 2 has the 'w' 'x'"),
        (scipy.sparse.csr_array([[0, -1], [1, 0]]), {}, "row 0, column 1: -1"),
        (scipy.sparse.csr_array([[0, 1]]), {}, "1 by 2"),
        ([("a", "b")], {}, "expected a table, .* not list"),
    ],
)
def test_other_bad_input_is_named(given, options, message):
    with pytest.raises((linkrank.InvalidArgumentError, TypeError), match=message):
        linkrank.pagerank(given, **options)


def test_a_capped_run_warns_at_the_callers_line():
    with pytest.warns(linkrank.NotConvergedWarning, match="after 2 iterations") as caught:
        assert len(linkrank.pagerank(LINKS, max_iterations=2)) == 3
    assert caught[0].filename == __file__


def test_a_bar_counts_the_iterations(capsys):
    linkrank.pagerank(LINKS)
    assert capsys.readouterr().err == ""
    ranked = linkrank.pagerank(LINKS, progress=True, details=True)
    assert f"{ranked.ranking.info.iterations} iterations" in capsys.readouterr().err


def test_ctrl_c_stops_a_ranking_that_would_take_days():
    script = """if True:
        import linkrank, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        ring = {"from": range(100_000), "to": [*range(1, 100_000), 0]}
        linkrank.pagerank(ring, seeds=[0], damping=1 - 1e-12, max_iterations=2**31, progress=True)
    """
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as child:
        try:
            shown = b""
            while b"phase=iterate" not in shown:
                shown += (more := child.stderr.read1())
                assert more, shown
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=300)[1]
        finally:
            child.kill()


def test_objects_show_themselves():
    ranked = linkrank.pagerank(LINKS, details=True)
    assert "vertices=3" in repr(ranked.graph)
    assert "damping=0.85" in repr(ranked.request)
    assert repr(ranked.ids) == "<linkrank.IdMap count=3, type=strings>"
    assert "converged=True" in repr(ranked.ranking)
    assert "threads=" in repr(ranked.context)
    chart = ranked.ranking._repr_html_()
    assert chart.count("<div") == 3
    assert "width:100%" in chart
    ranked.ranking.close()
    assert repr(ranked.ranking) == "<linkrank.Ranking closed>"
    assert linkrank.__version__ == importlib.metadata.version("linkrank")


def test_a_ranking_is_an_array():
    ranking = linkrank.pagerank(LINKS, details=True).ranking
    for convert in np.asarray, np.from_dlpack:
        assert convert(ranking).tobytes() == ranking.ranks().tobytes()


def test_a_wrong_library_fails_the_installation(monkeypatch, tmp_path):
    monkeypatch.setenv("LINKRANK_LIBRARY", __file__)
    package = Path(__file__).parents[2] / "bindings/python"
    flags = "--no-index", "--no-deps", "--no-build-isolation", "--target", tmp_path
    pip = subprocess.run(["pip", "install", *flags, package], capture_output=True, check=False)
    assert pip.returncode != 0
    assert b"LINKRANK_LIBRARY must be the path" in pip.stderr
    assert b"invalid ELF header" in pip.stderr
