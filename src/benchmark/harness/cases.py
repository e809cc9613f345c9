"""Reads the files of cases/, whose directives README.md describes."""
import re
from pathlib import Path
from typing import NamedTuple

HOME = Path(__file__).resolve().parent.parent
DIRECTIVE = re.compile(r"-- (include|input|for|format|api): (.+)")


class Case(NamedTuple):
    name: str
    input: Path
    scripts: dict[str, str]
    format: str
    api: str | None


def names():
    return sorted(file.stem for file in (HOME / "cases").glob("*.sql"))


def read(name, data):
    """Where a file and one that it includes both set a value, the later line wins."""
    values, scripts, readers = {"format": "orc"}, {}, []
    for line in _lines(HOME / "cases" / f"{name}.sql"):
        if directive := DIRECTIVE.fullmatch(line):
            values[directive[1]] = directive[2]
            readers = values.get("for", "").split()
        elif not line.startswith("--"):
            for reader in readers:
                scripts[reader] = scripts.get(reader, "") + line + "\n"
    folder = data / values["input"]
    scripts = {reader: fill(sql, input=folder, data=data) for reader, sql in scripts.items()}
    # Sources declare their table for DuckDB too, but only some cases go on to use it.
    if "${output}" not in scripts.get("duckdb", ""):
        scripts.pop("duckdb", None)
    return Case(name, folder, scripts, values["format"], values.get("api"))


def fill(sql, **values):
    for key, value in values.items():
        sql = sql.replace("${" + key + "}", str(value))
    return sql


def _lines(file):
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("-- include: "):
            yield from _lines(HOME / line.split()[-1])
        else:
            yield line
