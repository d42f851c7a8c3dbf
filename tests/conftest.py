import shutil
import tarfile
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of real statutes and judgments beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real statutes and judgments in ../shared")
    return folder


@pytest.fixture(scope="session")
def collection(shared):
    """A folder with each law of the collection as LAW_ID.xml, unpacked once."""
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(shared / "statutes" / "collection.tar.xz", "r|xz") as archive:
            for member in archive:
                if member.isfile():
                    file = Path(folder, Path(member.name).name)
                    file.write_bytes(archive.extractfile(member).read())
        yield Path(folder)


@pytest.fixture
def run_in_fixtures(tmp_path, monkeypatch, capsys):
    """Runs command lines in a copy of a folder of fixtures. Each gives all that it printed."""
    from pipeline.cli import main

    def run(command, status=0):
        found = main(command.split())
        printed = "".join(capsys.readouterr())
        assert found == status, printed
        return printed

    def enter(folder):
        copy = shutil.copytree(ROOT / "tests" / "fixtures", tmp_path / "fixtures")
        monkeypatch.chdir(copy / folder)
        return run

    return enter
