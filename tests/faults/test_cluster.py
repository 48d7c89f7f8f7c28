import os
import signal

import pytest

from termloom.errors import TermloomError
from termloom.workspace import Workspace, workers
from tests.needs import need
from tests.samples import BASQUE, OFFSHORE, WIND, sources


def test_a_cluster_that_loses_a_worker_gives_the_local_results(monkeypatch, tmp_path):
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        need(False, "Dask")
    monkeypatch.setattr(workers, "BATCH_FILES", 1)
    (tmp_path / "eu.txt").write_text(BASQUE, encoding="utf-8")
    files = [*sources(**{f"d{n}": f"{WIND}{OFFSHORE * n}" for n in range(24)}), tmp_path / "eu.txt"]
    workspace = Workspace()
    local, _ = workspace.extract(files)
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())

        def kill_one(stage, done, total):
            if len(victims) == 2 and 0 < done < total:
                os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

        spread, report = workspace.extract(files, progress=kill_one, scheduler=cluster.scheduler_address)
        address = cluster.scheduler_address
        missing = [tmp_path / "gone.txt", *sources(wind=WIND)]
        assert workspace.extract(missing, scheduler=address)[1] == workspace.extract(missing)[1]
    assert len(victims) == 1 and report.failures == []
    assert list(spread.candidates.select().records()) == list(local.candidates.select().records())
    monkeypatch.setattr(workers, "CONNECTION_TIME", 1)
    with pytest.raises(TermloomError, match="No Dask scheduler"):
        workspace.extract(files, scheduler=address)
