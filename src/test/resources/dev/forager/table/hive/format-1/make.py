#!/usr/bin/env python3
"""Makes warehouse.tar.gz again. The argument is bin/forager of a build of commit be7a7ba.

The warehouse holds an incremental load with a reject, and a run whose second load was killed
while it moved its files in.
"""
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
WAREHOUSE = Path("/tmp/format-1/warehouse")
FORAGER = [sys.argv[1], "--warehouse", WAREHOUSE]


def run(*arguments):
    subprocess.run([*FORAGER, *arguments], check=True)


def anonymous(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


WAREHOUSE.parent.mkdir()
run("-e", """CREATE TABLE raw (n int); CREATE TABLE appended (n int) STORED AS ORC;
    CREATE TABLE days (n int) PARTITIONED BY (k int);
    INSERT INTO days PARTITION (k) VALUES (-1, 10), (-1, 59), (-1, 99)""")
for name, lines in (("a.log", [*range(10, 40), "bad"]), ("b.log", range(40, 60))):
    (WAREHOUSE / "raw" / name).write_text("".join(f"{line}\n" for line in lines))
    run("-f", HERE / "follow.hql")

night = subprocess.Popen([*FORAGER, "-f", HERE / "night.hql", "--runId", "night"])
while night.poll() is None and not (WAREHOUSE / "days/k=12").exists():
    pass
night.kill()
night.wait()
halfway = len(os.listdir(WAREHOUSE / "days/k=59")) == 1 and (WAREHOUSE / "days/k=12").exists()
if halfway:
    # This format keeps the files' times exactly, which the journal's entries depend on.
    with tarfile.open(HERE / "warehouse.tar.gz", "w:gz", format=tarfile.PAX_FORMAT) as archive:
        archive.add(WAREHOUSE, "warehouse", filter=anonymous)
shutil.rmtree(WAREHOUSE.parent)
sys.exit(0 if halfway else "The kill missed the commit. Run this again.")
