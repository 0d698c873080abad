"""Each binding against the header, so that none can drift."""

import ctypes
import re
import tomllib

import pytest
from generate import ROOT, generated_files, read_header
from support import build, run

import linkrank
from linkrank import _abi

BINDINGS = ROOT / "bindings"
PARSED = read_header()
CONSTANTS = [name for values in [PARSED.macros, *PARSED.enums.values()] for name in values]


def facts(size, offset, constant):
    """Every size, offset and constant, each as the given function expresses it."""
    listed = {name: constant(name) for name in CONSTANTS}
    for struct, fields in PARSED.structs.items():
        listed[struct] = size(struct)
        listed |= {f"{struct}.{field.name}": offset(struct, field.name) for field in fields}
    return listed


def printed(program):
    return {name: int(value) for name, value in map(str.split, run(program).splitlines())}


@pytest.fixture(scope="module")
def in_c(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    listed = facts("sizeof({})".format, "offsetof({}, {})".format, str)
    body = "".join(f'printf("{name} %lu\\n", (size_t){code});' for name, code in listed.items())
    (folder / "facts.c").write_text(
        f"#include <linkrank.h>\n#include <stdio.h>\nint main(void) {{ {body} }}"
    )
    return printed(build("gcc", folder / "facts.c", folder))


def test_python_has_the_layouts_and_constants_of_c(in_c):
    assert in_c == facts(
        lambda struct: ctypes.sizeof(getattr(_abi, struct)),
        lambda struct, field: getattr(getattr(_abi, struct), field).offset,
        lambda name: getattr(_abi, name),
    )


def test_rust_has_the_layouts_and_constants_of_c(in_c, tmp_path):
    def offset(struct, field):
        return f"std::mem::offset_of!({struct}, {'type_' if field == 'type' else field})"

    listed = facts("size_of::<{}>()".format, offset, str)
    body = "".join(f'println!("{name} {{}}", {code});' for name, code in listed.items())
    declarations = (BINDINGS / "rust/linkrank-sys/src/abi.rs").read_text()
    (tmp_path / "facts.rs").write_text(f"{declarations} struct Opaque; fn main() {{ {body} }}")
    run("rustc", "--edition=2021", "-Awarnings", "-Clinker=gcc", "facts.rs", cwd=tmp_path)
    assert printed(tmp_path / "facts") == in_c


def test_the_declarations_were_generated_from_this_header():
    for path, content in generated_files().items():
        assert path.read_text() == content, "run: python3 bindings/generate.py"


@pytest.mark.parametrize("files", ["go/*.go", "rust/linkrank/src/*.rs", "python/linkrank/*.py"])
def test_a_binding_uses_every_function(files):
    paths = [path for path in BINDINGS.glob(files) if not path.stem.endswith(("_abi", "_test"))]
    used = {name for path in paths for name in re.findall(r"\blinkrank_\w+", path.read_text())}
    assert set(PARSED.functions) - used == set()


def test_versions_agree():
    version = ".".join(map(str, linkrank.version()))
    python = tomllib.loads((BINDINGS / "python/pyproject.toml").read_text())
    rust = tomllib.loads((BINDINGS / "rust/Cargo.toml").read_text())
    assert python["project"]["version"] == rust["workspace"]["package"]["version"] == version
    assert run("pkg-config", "--modversion", "linkrank").strip() == version
