"""Measures on Dask's workers. A job carries its program and data, so they share no files."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, TypeVar

from snowrv.errors import BadInputError, ToolError
from snowrv.measure.record import Record
from snowrv.measure.store import Machine, measuring_code, this_machine
from snowrv.measure.timed_call import Job, time_job
from snowrv.spec.isa.model import Isa
from snowrv.workloads.program_folder import NotCarriedError

R = TypeVar("R")

_WAIT_SECONDS = 15  # for the scheduler, and then for its first worker
_MAX_THREADS = 512


def _unpack_and_call(packed: bytes) -> Any:
    function, arguments = pickle.loads(packed)
    return function(*arguments)


def _time_on(machine: Machine, job: Job) -> Record:
    if (own := this_machine(job.heading["sim"], job.program.isa)) != machine:
        raise ToolError(
            f"a worker has another snowrv or other tools than the rest: {own.installation.versions}"
        )
    return time_job(job)


class Cluster:
    def __init__(self, client: Any, lost: tuple[type[BaseException], ...]) -> None:
        self._client, self._lost = client, lost
        # Twice what the workers can run, so that each has its next job waiting.
        self.threads = min(_MAX_THREADS, 2 * sum(client.nthreads().values()))

    def _call(self, function: Callable[..., R], *arguments: Any) -> R:
        # Pickled here, since Dask would copy a buffer that two calls must share.
        packed = pickle.dumps((function, arguments))
        try:
            result: R = self._client.submit(_unpack_and_call, packed, pure=False).result()
        except ModuleNotFoundError as error:
            raise ToolError(f"install snowrv on every worker: {error}") from error
        except self._lost as error:
            raise ToolError(f"the cluster lost it: {error!r:.200}") from error
        return result

    def machine(self, sim: str, isa: Isa) -> Machine:
        theirs = self._call(this_machine, sim, isa)
        if theirs.code != measuring_code():
            raise ToolError("the workers have another version of snowrv; install this one on them")
        return theirs

    def time(self, machine: Machine, job: Job) -> Record:
        """A program that asks for a path which its job lacks is sent again, with that too."""
        while True:
            try:
                return self._call(_time_on, machine, job)
            except NotCarriedError as error:
                folder = job.calls[0].folder
                assert folder
                folder.look_up(*error.args)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ModuleNotFoundError as error:
        raise ToolError("--scheduler needs Dask: pip install 'snowrv[dask]'") from error
    try:
        client = Client(address, timeout=_WAIT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BadInputError(f"--scheduler {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError as error:
            raise ToolError(f"the scheduler at {address} has no workers; start some") from error
        yield Cluster(client, (KilledWorker, CancelledError, ClosedClientError))
