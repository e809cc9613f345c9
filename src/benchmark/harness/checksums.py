"""Compares the engines' rows, as one Spark process reads them from the files alone."""
from .cases import fill
from .process import Failure

READER = "CREATE TEMPORARY VIEW ${view} USING ${format} OPTIONS (path '${output}');\n"

# A sum ignores order but not repeats. JSON keeps names, nesting and the places of NULLs.
CHECKSUM = """SELECT '${view}', count(*), sum(cast(xxhash64(to_json(struct(*))) AS decimal(38, 0)))
FROM ${view};
"""


def compare(cases, outputs, spark, folder):
    by_name = {case.name: case for case in cases}
    views = {key: f"rows{number}" for number, key in enumerate(outputs)}
    sql = ""
    for (name, engine), view in views.items():
        case = by_name[name]
        sql += fill(
            case.scripts.get("reader", READER) + CHECKSUM,
            view=view,
            format="parquet" if engine == "duckdb" else case.format,
            output=outputs[name, engine],
        )
    lines = spark.launch(sql, folder).stdout.splitlines()
    printed = {view: cells for view, *cells in (line.split("\t") for line in lines)}
    faults = []
    for (name, engine), view in views.items():
        found, expected = printed[view], printed[views[name, "spark"]]
        if found[0] == "0":
            faults.append(f"{name}: {engine} wrote no rows.")
        elif found != expected:
            faults.append(f"{name}: {engine}'s {found[0]} rows differ from Spark's {expected[0]}.")
    if faults:
        raise Failure("\n".join(faults))
    print(f"The rows agree in all {len(cases)} cases.")
