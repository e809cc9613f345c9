"""How each engine is found and started, and where it leaves the table `target`."""
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from .cases import HOME, fill
from .process import Failure, execute


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    output: Path


class Engine:
    name: str
    orc: str

    def launch(self, sql, folder):
        raise NotImplementedError

    def script(self, case):
        return fill(case.scripts[self.name], orc=self.orc)

    def run(self, case, folder):
        finished = self.launch(self.script(case), folder)
        return Run(finished.seconds, finished.peak_bytes, folder / "warehouse/target")

    def run_together(self, cases, folder):
        """Runs the cases in one process, each in its own database, and gives their outputs."""
        sql, outputs = "", {}
        for number, case in enumerate(cases):
            script = self.script(case)
            sql += f"CREATE DATABASE c{number};\nUSE c{number};\n{script}"
            sql += "".join(f"DROP VIEW {v};\n" for v in re.findall(r"TEMPORARY VIEW (\w+)", script))
            outputs[case.name, self.name] = folder / f"warehouse/c{number}.db/target"
        if cases:
            self.launch(sql, folder)
        return outputs

    def run_apart(self, cases, folder):
        return {(case.name, self.name): self.run(case, folder / case.name).output for case in cases}


class Forager(Engine):
    name = "forager"
    orc = "STORED AS ORC"

    def __init__(self):
        self.home = Path(os.environ.get("FORAGER_HOME", HOME.parents[1] / "target/forager")).resolve()
        if not (self.home / "bin/forager").exists():
            raise Failure(f"Cannot find {self.home}/bin/forager. Run `mvn -DskipTests package`.")

    def launch(self, sql, folder):
        script = _start_afresh(folder, sql)
        return execute([self.home / "bin/forager", "--warehouse", "warehouse", "-f", script], folder)

    def run(self, case, folder):
        if not case.api:
            return super().run(case, folder)
        script = _start_afresh(folder, self.script(case))
        jdk = os.environ["JAVA_HOME"] + "/bin/" if "JAVA_HOME" in os.environ else ""
        jar = self.home / "lib/forager.jar"
        source = HOME / "java/dev/forager/benchmark/ApiLoad.java"
        execute([jdk + "javac", "-proc:none", "-cp", jar, "-d", "classes", source], folder)
        command = [jdk + "java", "--add-opens=java.base/java.net=ALL-UNNAMED", "-cp", f"{jar}:classes"]
        command += shlex.split(os.environ.get("JAVA_OPTS", ""))
        mode, *options = case.api.split()
        command += ["dev.forager.benchmark.ApiLoad", mode, script, case.scripts.get("writer", ""), *options]
        finished = execute(command, folder)
        return Run(finished.seconds, finished.peak_bytes, folder / "warehouse/target")

    def run_together(self, cases, folder):
        outputs = super().run_together([case for case in cases if not case.api], folder)
        return outputs | self.run_apart([case for case in cases if case.api], folder)


class Spark(Engine):
    name = "spark"
    orc = "USING orc"
    SETTINGS = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.orc.compression.codec": "snappy",
        "spark.sql.parquet.inferTimestampNTZ.enabled": "false",
        "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version": "2",
    }

    def __init__(self, cache):
        self.home = Path(
            os.environ.get("SPARK_HOME")
            or next(_install("pyspark=3.5", cache / "spark").glob("lib/python*/site-packages/pyspark"))
        ).resolve()
        # Spark 3.5 does not start on the JDK that Forager needs.
        self.java = os.environ.get("CLUSTER_JAVA_HOME") or _install("openjdk=17", cache / "jdk") / "lib/jvm"

    def launch(self, sql, folder):
        script = _start_afresh(folder, sql)
        command = [self.home / "bin/spark-sql", "--master", "local[*]", "--driver-memory", "4g"]
        command += ["--driver-java-options", "-XX:+UseParallelGC"]
        for key, value in (self.SETTINGS | {"spark.sql.warehouse.dir": folder / "warehouse"}).items():
            command += ["--conf", f"{key}={value}"]
        command += ["-S", "-f", script]
        return execute(command, folder, JAVA_HOME=str(self.java), SPARK_HOME=str(self.home), SPARK_LOCAL_IP="127.0.0.1")


class DuckDb(Engine):
    name = "duckdb"

    def __init__(self, cache):
        self.program = os.environ.get("DUCKDB") or _install("duckdb-cli", cache / "duckdb") / "bin/duckdb"

    def script(self, case):
        return "SET preserve_insertion_order = false;\n" + fill(
            case.scripts[self.name], output="'warehouse/target' (FORMAT parquet, PER_THREAD_OUTPUT)"
        )

    def launch(self, sql, folder):
        script = _start_afresh(folder, sql)
        (folder / "warehouse").mkdir()
        return execute([self.program, "-bail", "-f", script], folder)

    def run_together(self, cases, folder):
        return self.run_apart([case for case in cases if self.name in case.scripts], folder)


def _start_afresh(folder, sql):
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    script = folder / "script.sql"
    script.write_text(sql, encoding="utf-8")
    return script


def _install(package, prefix):
    done = prefix / "installed"
    if not done.exists():
        if not shutil.which("micromamba"):
            raise Failure(f"Cannot install {package}. Install micromamba, or set SPARK_HOME, CLUSTER_JAVA_HOME and DUCKDB.")
        execute(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", package], prefix.parent)
        done.touch()
    return prefix
