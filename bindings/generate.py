"""Writes the Python and Rust declarations of linkrank.h. Go needs none: cgo reads the header.

Run it after changing the header. A test fails until then.
"""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Written by bindings/generate.py from linkrank.h, which documents it. Do not edit."

# C's name: Python's and Rust's
SCALARS = {
    "char": ("c_char", "c_char"),
    "double": ("c_double", "f64"),
    "int32_t": ("c_int32", "i32"),
    "int64_t": ("c_int64", "i64"),
    "size_t": ("c_size_t", "usize"),
    "uint8_t": ("c_uint8", "u8"),
    "uint32_t": ("c_uint32", "u32"),
    "uint64_t": ("c_uint64", "u64"),
    "void": ("None", "c_void"),
}


@dataclass
class Variable:
    """A field, a parameter or a function's result."""

    name: str
    base: str
    pointers: list[bool]  # innermost first: whether each points to const
    extents: list[str]


Signature = tuple[Variable, list[Variable]]  # the result and the parameters


@dataclass
class Header:
    macros: dict[str, str]
    enums: dict[str, dict[str, str]]
    handles: list[str]
    callbacks: dict[str, Signature]
    structs: dict[str, list[Variable]]
    functions: dict[str, Signature]


def variables(declaration: str) -> list[Variable]:
    """Reads a declaration such as `const T* name`, `T name[2][3]` or `T a, b`."""
    match = re.fullmatch(r"(const )?(\w+)((?:\*(?: const)?)*) (.+)", declaration.strip())
    if match is None:
        raise ValueError(f"cannot read the declaration {declaration!r}")
    const, base, stars, names = match.groups()
    constant = [bool(const), *("const" in part for part in stars.split("*")[1:])]
    return [
        Variable(name.split("[")[0], base, constant[:-1], re.findall(r"\[(\w+)\]", name))
        for name in names.split(", ")
    ]


def parameter(declaration: str) -> Variable:
    return variables(re.sub(r" (\w+)\[\w+\]$", r"* \1", declaration))[0]


def signatures(pattern: str, code: str) -> dict[str, Signature]:
    """The pattern's groups are a result, a name and a list of parameters."""
    return {
        name: (
            parameter(f"{result} {name}"),
            [parameter(each) for each in listed.split(",") if each != "void"],
        )
        for result, name, listed in re.findall(pattern, code)
    }


def read_header(path: Path = ROOT / "capi/linkrank.h") -> Header:
    text = path.read_text().replace("\\\n", "")
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    macros = re.findall(r"^#define (LINKRANK_(?!API)\w+) +(.*\S)", text, flags=re.MULTILINE)
    code = " ".join(re.sub(r"^#.*", "", text, flags=re.MULTILINE).split())
    return Header(
        macros=dict(macros),
        enums={
            name: dict(re.findall(r"(\w+) = (\d+)", body))
            for name, body in re.findall(r"typedef int32_t (\w+); enum \{(.*?)\}", code)
        },
        handles=re.findall(r"typedef struct (\w+) \1;", code),
        callbacks=signatures(r"typedef (\w+) \(\*(\w+)\)\((.*?)\);", code),
        structs={
            name: [field for line in body.split(";")[:-1] for field in variables(line)]
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code)
        },
        functions=signatures(r"LINKRANK_API ([^(]+) (\w+)\((.*?)\);", code),
    )


def expression(macro: str) -> str:
    plain = re.sub(r"UINT64_C\((\d+)\)", r"\1", macro)
    return plain[1:-1] if plain.startswith("(") and plain.endswith(")") else plain


def python(header: Header) -> str:
    def type_of(variable: Variable) -> str:
        name, depth = variable.base, len(variable.pointers)
        if depth > 0 and name in ("void", "char", *header.handles):
            name, depth = "c_char_p" if name == "char" else "c_void_p", depth - 1
        elif name in SCALARS or name in header.enums:
            name = SCALARS.get(name, SCALARS["int32_t"])[0]
        return " * ".join(["POINTER(" * depth + name + ")" * depth, *variable.extents[::-1]])

    imports = [name for name, _ in SCALARS.values() if name != "None"] + ["c_char_p", "c_void_p"]
    lines = [f'"""{NOTICE}"""', "", "# ruff: noqa: E501, I001, N801", "# fmt: off"]
    lines += [f"from ctypes import CFUNCTYPE, POINTER, Structure, {', '.join(sorted(imports))}"]
    lines += ["from typing import Any", ""]
    lines += [f"{name} = {expression(value)}" for name, value in header.macros.items()]
    for values in header.enums.values():
        lines += ["", *(f"{name} = {value}" for name, value in values.items())]
    for name, fields in header.structs.items():
        # A callback may name an earlier struct, so it comes just before the one that holds it.
        for callback in (field.base for field in fields if field.base in header.callbacks):
            result, parameters = header.callbacks[callback]
            types = ", ".join(map(type_of, [result, *parameters]))
            lines += ["", "", f"{callback} = CFUNCTYPE({types})"]
        lines += ["", "", f"class {name}(Structure):", "    _fields_ = ("]
        lines += [*(f'        ("{field.name}", {type_of(field)}),' for field in fields), "    )"]
    lines += ["", "", "# The result's type, then the parameters'."]
    lines += ["FUNCTIONS: dict[str, tuple[Any, ...]] = {"]
    for name, (result, parameters) in header.functions.items():
        types = ", ".join(map(type_of, [result, *parameters]))
        lines += [f'    "{name}": ({types}{"" if parameters else ","}),']
    return "\n".join([*lines, "}", ""])


def rust(header: Header) -> str:
    def type_of(variable: Variable) -> str:
        name = SCALARS[variable.base][1] if variable.base in SCALARS else variable.base
        for constant in variable.pointers:
            name = f"*{'const' if constant else 'mut'} {name}"
        for extent in reversed(variable.extents):
            name = f"[{name}; {extent}]"
        return name

    def declared(variable: Variable) -> str:
        return f"{'type_' if variable.name == 'type' else variable.name}: {type_of(variable)}"

    def returns(result: Variable) -> str:
        return "" if type_of(result) == "c_void" else f" -> {type_of(result)}"

    lines = [f"// {NOTICE}", "", "use core::ffi::{c_char, c_void};", ""]
    for name, value in header.macros.items():
        kind = "u32" if "VERSION" in name else "u64" if "UINT64_C" in value else "usize"
        lines += [f"pub const {name}: {kind} = {expression(value)};"]
    for kind, values in header.enums.items():
        lines += ["", f"pub type {kind} = i32;"]
        lines += [f"pub const {name}: {kind} = {value};" for name, value in values.items()]
    for name in header.handles:
        lines += ["", "#[repr(C)]", f"pub struct {name}(crate::Opaque);"]
    for name, (result, parameters) in header.callbacks.items():
        pointer = f'unsafe extern "C" fn({", ".join(map(declared, parameters))})'
        lines += ["", f"pub type {name} = Option<{pointer}{returns(result)}>;"]
    for name, fields in header.structs.items():
        lines += ["", "#[repr(C)]", "#[derive(Clone, Copy, Debug)]", f"pub struct {name} {{"]
        lines += [*(f"    pub {declared(field)}," for field in fields), "}"]
    lines += ["", 'extern "C" {']
    for name, (result, parameters) in header.functions.items():
        lines += [f"    pub fn {name}({', '.join(map(declared, parameters))}){returns(result)};"]
    return "\n".join([*lines, "}", ""])


def generated_files() -> dict[Path, str]:
    header = read_header()
    return {
        ROOT / "bindings/python/linkrank/_abi.py": python(header),
        ROOT / "bindings/rust/linkrank-sys/src/abi.rs": rust(header),
    }


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.write_text(content)
