import subprocess
import sys

import pytest

ABANDON = """
import time
from site_builder import workers
workers.cores = lambda: 2
for round in range(25):
    results = workers.in_parallel(bytes, [3_000_000] * 99, seconds=9)
    next(results)
    results.close()
results = workers.in_parallel(time.sleep, [0, 600, 600, 600, 600], seconds=9)
next(results)
results.close()
print("done")
"""


@pytest.mark.slow
def test_workers_can_be_stopped_in_a_long_job_or_while_sending_a_result():
    done = subprocess.run(
        [sys.executable, "-c", ABANDON], capture_output=True, text=True, timeout=120
    )
    assert done.stdout == "done\n"
