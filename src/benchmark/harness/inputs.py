"""Writes each input once, into a folder that appears only when it is whole."""
import bz2
import gzip
import hashlib
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable, NamedTuple

from . import cases, lines

OPENERS = {"": open, ".gz": partial(gzip.open, compresslevel=4), ".bz2": bz2.open}


class Input(NamedTuple):
    """The size is that of the text at scale 1, before compression."""

    make: Callable
    megabytes: int = 300
    files: int = 4
    extension: str = ""
    charset: str = "utf-8"


INPUTS = {
    "access": Input(lines.access),
    "access-short": Input(lines.access, megabytes=30),
    "access-1000": Input(lines.access, megabytes=0, files=1),
    "application": Input(lines.application),
    "tsv": Input(lines.tsv),
    "tsv-gzip": Input(lines.tsv, files=1, extension=".gz"),
    "tsv-bzip2": Input(lines.tsv, megabytes=100, extension=".bz2"),
    "tsv-small-files": Input(lines.tsv, files=3000),
    "multi-delimiter": Input(lines.multi_delimiter),
    "csv": Input(lines.csv),
    "gbk": Input(lines.chinese, charset="gbk"),
    "json-flat": Input(lines.flat_json),
    "json-nested": Input(lines.nested_json),
    "products": Input(lines.products, megabytes=0, files=1),
}


# Inputs that Forager writes from the tsv one, each by the case named.
CONVERTED = {"orc": "tsv", "parquet": "to-parquet", "zstd": "../sources/zstd-writer"}


def version():
    """Changes with the generators, so that stale data is never used."""
    return hashlib.sha256(Path(__file__).read_bytes() + Path(lines.__file__).read_bytes()).hexdigest()[:8]


def prepare(names, data, scale, forager, work):
    wanted = {"tsv" if name in CONVERTED else name for name in names} | {"products"}
    missing = sorted(name for name in wanted if not (data / name).exists())
    data.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        for name in pool.map(partial(_write, scale=scale, work=work), missing):
            (work / name).rename(data / name)
            print(f"Generated {data / name}", file=sys.stderr)
    for name in sorted(names & CONVERTED.keys()):
        if not (data / name).exists():
            table = forager.run(cases.read(CONVERTED[name], data), work / name).output
            for own in (".forager", "_forager"):
                shutil.rmtree(table / own, ignore_errors=True)
            table.rename(data / name)


def _write(name, scale, work):
    spec = INPUTS[name]
    files = max(min(spec.files, 4), round(spec.files * min(scale, 1)))
    size = spec.megabytes * 1e6 * scale / files
    draw = lines.Draw(name)
    (work / name).mkdir()
    for number in range(files):
        with OPENERS[spec.extension](work / name / f"part-{number:05}.log{spec.extension}", "wb") as file:
            written = 0
            while written <= size:
                draw.advance(100 if spec.files > 100 else 1000)
                written += file.write("".join(spec.make(draw)).encode(spec.charset))
    return name
