"""lawlogic installed away from the checkout. Set LAWLOGIC_TEST_INSTALL=1: these fetch packages."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from apache_beam.runners.portability.stager import Stager

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(
    not os.environ.get("LAWLOGIC_TEST_INSTALL"),
    reason="needs LAWLOGIC_TEST_INSTALL=1, and a package index",
)


def sdist(folder):
    """Built by the code that Beam runs for --setup_file, from a copy of the tracked files."""
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / "source" / name)
    (folder / "dist").mkdir()
    return Stager._build_setup_package(str(folder / "source/setup.py"), str(folder / "dist"))


def wheel(folder):
    subprocess.run(
        [
            sys.executable,
            "-m",
            "uv",
            "build",
            "--quiet",
            "--wheel",
            "--out-dir",
            folder / "wheel",
            sdist(folder),
        ],
        check=True,
    )
    return next((folder / "wheel").glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [sdist, wheel, git_url])
def test_a_clean_install_parses_beside_the_users_own_modules(package, tmp_path, write_laws):
    venv, home = tmp_path / "venv", tmp_path / "home"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, venv], check=True)
    subprocess.run(
        [*uv, "pip", "install", "--python", venv / "bin/python", package(tmp_path)], check=True
    )
    write_laws(home / "laws", 6)
    (home / "transforms").mkdir()
    for name in ("pipeline.py", "schemas.py", "random.py", "transforms/__init__.py"):
        (home / name).write_text("raise SystemExit('a module of the user was imported')")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }

    def lawlogic(*arguments):
        return subprocess.run(
            [venv / "bin/lawlogic", *arguments],
            cwd=home,
            env=environment,
            capture_output=True,
            text=True,
        )

    done = lawlogic("parse", "laws", "--output", "out", "--workers", "2", "--shards", "4")
    assert done.returncode == 0, done.stderr
    assert json.loads((home / "out/summary.json").read_bytes())["rows"]["parts"] == 18

    without_extra = lawlogic("parse", "laws", "--output", "out", "--runner", "DaskRunner")
    assert (without_extra.returncode, "needs lawlogic[dask]" in without_extra.stderr) == (2, True)
