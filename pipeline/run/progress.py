"""Progress on stderr: a bar on a terminal, and plain lines otherwise."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from pipeline.messages import note
from transforms.job import Shard

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def watching(shards: Sequence[Shard], finished: Callable[[], list[Shard]]) -> Iterator[None]:
    """Show which shards are finished. They are found by polling, which works for any runner."""
    on_terminal = sys.stderr.isatty()
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(1 if on_terminal else _SECONDS_BETWEEN_LINES):
            with suppress(OSError):  # Progress is not worth failing for.
                show(finished())

    with (_bar if on_terminal else _lines)(shards) as show:
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            stop.set()
            watcher.join()


@contextmanager
def _bar(shards: Sequence[Shard]) -> Iterator[Callable[[list[Shard]], None]]:
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=2) as bar:
        task = bar.add_task(_counted([], shards), total=_weight(shards))
        yield lambda done: bar.update(
            task, completed=_weight(done), description=_counted(done, shards)
        )


@contextmanager
def _lines(shards: Sequence[Shard]) -> Iterator[Callable[[list[Shard]], None]]:
    yield lambda done: note(f"{_weight(done) / _weight(shards):.0%}, {_counted(done, shards)}")


def _weight(shards: Sequence[Shard]) -> int:
    return sum(shard.weight for shard in shards)


def _counted(done: Sequence[Shard], shards: Sequence[Shard]) -> str:
    finished, total = (sum(len(shard.inputs) for shard in some) for some in (done, shards))
    return f"{finished:,} of {total:,} inputs"
