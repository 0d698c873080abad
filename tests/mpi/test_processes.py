"""Groups of real processes give the recorded results, and the bytes of one process."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

TOOLS, CLI = Path(os.environ["LINKRANK_MPI_TOOLS"]), os.environ["LINKRANK_CLI"]
SIZES = 1, 2, 3, 7


def run(*command, size=None):
    os.environ.update(OMPI_MCA_pml="ob1", OMPI_MCA_btl="self,sm")  # shared memory, and no network
    launcher = [
        TOOLS / "mpirun",
        "--allow-run-as-root",
        "--oversubscribe",
        "-n",
        str(size),
    ]
    # The limit only turns a hang into a failure.
    return subprocess.run(
        [*(launcher if size else []), *command],
        capture_output=True,
        text=True,
        timeout=900,
        check=False,
    )


def ranked(*arguments, size=None):
    """What is printed, and what is written."""
    mpi = ["--mpi"] if size else []
    ended = run(CLI, "rank", *arguments, *mpi, "--device=cpu", "--json", "--output=out", size=size)
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout), Path("out").read_bytes()


def split(lines, count):
    header, *rows = lines
    names = [f"part-{part}.csv" for part in range(count)]
    for name, part in zip(names, np.array_split(np.array(rows, object), count), strict=True):
        Path(name).write_text("\n".join([header, *part, ""]))
    return names


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("size", SIZES)
def test_python_gives_the_recorded_results_and_shares_its_failures(size):
    ended = run(TOOLS / "python", "-m", "mpi4py", Path(__file__).with_name("worker.py"), size=size)
    assert ended.returncode == 0, ended.stderr
    assert int(ended.stdout.removesuffix(" vectors hold\n")) > 10


@pytest.mark.parametrize("size", SIZES)
def test_the_real_files_give_the_bytes_of_one_process(size):
    if "LINKRANK_DATA" not in os.environ:
        pytest.skip("LINKRANK_DATA is not set")
    data = Path(os.environ["LINKRANK_DATA"])
    Path("seeds").write_text("id,weight\n2211,1\n16565,3\n")
    for name, flags in [
        (
            "bostrom-links.csv",
            ["--model=cyber", "--tolerance=1e-12", "--stakes", data / "bostrom-stakes.csv"],
        ),
        ("openrank-trust.csv", ["--seeds=seeds", "--tolerance=1e-12"]),
        ("cnr-2000.tsv.gz", []),
    ]:
        parts = (
            [data / name]
            if name.endswith(".gz")
            else split((data / name).read_text().splitlines(), 5)
        )
        assert ranked(*parts, *flags, size=size) == ranked(data / name, *flags)


@pytest.mark.parametrize("size", SIZES[1:])
@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (["from,to", "a,b"], []),
        (["from,to,weight", "10,9,1", "9,5000000000,2", "9,10,0.5", "10,x,3"], ["--undirected"]),
        (
            ["from,to,weight", "a,b,1", "a,c,2", "a,b,7", "c,a,1"],
            ["--repeats=replace", "--start=start"],
        ),
        (["from,to,weight", *(f"a,{n},{2**63}" for n in "bcd")], []),
        (["from,to", *(f"{n},0" for n in range(70_000))], []),
    ],
    ids=["more processes than vertices", "mixed types", "order and a start", "overflow", "a hub"],
)
def test_awkward_files_give_the_bytes_of_one_process(size, rows, flags):
    Path("start").write_text("id,rank\nc,0.75\na,0.25\n")
    parts = split(rows, 4)
    assert ranked(*parts, *flags, size=size) == ranked(*parts, *flags)


@pytest.mark.parametrize(
    ("last", "flags", "words"),
    [
        ("from,to,weight\nc,d,oops\n", [], "process 2: last: line 2"),
        ("from,to\nc,d\n", [], "differ in having weights"),
        ("from,to,weight\nc,d,1\n", ["--seeds=seeds"], '"zed" is not a vertex'),
        ("from,to,weight\nc,d,1\n", ["--output=/dev/full"], "No space left"),
        ("from,to,weight\nc,d,1\n", ["--output=none/ranks"], "No such file"),
    ],
)
def test_a_failure_anywhere_is_reported_once(last, flags, words):
    Path("last").write_text(last)
    Path("seeds").write_text("zed\n")
    parts = split(["from,to,weight", "a,b,1", "b,c,2"], 2)
    ended = run(CLI, "rank", *parts, "last", "--mpi", *flags, size=3)
    assert ended.returncode == 1
    assert (ended.stderr.count("linkrank: error"), words in ended.stderr) == (1, True), ended.stderr


def test_without_its_library_the_flag_says_what_is_missing():
    ended = run(os.environ["LINKRANK_CLI_WITHOUT_MPI"], "rank", "links", "--mpi")
    assert (ended.returncode, "needs liblinkrank_mpi" in ended.stderr) == (1, True)
