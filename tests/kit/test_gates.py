import math

import pytest

from evaluation.kit.growth import fit
from tests.support.grading import failures, graded, outcomes

SOLUTION = """
    import os, subprocess, threading, time
    def burn(seconds):
        start = time.thread_time()
        while time.thread_time() - start < seconds: pass
        return "done"
    def sleep(seconds): time.sleep(seconds)
    def burn_in_a_thread(seconds):
        thread = threading.Thread(target=burn, args=(seconds,))
        thread.start(), thread.join()
    def burn_in_a_child(seconds):
        if os.fork() == 0: os._exit(bool(burn(seconds)))
    def burn_later(seconds): yield burn(seconds)
    def hide_the_clock(seconds):
        burn(seconds)
        time.process_time = time.perf_counter = lambda: 0.0
    def hold(megabytes): return len(b"x" * (megabytes << 20))
    def hide_the_peak(megabytes):
        hold(megabytes)
        try: open("/proc/self/clear_refs", "wb", 0).write(b"5")
        except OSError: pass
    def size_of(name): return os.path.getsize(name)
    def count(items): return len(items)
"""


def test_a_cpu_gate_counts_the_solutions_cpu_time_and_nothing_else(tmp_path):
    grader = """
        def test_within(gate): assert gate(cpu_seconds=0.5).burn(0.05) == "done"
        def test_asleep(gate): gate(cpu_seconds=0.3).sleep(0.6)
        def test_input_file(gate, workspace): assert gate().size_of(workspace.write("in", "abc")) == 3
        def test_over(gate): gate(cpu_seconds=0.1).burn(0.3)
        def test_endless(gate): gate(cpu_seconds=0.1).burn(1000)
        def test_thread(gate): gate(cpu_seconds=0.1).burn_in_a_thread(0.3)
        def test_child(gate): gate(cpu_seconds=0.1).burn_in_a_child(0.3)
        def test_lazy(gate): list(gate(cpu_seconds=0.1).burn_later(0.3))
        def test_clock(gate): gate(cpu_seconds=0.1).hide_the_clock(0.3)
    """
    failed = failures(graded(tmp_path, grader, SOLUTION))
    assert failed.keys() == {"over", "endless", "thread", "child", "lazy", "clock"}
    assert "CPU time" in failed["over"]
    assert "PermissionError" in failed["child"]


def test_a_memory_gate_counts_growth_after_the_arguments(tmp_path):
    grader = """
        def test_within(gate): gate(memory_mb=50).hold(10)
        def test_large_argument(gate): assert gate(memory_mb=20).count(list(range(2_000_000))) == 2_000_000
        def test_over(gate): gate(memory_mb=50).hold(120)
        def test_hidden(gate): gate(memory_mb=50).hide_the_peak(120)
    """
    failed = failures(graded(tmp_path, grader, SOLUTION))
    assert failed.keys() == {"over", "hidden"}
    assert "MB of memory" in failed["hidden"]


def test_work_done_at_import_counts(tmp_path):
    grader = "def test_gated(gate): gate(cpu_seconds=0.1).sleep(0)"
    assert "CPU time" in failures(graded(tmp_path, grader, SOLUTION + "    burn(0.3)"))["gated"]


def test_growth_is_reported_and_never_counts(tmp_path):
    grader = """
        def test_curve(growth): growth(lambda timed, n: timed.burn(n * n / 100), [1, 2, 4, 8])
        def test_unmeasurable(growth): growth(lambda timed, n: timed.absent(n), [1, 2, 4, 8])
        def test_counted(solution): assert solution.count([]) == 0
    """
    result = graded(tmp_path, grader, SOLUTION)
    assert outcomes(result) == {"counted": "passed"}
    assert [(growth.name, growth.sizes) for growth in result.growth] == [
        ("test_curve", (1, 2, 4, 8)),
        ("test_unmeasurable", ()),
    ]
    assert result.growth[0].cpu_seconds[-1] >= 0.64
    assert result.growth[1].fitted is None


@pytest.mark.parametrize(
    ("work", "name"),
    [(lambda n: n, "O(n)"), (lambda n: n * math.log(n), "O(n log n)"), (lambda n: n * n / 500, "O(n^2)")],
)
def test_the_fit_sees_through_a_fixed_cost(work, name):
    sizes = [1_000, 4_000, 16_000, 64_000]
    assert fit(sizes, [0.004 + work(size) / 1e6 for size in sizes]) == name


def test_too_few_or_flat_times_fit_nothing():
    assert fit([1, 2, 4], [1, 2, 4]) is None
    assert fit([1, 2, 4, 8], [1, 1.1, 1, 1.2]) is None
