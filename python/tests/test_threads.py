"""Ctrl-C, the GIL and forks."""

import multiprocessing
import os
import signal
import threading
import time
import unittest

import skerry
from support import bands, classifier

# The library would take no second thread on a machine with one core.
os.environ["SKERRY_CORES"] = "2"


def work_on_two_threads() -> None:
    X, y = bands(rows=9000)
    assert classifier(n_jobs=2).fit(X, y).score(X, y) == 1
    problem = skerry.Problem(X, y, n_jobs=2)
    problem.evaluate([[0.1] * problem.dimension] * 64)


class Threads(unittest.TestCase):
    def test_another_thread_runs_during_a_fit_and_ctrl_c_stops_it(self) -> None:
        # A shell starts background jobs with this signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for n_jobs in (1, 2):
            endless = skerry.Classifier(
                method="de", settings={"max_evaluations": 10**12}, n_jobs=n_jobs)
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, endless.fit, *bands())
            self.assertFalse(hasattr(endless, "classes_"))

    def test_ctrl_c_stops_the_default_method_soon(self) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        X, _ = bands(rows=20_000)
        y = (X[:, 1] * X[:, 2] * 40).astype(int) % 2
        start = time.process_time()
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        self.assertRaises(KeyboardInterrupt, classifier(settings={"effort": 100}).fit, X, y)
        self.assertLess(time.process_time() - start, 3)

    def test_a_process_forked_after_parallel_work_can_do_more(self) -> None:
        work_on_two_threads()
        child = multiprocessing.get_context("fork").Process(target=work_on_two_threads, daemon=True)
        child.start()
        child.join(60)
        self.assertEqual(child.exitcode, 0)

    def test_threads_fit_side_by_side(self) -> None:
        X, y = bands(3)
        models = [classifier() for _ in range(3)]
        threads = [threading.Thread(target=model.fit, args=(X, y)) for model in models]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(len({model.predict_proba(X).tobytes() for model in models}), 1)


if __name__ == "__main__":
    unittest.main()
