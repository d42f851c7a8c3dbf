"""Invented laws, and ways to run `lawlogic parse` on them and to read what it wrote."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from pipeline.cli import main

# Tests that run as a background job would otherwise pass on that Ctrl-C is ignored.
LAWLOGIC = "import signal, sys; from pipeline.cli import main; signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"

ARTICLE = """<Article Num="{number}"><ArticleTitle>第{number}条</ArticleTitle><Paragraph Num="1"><ParagraphNum/>
<ParagraphSentence><Sentence>凧を揚げる者は、風速が毎秒{speed}メートルを超えるときは、町長に届け出なければならない。</Sentence></ParagraphSentence>
</Paragraph></Article>"""


@pytest.fixture(scope="session")
def law_xml():
    def make(speed=5, articles=1):
        body = "".join(ARTICLE.format(number=n + 1, speed=speed + n) for n in range(articles))
        return f'<Law LawType="Act"><LawNum>令和九年法律第一号</LawNum><LawBody><LawTitle>凧揚げ法</LawTitle><MainProvision>{body}</MainProvision></LawBody></Law>'.encode()

    return make


@pytest.fixture(scope="session")
def write_laws(law_xml):
    def write(folder, count, articles=1):
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            (folder / f"law{number}.xml").write_bytes(law_xml(number + 1, articles))
        return folder

    return write


@pytest.fixture(scope="session")
def parse():
    """Runs in this process, and gives the summary."""

    def run(output, *arguments, status=0):
        assert (
            main(["parse", "--output", str(output), "--workers", "1", *map(str, arguments)])
            == status
        )
        summary = Path(output, "summary.json")
        return json.loads(summary.read_bytes()) if summary.exists() else None

    return run


@pytest.fixture(scope="session")
def all_rows():
    """Every table's rows, in an order that does not depend on the shards."""

    def read(output):
        names = json.loads(Path(output, "summary.json").read_bytes())["rows"]
        tables = {name: pq.read_table(Path(output, name)).to_pylist() for name in names}
        return {
            name: sorted(rows, key=lambda row: row["document_id"]) for name, rows in tables.items()
        }

    return read


@pytest.fixture(scope="session")
def collection(tmp_path_factory, write_laws, parse, all_rows):
    """Enough laws for a run to be caught midway, and the rows of a clean run."""
    folder = tmp_path_factory.mktemp("collection")
    laws = write_laws(folder / "laws", 60, articles=60)
    parse(folder / "clean", laws)
    return laws, all_rows(folder / "clean")


@pytest.fixture
def start():
    """Starts a module in a process group of its own, which is ended with the test."""
    started = []

    def run(module, *arguments, **options):
        launch = ["-c", LAWLOGIC] if module == "lawlogic" else ["-m", module]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        process = subprocess.Popen(
            [sys.executable, *launch, *map(str, arguments)],
            text=True,
            start_new_session=True,
            **options,
        )
        started.append(process)
        return process

    yield run
    for process in started:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 240
        while not (result := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.01)
        return result

    return wait
