from pipeline.run.shards import SHARD_WEIGHT, deal, make_shards, shard_count
from transforms.io.inputs import Input, Place
from transforms.job import Shard


def inputs(*sizes):
    return tuple(
        Input(f"{n}.xml", f"{n}.xml", Place(f"{n}.xml"), size) for n, size in enumerate(sizes)
    )


def test_the_count_grows_with_the_input_in_powers_of_two():
    assert [shard_count(inputs(n * SHARD_WEIGHT), None) for n in (0, 0.9, 3, 60, 65)] == [
        1,
        1,
        4,
        64,
        128,
    ]


def test_many_tiny_documents_are_not_all_held_at_once():
    assert shard_count(inputs(*[100] * 10_000), None) == 16


def test_the_last_count_stays_while_it_is_near():
    assert [shard_count(inputs(n * SHARD_WEIGHT), 64) for n in (10, 30, 65, 127, 129)] == [
        16,
        64,
        64,
        64,
        256,
    ]


def test_one_more_input_changes_one_shard():
    before, after = (
        {shard.key for shard in make_shards(inputs(*[1] * n), 16, "")} for n in (200, 201)
    )
    assert (len(before), len(after - before)) == (16, 1)


def test_workers_get_even_shares():
    shards = [Shard(str(size), "", inputs(size * 1000)) for size in (900, 400, 300, 200)]
    assert [[int(shard.name) for shard in share] for share in deal(shards, 2)] == [
        [900],
        [400, 300, 200],
    ]
    assert len(deal(shards, 9)) == 4
