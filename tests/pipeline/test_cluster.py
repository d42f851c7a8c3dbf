"""The same job on a real Dask cluster, on Beam's portable runner and against S3, all on loopback."""

import io
import json
import shutil
import socket
import subprocess
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from lawlogic.statutes.model.folder import SHIPPED
from pipeline.cli import main

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
JOB_SERVER = """
import signal, sys
from apache_beam.runners.portability.local_job_service import LocalJobServicer
class OnLoopback(LocalJobServicer):
    def get_service_address(self):
        return "127.0.0.1"
servicer = OnLoopback(sys.argv[1])
print(servicer.start_grpc_server(0), flush=True)
signal.pause()
"""
# As the fixture `s3` does for this process
ONE_LOADER = (
    "import functools, botocore.session as s; s.create_loader = functools.cache(s.create_loader)"
)
JUDGMENT = Path(__file__).parents[2] / "examples" / "judgment.txt"
ORDER = "東規則\n第一条　凧揚げ法第一条の届出は、書面でする。"

pytestmark = pytest.mark.usefixtures("dummy_credentials")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def cluster(start_for_module, wait_for, tmp_path_factory, dummy_credentials):
    """The options that name a scheduler, and a function that gives it one more worker."""
    from distributed import Client

    start, port = start_for_module, free_port()
    address = f"tcp://127.0.0.1:{port}"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    start("dask", "scheduler", "--port", port, *loopback, **QUIET)
    wait_for(lambda: is_listening(port))

    def add_worker():
        own = ["--nthreads", 2, "--no-nanny", "--local-directory", tmp_path_factory.mktemp("dask")]
        with Client(address, timeout=120) as client:
            count = len(client.nthreads())
            worker = start(
                "dask", "worker", address, "--preload", ONE_LOADER, *own, *loopback, **QUIET
            )
            client.wait_for_workers(count + 1, timeout=240)
        return worker

    add_worker()
    return ["--runner", "DaskRunner", "--dask_client_address", address], add_worker


def test_dask_survives_a_killed_worker_and_gives_the_local_rows(
    collection, cluster, start, wait_for, all_rows, tmp_path
):
    flags, add_worker = cluster
    worker = add_worker()
    out = tmp_path / "out"
    process = start("lawlogic", "parse", collection[0], "--output", out, "--shards", 32, *flags)
    wait_for(lambda: any(out.glob("_lawlogic/manifests/*")) or process.poll() is not None)
    worker.kill()
    done_at_kill = len(list(out.glob("_lawlogic/manifests/*")))
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert done_at_kill < len(list(out.glob("_lawlogic/manifests/*")))
    assert all_rows(out) == collection[1]


def test_s3_as_input_and_output_on_dask_and_locally(
    s3, cluster, write_laws, parse, all_rows, tmp_path, monkeypatch, capfd
):
    laws = write_laws(tmp_path / "laws", 2)
    for form in ("zip", "gztar"):
        shutil.make_archive(laws / "more", form, write_laws(tmp_path / form, 2))
    for path in laws.iterdir():
        s3.upload_file(str(path), "laws", f"in/{path.name}")
    s3.put_object(Bucket="laws", Key="out/notes.txt", Body=b"mine")

    def fetch(key):
        return s3.get_object(Bucket="laws", Key=f"out/{key}")["Body"].read()

    def run(*flags):
        endpoint = ["--s3_endpoint_url", s3.meta.endpoint_url]
        command = ["parse", "s3://laws/in", "--output", "s3://laws/out", "--shards", "2"]
        assert main([*command, *endpoint, *map(str, flags)]) == 0
        summary = json.loads(fetch("summary.json"))
        keys = [
            entry["Key"].removeprefix("out/")
            for entry in s3.list_objects_v2(Bucket="laws", Prefix="out/")["Contents"]
        ]
        assert not [key for key in keys if "scratch" in key or "draft" in key]
        parts = [
            row
            for key in keys
            if key.startswith("parts/")
            for row in pq.read_table(io.BytesIO(fetch(key))).to_pylist()
        ]
        parse(tmp_path / "local", laws)
        assert (
            sorted(parts, key=lambda row: row["document_id"])
            == all_rows(tmp_path / "local")["parts"]
        )
        return summary

    # The workers learn the endpoint from the options alone, and get the model through the bucket.
    assert run(*cluster[0], "--model", SHIPPED)["rows"]["documents"] == 6
    s3.delete_object(Bucket="laws", Key="in/law0.xml")
    (laws / "law0.xml").unlink()
    summary = run()
    assert (summary["changes"]["removed"], summary["shards_kept"]) == (["law0.xml"], 1)
    assert fetch("notes.txt") == b"mine"
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3.meta.endpoint_url)
    assert main(["show", "s3://laws/out", "凧揚げ法"]) == 0
    assert "凧を揚げる者は" in capfd.readouterr().out


def files(output):
    return {path.relative_to(output): path.read_bytes() for path in output.rglob("*.parquet")}


@pytest.fixture
def portable(start, tmp_path):
    """The options that name Beam's own job server, in a process of its own."""
    server = start("-c", JOB_SERVER, tmp_path / "staging", stderr=subprocess.DEVNULL)
    endpoint = ["--job_endpoint", f"127.0.0.1:{int(server.stdout.readline())}"]
    return ["--runner=PortableRunner", *endpoint, "--environment_type=beam:env:embedded_python:v1"]


@pytest.mark.parametrize("runner", ["dask", "portable"])
def test_both_stages_give_the_local_bytes(runner, request, write_laws, parse, tmp_path):
    flags = (
        request.getfixturevalue("cluster")[0]
        if runner == "dask"
        else request.getfixturevalue(runner)
    )
    laws, out = write_laws(tmp_path / "laws", 1), tmp_path / "out"
    (laws / "a.txt").write_text(ORDER, encoding="utf-8")
    assert main(["parse", str(laws), "--output", str(out), "--shards", "2", *flags]) == 0
    assert pq.read_table(out / "cross_references")["target_document_id"].to_pylist() == ["law0.xml"]
    parse(tmp_path / "local", laws, "--shards", 2)
    assert files(out) == files(tmp_path / "local")


def test_summarise_on_dask_gives_the_local_bytes(cluster, tmp_path):
    for name, flags in (("dask", cluster[0]), ("local", ["--workers", "1"])):
        command = ["summarise", str(JUDGMENT), "--sentences", "1", "--output", str(tmp_path / name)]
        assert main([*command, *flags]) == 0
    [summary] = pq.read_table(tmp_path / "dask/judgments")["summary"].to_pylist()
    assert "I would allow the appeal" in summary
    assert files(tmp_path / "dask") == files(tmp_path / "local")
