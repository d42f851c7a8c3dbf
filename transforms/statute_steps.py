"""The DoFns of `lawlogic parse` and `ParseLaws`: one for each of `analyse.STEPS`."""

from collections.abc import Callable, Sequence

import apache_beam as beam

from lawlogic.errors import Failure
from lawlogic.statutes import analyse
from lawlogic.statutes.analyse import Grouped, Scored, Tagged, Tokenised
from lawlogic.statutes.law import Law
from lawlogic.statutes.model.folder import Model, load_model
from schemas.statute_rows import law_rows
from transforms.io.inputs import Content
from transforms.job import Work, fetch_model
from transforms.shards import Fetch, Write
from transforms.statutes import read, tally
from transforms.steps import A, B, Step


class Read(Step[Content, Law]):
    def apply(self, content: Content) -> Law:
        return read(content)


class _Analysis(Step[A, B]):
    step: Callable[[Sequence[A], Model], list[B]]

    def setup(self) -> None:
        super().setup()
        self._model: Model = fetch_model(load_model, self.model_folder)

    def apply(self, document: A) -> B:
        return self.step([document], self._model)[0]

    def apply_to_all(self, documents: Sequence[A | Failure]) -> Sequence[B | Failure]:
        sound = [each for each in documents if not isinstance(each, Failure)]
        try:
            results = iter(self.step(sound, self._model))
        except Exception:  # One by one, to find whose fault it is.
            return super().apply_to_all(documents)
        return [each if isinstance(each, Failure) else next(results) for each in documents]


class Tokenise(_Analysis[Law, Tokenised]):
    step = staticmethod(analyse.tokenise)


class TagParts(_Analysis[Tokenised, Tagged]):
    step = staticmethod(analyse.tag_parts)


class ScorePairs(_Analysis[Tagged, Scored]):
    step = staticmethod(analyse.score_pairs)


class Group(_Analysis[Scored, Grouped]):
    step = staticmethod(analyse.group)


class Extract(_Analysis[Grouped, Law]):
    step = staticmethod(analyse.extract)


def analysis(model: str | None, flags: Sequence[str] = ()) -> list[beam.DoFn]:
    """The DoFns from a law's bytes to its findings."""
    dofns = {vars(dofn)["step"].__func__: dofn for dofn in _Analysis.__subclasses__()}
    return [Read(), *(dofns[step](model, flags) for step in analyse.STEPS)]


def steps(work: Work) -> list[beam.DoFn]:
    return [Fetch(work), *analysis(work.model, work.flags), Write(work, law_rows, tally)]
