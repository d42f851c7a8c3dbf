"""Object stores in this process: moto's S3 on loopback, and a stand-in for Google's."""

import io
import json
import random
import zipfile

import pytest
from apache_beam.io.aws.clients.s3 import boto3_client, messages
from apache_beam.io.filesystem import FileMetadata, FileSystem
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import GoogleCloudOptions

from lawlogic.errors import UsageError
from pipeline.cli import main
from tests.pipeline.files import put, read, zipped
from transforms.io import storage

NAMES = ["a.xml", "b.txt", "s/c.xml", "s/t/d.xml", "s[1]/e.xml", "s1/f.xml", "x.xml/g.txt"]


def keys(s3, prefix):
    return [each["Key"] for each in s3.list_objects_v2(Bucket="laws", Prefix=prefix)["Contents"]]


def parse_on(s3, source, output, *flags):
    endpoint = ["--s3_endpoint_url", s3.meta.endpoint_url]
    return main(["parse", str(source), "--output", str(output), "--workers=1", *endpoint, *flags])


@pytest.mark.parametrize("name", ["a.xml", "a.txt", "a.zip"])
def test_an_error_of_the_store_is_tried_again(s3, out, law_xml, monkeypatch, all_rows, name):
    def expired(*_):
        raise messages.S3ClientError("ExpiredToken", 400)

    data = zipped({"a.xml": law_xml()}) if name.endswith("zip") else law_xml()
    s3.put_object(Bucket="laws", Key=f"in/{name}", Body=data)
    with monkeypatch.context() as patch:
        patch.setattr(boto3_client.Client, "get_range", expired)
        assert parse_on(s3, "s3://laws/in", out) == 3
    [failure] = all_rows(out)["failures"]
    assert (failure["reason"], "ExpiredToken" in failure["message"]) == ("unreadable", True)
    assert parse_on(s3, "s3://laws/in", out) == 0
    assert len(all_rows(out)["documents"]) == 1


@pytest.fixture
def fake(monkeypatch):
    store = GoogleLike()
    monkeypatch.setattr(FileSystems, "get_filesystem", lambda _: store)
    storage.use_options([])
    return store


class GoogleLike:
    """Beam's own matching, with the ways of its GCSFileSystem and of the client's BlobReader."""

    match, match_files = FileSystem.match, FileSystem.match_files
    translate_pattern = staticmethod(FileSystem.translate_pattern)

    def __init__(self):
        self.files, self.times, self.fetched = {}, {}, 0

    def scheme(self):
        return "gs"

    def has_dirs(self):
        return False

    def exists(self, path):
        return path in self.files

    def metadata(self, path):
        return FileMetadata(path, len(self.files[path]), self.times.get(path, 0))

    def _list(self, prefix):
        return [self.metadata(path) for path in self.files if path.startswith(prefix)]

    def delete(self, patterns):
        for result in self.match(patterns):
            for file in result.metadata_list:
                del self.files[file.path]

    def rename(self, paths, targets):
        for path, target in zip(paths, targets, strict=True):
            self.upload(target, self.files.pop(path))

    def upload(self, path, data):
        self.files[path], self.times[path] = data, self.times.get(path, 0) + 1

    def create(self, path, **_):
        class Writer(io.BytesIO):
            def __exit__(file, *_):
                self.upload(path, file.getvalue())

        return Writer()

    def open(self, path, **_):
        options = FileSystems._pipeline_options.view_as(GoogleCloudOptions)
        chunk = options.gcs_read_buffer_size_bytes or 2**24

        class Reader(io.BytesIO):
            held = range(0)

            def read(file, size=-1):
                start, data = file.tell(), super().read(size)
                if data and not (start in file.held and file.tell() - 1 in file.held):
                    file.held = range(start, start + max(chunk, len(data)))
                    self.fetched += min(len(file.held), len(self.files[path]) - start)
                return data

        return Reader(self.files[path])


@pytest.mark.parametrize(
    "pattern",
    ["*", "**", "**/*.xml", "*.xml", "*/", "*/*.xml", "s*/**/d.*", "s[1]", "[ab].*", "s?", "s/**"],
)
def test_a_glob_matches_as_on_a_disk(fake, tmp_path, pattern):
    put(tmp_path, {name: name.encode() for name in NAMES})
    fake.files = {f"fake://laws/in/{name}": name.encode() for name in NAMES}
    assert read(f"fake://laws/in/{pattern}") == read(f"{tmp_path}/{pattern}")
    with pytest.raises(UsageError, match="matches no file"):
        read(f"fake://laws/in/{pattern}/*.json")


def test_a_member_of_a_zip_costs_a_small_read(fake, out, parse, law_xml):
    members = {}
    for number in range(8):
        members[f"{7 - number}.xml"] = law_xml()
        members[f"{number}.jpg"] = random.Random(number).randbytes(2**21)
    fake.files["fake://laws/all.zip"] = zipped(members, zipfile.ZIP_STORED)
    assert parse(out, "fake://laws/all.zip")["rows"]["documents"] == 8
    assert fake.fetched < 3 * 2**20


def test_a_rerun_on_a_store_deletes_its_own_files_and_mends_a_damaged_one(fake, laws, parse):
    def parts():
        return [path for path in fake.files if "/parts/" in path]

    other = "fake://laws/out1/parts/shard-00000-of-00002.parquet"
    fake.files[other] = b"of another run"
    parse("fake://laws/out[1]", laws, "--shards", 2)
    parse("fake://laws/out[1]", laws, "--shards", 1)
    ours = "fake://laws/out[1]/parts/shard-00000-of-00001.parquet"
    assert parts() == [other, ours]
    good = fake.files[ours]
    fake.upload(ours, bytes(len(good)))
    parse("fake://laws/out[1]", laws, "--shards", 1)
    assert fake.files[ours] == good


def test_s3_keeps_no_stale_shard_and_takes_a_shard_of_empty_inputs(s3, tmp_path):
    stale = "out[1]/parts/shard-00000-of-00002.parquet"
    s3.put_object(Bucket="laws", Key="out[1]/_lawlogic/claim.json", Body=b"")
    s3.put_object(Bucket="laws", Key=stale, Body=b"old")
    put(tmp_path, {"a.zip": zipped({"b.zip": zipped({"empty.txt": b""})})})
    assert parse_on(s3, tmp_path, "s3://laws/out[1]") == 3
    assert keys(s3, "out[1]/parts") == ["out[1]/parts/shard-00000-of-00001.parquet"]
    summary = json.load(s3.get_object(Bucket="laws", Key="out[1]/summary.json")["Body"])
    assert summary["failures"]["by_reason"] == {"empty": 1}
