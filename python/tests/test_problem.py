"""The fitness that Python's optimisers get."""

import pickle
import subprocess
import sys
import unittest
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import skerry
from support import ROOT, InFolder, bands


def outputs(genes: Any, X: Any, classes: int) -> Any:
    """The network as docs/python.md describes it."""
    inputs = (X - X.min(0)) / (X.max(0) - X.min(0))
    neurons = genes[classes:].reshape(-1, 1 + X.shape[1] + classes)
    hidden = np.tanh(neurons[:, 0] + inputs @ neurons[:, 1:-classes].T)
    return np.tanh(genes[:classes] + hidden @ neurons[:, -classes:])


class Problem(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.X, self.y = bands(3)
        self.labels = np.array(["a", "b", "c"])
        self.problem = skerry.Problem(self.X, self.labels[self.y], hidden=4)
        self.batch = np.random.RandomState(0).normal(size=(40, 3 + 4 * (1 + 3 + 3)))

    def test_the_costs_are_numpys(self) -> None:
        answers = np.array([outputs(genes, self.X, 3) for genes in self.batch])
        errors = (answers.argmax(2) != self.y).mean(1)
        squares = ((answers - np.eye(3)[self.y]) ** 2).mean((1, 2))
        assert_allclose(self.problem.evaluate(self.batch), 100 * (errors + squares), rtol=1e-4)

    def test_a_pickled_problem_gives_the_same_costs(self) -> None:
        copy = pickle.loads(pickle.dumps(self.problem))
        assert_array_equal(copy.evaluate(self.batch), self.problem.evaluate(self.batch))

    def test_a_candidate_becomes_a_model_that_can_be_saved(self) -> None:
        self.problem.model(self.batch[3]).save(self.folder / "model.json")
        assert_array_equal(skerry.load(self.folder / "model.json").predict(self.X),
                           self.labels[outputs(self.batch[3], self.X, 3).argmax(1)])

    def test_a_candidate_with_nan_costs_infinity_and_makes_no_model(self) -> None:
        self.batch[1, 5] = np.nan
        self.assertEqual(np.isinf(self.problem.evaluate(self.batch[:3])).tolist(), [0, 1, 0])
        self.assertRaises(ValueError, self.problem.model, self.batch[1])

    def test_a_batch_may_be_empty_but_not_of_another_shape(self) -> None:
        self.assertEqual(self.problem.evaluate(self.batch[:0]).shape, (0,))
        for batch in (self.batch.T, self.batch[0], self.batch[:, :-7]):
            self.assertRaisesRegex(ValueError, "31 numbers", self.problem.evaluate, batch)

    def test_the_example_learns_the_cancer_table(self) -> None:
        printed = subprocess.check_output(
            [sys.executable, "-B", ROOT / "examples/differential_evolution.py",
             ROOT / "datasets/cancer.csv", "diagnosis"], text=True)
        self.assertGreater(float(printed.split()[-1]), 0.92)


if __name__ == "__main__":
    unittest.main()
