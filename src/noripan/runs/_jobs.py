"""The table of the games' jobs, and the making of any job from a call or from a manifest."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from noripan._core import checks, conditions
from noripan._core.errors import InputError
from noripan.runs import _code
from noripan.runs._code import Function
from noripan.runs._function import Own
from noripan.runs._job import Absent, Job
from noripan.runs._manifest import Manifest

JOBS = {
    "maps.generate": "_maps.Generate",
    "maps.populate": "_maps.Populate",
    "maps.chunk": "_maps.Chunk",
    "flood.generate": "_flood.Generate",
    "flood.simulate": "_flood.Simulate",
    "match3.generate": "_match3.Generate",
    "match3.simulate": "_match3.Simulate",
    "match3.rate_deals": "_match3.RateDeals",
    "crossword.generate": "_crossword.Generate",
    "yut.simulate": "_yut.Simulate",
}


def make_job(job: str | Function, parameters: Mapping[str, Any], version: str | None = None) -> Job:
    given = {name: value for name, value in parameters.items() if name != "where"}
    if callable(job):
        made: Job = Own.start(job, given, version)
    elif version is not None:
        raise InputError("version is for a function of your own; a built-in job has its own")
    else:
        made = _type_of(job)(**given)
        made.name = job
    return _finished(made, parameters.get("where", ()))


def stored_job(run: Manifest, functions: Sequence[Function]) -> Job:
    """Only `functions` can run. No name in a manifest is imported."""
    given = {name: value for name, value in run.parameters.items() if name != "where"}
    if run.function is not None:
        function = _code.find(run.job, functions)
        record = run.function
        if function is not None and not record.declared:
            record = replace(record, version=_code.version_of(function))
        return _finished(Own(run.job, function, given, record), run.parameters.get("where", ()))

    def found(bot: Any) -> Any:
        if isinstance(bot, list):
            return [found(each) if isinstance(each, str) else each for each in bot]
        return _code.find(bot, functions) or Absent(bot) if _code.is_named(bot) else bot

    kind = _type_of(run.job)
    for name in kind.written_out:
        if isinstance(given.get(name), str):
            raise InputError(f"a manifest's {name} must be written out, and not be in a file of its own")
    job = kind(**given | {name: found(given[name]) for name in kind.takes_bots if name in given})
    job.name = run.job
    return _finished(job, run.parameters.get("where", ()))


def _type_of(name: str) -> type[Job]:
    if _code.is_named(name):
        raise InputError(f"give the function itself, and not its name {checks.shown(name)}")
    module, _, kind = JOBS[checks.choice("job", name, JOBS)].partition(".")
    found: type[Job] = getattr(import_module(f"noripan.runs.{module}"), kind)
    return found


def _finished(job: Job, where: object) -> Job:
    job.conditions = conditions.parse_all(where)
    if job.conditions:
        job.parameters = job.parameters | {"where": sorted(map(str, job.conditions))}
    try:
        job.parameters = json.loads(json.dumps(job.parameters, default=lambda value: value.tolist(), allow_nan=False))
    except (AttributeError, TypeError, ValueError):
        shown = checks.shown(job.parameters)
        raise InputError(f"the parameters of {job.name} must be plain values, not {shown}") from None
    return job
