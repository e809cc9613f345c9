"""The table of results. A ratio of times over 1 means that Forager is faster."""
from statistics import geometric_mean, median

HEADER = "Case|Input MB|Forager s|Spark s|Ratio|DuckDB s|Ratio|Output / Spark's|Peak MB".split("|")


def table(cases, runs):
    seconds = {key: median(run.seconds for run in each) for key, each in runs.items()}
    rows, ratios = [HEADER, ["---"] + ["---:"] * (len(HEADER) - 1)], {"spark": [], "duckdb": []}
    for case in cases:
        own, own_seconds = runs[case.name, "forager"], seconds[case.name, "forager"]
        row = [case.name, f"{_size(case.input) / 1e6:.1f}", f"{own_seconds:.1f}"]
        for peer, its_ratios in ratios.items():
            if peer_seconds := seconds.get((case.name, peer)):
                its_ratios.append(peer_seconds / own_seconds)
                row += [f"{peer_seconds:.1f}", f"{its_ratios[-1]:.2f}"]
            else:
                row += ["", ""]
        spark = runs.get((case.name, "spark"))
        row.append(f"{_size(own[-1].output) / _size(spark[-1].output):.2f}" if spark else "")
        rows.append(row + [f"{max(run.peak_bytes for run in own) / 1e6:.0f}"])
    spark, duckdb = (f"{geometric_mean(each):.2f}" if each else "" for each in ratios.values())
    if spark:
        rows.append(["geometric mean", "", "", "", spark, "", duckdb, "", ""])
    return "".join("| " + " | ".join(row) + " |\n" for row in rows)


def _size(folder):
    """Leaves out what Hive does not read: journals, checksums and markers."""
    return sum(
        _size(entry) if entry.is_dir() else entry.stat().st_size
        for entry in folder.iterdir()
        if entry.name[0] not in "._"
    )
