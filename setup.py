"""The package. It is a setup.py because Beam's --setup_file needs one."""

from pathlib import Path

from setuptools import find_packages, setup

PACKAGES = ["lawlogic", "schemas", "transforms", "pipeline"]
# Beam builds this package for --setup_file with what is installed, and from Python 3.12 on a new
# environment has no setuptools.
SETUP_FILE = ["build", "setuptools>=69"]

setup(
    name="lawlogic",
    version="0.1.0",
    description="Whole collections of law as tables: logical structures, rules and summaries",
    long_description=Path(__file__).with_name("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    python_requires=">=3.11",
    packages=find_packages(include=[*PACKAGES, *(f"{name}.*" for name in PACKAGES)]),
    include_package_data=True,
    install_requires=[
        "apache-beam>=2.78,<3",
        "cachetools>=5.3,<9",
        "charset-normalizer>=3.5,<4",
        "duckdb>=1.2,<3",
        "fasteners>=0.19,<1",
        "filetype>=1.2,<2",
        "fugashi>=1.4,<2",
        "highspy>=1.11,<2",
        "jinja2>=3.1,<4",
        "lxml>=5.3,<7",
        "markdown-it-py>=3,<5",
        "networkx>=3.3,<4",
        "numpy>=2,<3",
        "nupunkt>=0.8,<0.9",
        "pyarrow>=17",
        "python-crfsuite>=0.9.11,<1",
        "rich>=13.9",
        "scikit-learn>=1.6,<1.14",  # 1.14 is to drop the argument C, and 1.9 lacks its successor
        "scipy>=1.13.1,<2",  # 1.13.0 gives other summaries.
        "tabulate>=0.9,<1",
        "unidic-lite==1.0.8",  # The model's features are this dictionary's tokens.
        "xlsxwriter>=3.3.7,<4",
    ],
    extras_require={
        "dask": ["apache-beam[dask]"],
        "gcp": ["apache-beam[gcp]", *SETUP_FILE],
        "s3": ["apache-beam[aws]"],
        "paper": ["HanTa>=1.2,<2"],
        "dev": [
            "apache-beam[dask,aws]",
            *SETUP_FILE,
            "HanTa>=1.2,<2",
            "hypothesis",
            "import-linter",
            "moto[server]>=5",
            "mypy",
            "openpyxl",
            "pandas",
            "playwright",
            "psutil",
            "pytest",
            "ruff",
            "uv",
        ],
    },
    entry_points={"console_scripts": ["lawlogic = pipeline.cli:main"]},
)
