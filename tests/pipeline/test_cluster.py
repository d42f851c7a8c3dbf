"""The same job on a real Dask cluster and against an S3 server, all on loopback."""

import io
import json
import os
import shutil
import socket
import subprocess

import boto3
import pyarrow.parquet as pq
import pytest

from lawlogic.statutes.model.folder import SHIPPED

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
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


@pytest.fixture(autouse=True)
def dummy_credentials(monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in (KEYS | NO_LOOKUPS).items():
        monkeypatch.setenv(name, value)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def cluster(start, wait_for, tmp_path):
    """Starts a scheduler and its workers. Gives the options that name it, and the workers."""

    def run(count, threads):
        from distributed import Client

        port = free_port()
        address = f"tcp://127.0.0.1:{port}"
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        start("dask", "scheduler", "--port", port, *loopback, **QUIET)
        wait_for(lambda: is_listening(port))
        workers = [
            start(
                "dask",
                "worker",
                address,
                "--nthreads",
                threads,
                "--no-nanny",
                "--local-directory",
                tmp_path / "dask",
                *loopback,
                **QUIET,
            )
            for _ in range(count)
        ]
        with Client(address, timeout=120) as client:
            client.wait_for_workers(count, timeout=240)
        return ["--runner", "DaskRunner", "--dask_client_address", address], workers

    return run


@pytest.fixture
def s3(start, wait_for):
    port = free_port()
    start("moto.server", "-H", "127.0.0.1", "-p", port, **QUIET)
    wait_for(lambda: is_listening(port))
    client = boto3.client("s3", endpoint_url=f"http://127.0.0.1:{port}")
    client.create_bucket(Bucket="laws")
    return client


def test_dask_survives_a_killed_worker_and_gives_the_local_rows(
    collection, cluster, start, wait_for, all_rows, tmp_path
):
    flags, workers = cluster(2, threads=2)
    out = tmp_path / "out"
    process = start("lawlogic", "parse", collection[0], "--output", out, "--shards", 32, *flags)
    wait_for(lambda: any(out.glob("_lawlogic/manifests/*")) or process.poll() is not None)
    workers[0].kill()
    done_at_kill = len(list(out.glob("_lawlogic/manifests/*")))
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert done_at_kill < len(list(out.glob("_lawlogic/manifests/*")))
    assert all_rows(out) == collection[1]


def test_s3_as_input_and_output_on_dask_and_locally(
    s3, cluster, start, write_laws, parse, all_rows, tmp_path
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
        process = start(
            "lawlogic",
            "parse",
            "s3://laws/in",
            "--output",
            "s3://laws/out",
            "--shards",
            2,
            "--s3_endpoint_url",
            s3.meta.endpoint_url,
            *flags,
        )
        _, errors = process.communicate()
        assert process.returncode == 0, errors
        summary = json.loads(fetch("summary.json"))
        keys = [
            entry["Key"].removeprefix("out/")
            for entry in s3.list_objects_v2(Bucket="laws", Prefix="out/")["Contents"]
        ]
        assert not [key for key in keys if "scratch" in key]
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
    assert run(*cluster(1, threads=1)[0], "--model", SHIPPED)["rows"]["documents"] == 6
    s3.delete_object(Bucket="laws", Key="in/law0.xml")
    (laws / "law0.xml").unlink()
    summary = run()
    assert (summary["changes"]["removed"], summary["shards_kept"]) == (["law0.xml"], 1)
    assert fetch("notes.txt") == b"mine"
    endpoint = os.environ | {"AWS_ENDPOINT_URL": s3.meta.endpoint_url}
    shown, errors = start(
        "lawlogic", "show", "s3://laws/out", "凧揚げ法", env=endpoint
    ).communicate()
    assert "凧を揚げる者は" in shown, errors


def test_a_second_stage_runs_on_dask(cluster, start, write_laws, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.path.dirname(__file__), prepend=os.pathsep)
    laws, out = write_laws(tmp_path / "laws", 1), tmp_path / "out"
    (laws / "a.txt").write_text("東規則\n第一条　凧揚げ法の届出は、書面でする。", encoding="utf-8")
    process = start("toy_stage", "parse", laws, "--output", out, *cluster(1, threads=1)[0])
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert pq.read_table(out / "cited")["cited"].to_pylist() == ["law0.xml"]
