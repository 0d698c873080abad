"""Every kind of table gives the command line's bits, in a table of its own kind."""

import json
import os
import subprocess
from decimal import Decimal

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest
import scipy.sparse

import linkrank

KINDS = {
    "pandas": pa.Table.to_pandas,
    "pandas objects": lambda table: pd.DataFrame(table.to_pydict(), dtype=object),
    "polars": pl.from_arrow,
    "polars lazy": lambda table: pl.from_arrow(table).lazy(),
    "pyarrow": lambda table: pa.concat_tables([table[:7], table[7:]]),
    "duckdb": duckdb.from_arrow,
}
IDS = {
    "integers": lambda number: number * 1000 - 50_000,
    "digits": lambda number: str(number - 20),
    "padded digits": lambda number: f"{number:02}",
    "text": lambda number: f"é{number}",
}


def links(spell=IDS["text"], count=900):
    draw = np.random.default_rng(7)
    sources, targets = draw.integers(150, size=count), draw.integers(170, size=count)
    return pa.table(
        {
            "from": [spell(int(each)) for each in sources],
            "to": [spell(int(each)) for each in targets],
            "double": draw.random(count),
            "integer": draw.integers(2**55, size=count),
        }
    )


def rows(table):
    table = table.collect() if isinstance(table, pl.LazyFrame) else table
    columns = pa.table(table).to_pydict()
    assert list(columns) == ["id", "rank"]
    return list(zip(*columns.values(), strict=True))


def command_line(*arguments):
    return subprocess.check_output([os.environ["LINKRANK_CLI"], *map(str, arguments)])


@pytest.fixture
def by_command_line(tmp_path):
    def rank(table, *flags):
        path = tmp_path / "links.parquet"
        pyarrow.parquet.write_table(table, path)
        flags = flags if "--weight" in flags else (*flags, "--weight", "_")
        report = json.loads(command_line("rank", path, "--json", "--top", 1000, *flags))
        return [(each["id"], each["rank"]) for each in report["top"]]

    return rank


def spelled(table):
    return [(str(each), rank) for each, rank in rows(table)]


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_shuffled_table_has_the_command_lines_bits(kind, ids, by_command_line):
    table = links(IDS[ids])
    given = KINDS[kind](table.take(np.random.default_rng(1).permutation(len(table))))
    ranks = linkrank.pagerank(given, weight="double")
    assert type(ranks) is type(given)
    assert spelled(ranks) == by_command_line(table, "--weight", "double")
    assert {each for each, _ in rows(ranks)} == {
        *table["from"].to_pylist(),
        *table["to"].to_pylist(),
    }


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"weight": "integer"}, ["--weight", "integer"]),
        ({"weight": "double", "directed": False}, ["--weight", "double", "--undirected"]),
        ({"source": "to", "target": "from"}, ["--from", "to", "--to", "from"]),
        ({"damping": 0.5, "tolerance": 1e-3}, ["--damping", 0.5, "--tolerance", 1e-3]),
    ],
)
def test_options_mean_what_flags_do(options, flags, by_command_line):
    assert rows(linkrank.pagerank(links(), **options)) == by_command_line(links(), *flags)


@pytest.mark.parametrize("ids", IDS)
def test_seeds_and_a_start_name_ids(ids, by_command_line, tmp_path):
    table, amounts = links(IDS[ids]), {IDS[ids](3): 0.25, IDS[ids](40): 0.75}
    for name, column in ("seeds", "weight"), ("start", "rank"):
        path = tmp_path / f"{name}.csv"
        pyarrow.csv.write_csv(pa.table({"id": [*amounts], column: [*amounts.values()]}), path)
        ranks = linkrank.pagerank(table, **{name: amounts})
        assert spelled(ranks) == by_command_line(table, f"--{name}", path)
    listed = linkrank.pagerank(table, seeds=list(amounts))
    assert listed == linkrank.pagerank(table, seeds=dict.fromkeys(amounts, 1))


@pytest.mark.parametrize(
    "weights",
    [
        pa.array([0.1, 0.7, 3], pa.float32()),
        pa.array([Decimal("0.1"), Decimal("1234567890.123456789"), Decimal(2)]),
        pa.array([Decimal(2**60 + 1), Decimal(3), Decimal(2)]),
        pa.array([2**63, 2**63 + 2**62, 1], pa.uint64()),  # a total beyond 64 bits
        pa.array([1, 100, 0], pa.int8()),
    ],
    ids=lambda weights: str(weights.type),
)
def test_weights_of_any_type_of_number(weights, by_command_line):
    table = pa.table({"from": ["a", "a", "b"], "to": ["b", "c", "a"], "w": weights})
    assert rows(linkrank.pagerank(table, weight="w")) == by_command_line(table, "--weight", "w")


def test_categories_and_widths_change_nothing():
    text, integers = links(), links(int)
    frame = text.to_pandas().astype({"from": "category", "to": "category"})
    categories = pl.from_arrow(text).cast({"from": pl.Categorical})
    for table in frame, categories:
        assert rows(linkrank.pagerank(table)) == rows(linkrank.pagerank(text))
    for types in ("uint8", "int64"), ("uint64", "int16"), ("float64", "Int32"):
        frame = integers.to_pandas().astype(dict(zip(["from", "to"], types, strict=True)))
        assert rows(linkrank.pagerank(frame)) == rows(linkrank.pagerank(integers))


@pytest.mark.parametrize(
    "ids",
    [pa.array([2**64 - 1, 5], pa.uint64()), pa.array([b"\xff\0", b"\0"]), pa.array([1, 2], "i1")],
)
def test_ids_come_back_in_their_type(ids):
    ranks = linkrank.pagerank(pa.table({"from": ids[:1], "to": ids[1:]}))
    assert ranks["id"].combine_chunks() == ids[::-1]


@pytest.mark.parametrize("ids", ["integers", "text"])
def test_further_vertices_need_no_links(ids):
    a, b, c = map(IDS[ids], range(3))
    graph = nx.DiGraph([(a, b)])
    ranks = linkrank.pagerank(pd.DataFrame({"from": [a], "to": [b]}), vertices=[c, a])
    assert dict(rows(ranks)) == linkrank.pagerank(graph, vertices=[c])
    graph.add_node(c)
    assert dict(rows(ranks)) == pytest.approx(nx.pagerank(graph, tol=1e-12))


@pytest.mark.parametrize("kind", KINDS)
def test_no_links_give_no_rows(kind):
    assert rows(linkrank.pagerank(KINDS[kind](links()[:0]))) == []


def test_graphs_and_matrices_have_a_tables_bits():
    table = links(int)
    sources, targets, weights = (table[name].to_numpy() for name in ("from", "to", "double"))
    expected = dict(rows(linkrank.pagerank(table, weight="double", vertices=range(170))))
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(zip(sources.tolist(), targets.tolist(), weights, strict=True))
    assert linkrank.pagerank(graph, weight="weight", vertices=range(170)) == expected
    matrix = scipy.sparse.coo_array((weights, (sources, targets)), (170, 170))
    assert dict(enumerate(linkrank.pagerank(matrix))) == expected


@pytest.mark.parametrize("ids", IDS)
def test_the_command_line_verifies_a_receipt(ids, tmp_path):
    table, path = links(IDS[ids]).select(["from", "to"]), tmp_path / "links.parquet"
    pyarrow.parquet.write_table(table, path)
    ranked = linkrank.pagerank(table, details=True)
    assert ranked.table == linkrank.pagerank(table)
    assert ranked.root.hex() == json.loads(command_line("rank", path, "--json"))["merkle_root"]
    receipt = ranked.receipt("rfc6962")
    assert receipt == command_line("rank", path, "--commit", "rfc6962", "--receipt", "-").decode()
    (tmp_path / "receipt.json").write_text(receipt)
    command_line("verify", tmp_path / "receipt.json", path)


@pytest.mark.parametrize(
    "column", [pd.Series, pl.Series, pa.array, lambda ids: pa.array(["", *ids])[1:]]
)
def test_renumber_takes_columns_of_strings(column):
    numbers, _, ids = linkrank.renumber(linkrank.Context(), column(["é", "b", "é", "a"]))
    assert numbers.tolist() == [2, 1, 2, 0]
    assert pd.DataFrame({"id": ids.ids(numbers)})["id"].tolist() == ["é", "b", "é", "a"]
