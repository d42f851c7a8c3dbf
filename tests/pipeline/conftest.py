"""Invented laws, and ways to run `lawlogic parse` on them and to read what it wrote."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import chdir, suppress
from functools import cache
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from pipeline.cli import main

# Tests that run as a background job would otherwise pass on that Ctrl-C is ignored.
LAWLOGIC = "import signal, sys; from pipeline.cli import main; signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"

KEYS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "us-east-1",
}
NO_LOOKUPS = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
}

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


@pytest.fixture
def laws(tmp_path, write_laws):
    return write_laws(tmp_path / "laws", 8)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out[1]"


@pytest.fixture(scope="session")
def first_run(tmp_path_factory, write_laws, parse):
    folder = tmp_path_factory.mktemp("first")
    write_laws(folder / "laws", 8)
    with chdir(folder):
        parse("out[1]", "laws", "--shards", 2)
    return folder


@pytest.fixture
def parsed(first_run, tmp_path, monkeypatch):
    """Eight laws and their output in two shards, copied into the current folder."""
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path("laws"), Path("out[1]")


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
    laws = write_laws(folder / "laws", 20, articles=60)
    parse(folder / "clean", laws)
    return laws, all_rows(folder / "clean")


def processes():
    """Starts a module in a process group of its own, which is ended with the fixture."""
    started = []

    def run(module, *arguments, **options):
        launch = {"lawlogic": ["-c", LAWLOGIC], "-c": ["-c"]}.get(module, ["-m", module])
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


start = pytest.fixture(processes, name="start")
start_for_module = pytest.fixture(processes, name="start_for_module", scope="module")


@pytest.fixture(scope="module")
def dummy_credentials():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in (KEYS | NO_LOOKUPS).items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def s3(dummy_credentials, monkeypatch):
    """A client of moto's server on loopback, which has an empty bucket `laws`."""
    import boto3
    import botocore.session
    from moto.server import ThreadedMotoServer

    # Beam makes a client for every request, and each would read S3's description again.
    monkeypatch.setattr(botocore.session, "create_loader", cache(botocore.session.create_loader))
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    store = boto3.resource("s3", endpoint_url=f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    bucket = store.create_bucket(Bucket="laws")
    yield store.meta.client
    bucket.objects.delete()
    server.stop()


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 240
        while not (result := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.01)
        return result

    return wait
