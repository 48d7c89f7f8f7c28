import json
import os
import subprocess
import sys

import pytest

from tests.needs import ROOT, need


@pytest.mark.parametrize(("fault", "runs"), [("kill", 100), ("disk", 12)])
def test_nothing_acknowledged_is_lost_and_the_work_can_be_finished(fault, runs, tmp_path):
    need(hasattr(os, "fork"), "fork")
    command = [sys.executable, "-m", "tests.faults.driver", fault, tmp_path, str(runs)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    outcome = json.loads(result.stdout)
    stopped_at = {steps for steps in outcome["reached"] if steps < outcome["steps"]}
    assert len(outcome["reached"]) == runs and len(stopped_at) >= 2
