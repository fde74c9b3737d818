"""The estimators behave as scikit-learn expects."""

import pickle
import unittest

import numpy as np
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import skerry
from support import bands, classifier, patients, regressor


class ScikitLearn(unittest.TestCase):
    def test_the_classifier_passes_every_check(self) -> None:
        check_estimator(skerry.Classifier())

    def test_the_regressor_passes_every_check(self) -> None:
        check_estimator(skerry.Regressor())

    def test_a_grid_search_finds_that_a_line_is_too_small(self) -> None:
        X, y = bands(3)
        y = y == 1
        groups = np.arange(len(y)) // 6
        search = GridSearchCV(make_pipeline(StandardScaler(), classifier(settings=None)),
                              {"classifier__max_weights": [3, 30]}, cv=GroupKFold(2),
                              error_score="raise")
        search.fit(X, y, groups=groups, classifier__groups=groups)
        self.assertEqual(search.best_params_, {"classifier__max_weights": 30})
        self.assertGreater(search.best_score_, 0.95)

    def test_a_pickle_of_any_protocol_answers_alike(self) -> None:
        X, y = patients()
        model = regressor().fit(X, y)
        for protocol in (0, pickle.HIGHEST_PROTOCOL):
            copy = pickle.loads(pickle.dumps(model, protocol))
            assert_array_equal(copy.predict(X), model.predict(X))
            self.assertEqual((copy.sizes_, copy.notes_), (model.sizes_, model.notes_))

    def test_the_seed_alone_decides_the_model(self) -> None:
        X, y = patients()
        model = regressor()
        answers = model.fit(X, y).predict(X)
        assert_array_equal(clone(model).set_params(n_jobs=2).fit(X, y).predict(X), answers)
        self.assertTrue((regressor(random_state=2).fit(X, y).predict(X) != answers).any())

    def test_no_random_state_means_numpys_global_one(self) -> None:
        X, y = patients()
        np.random.seed(5)
        assert_array_equal(regressor(random_state=None).fit(X, y).predict(X),
                           regressor(random_state=np.random.RandomState(5)).fit(X, y).predict(X))

    def test_budgets_and_settings_reach_the_method(self) -> None:
        X, y = patients()
        self.assertLessEqual(classifier(max_weights=4).fit(X, y > 3).n_weights_, 4)
        self.assertEqual(len(classifier(max_inputs=1, settings=None).fit(X, y > 3).inputs_), 1)
        fixed = skerry.Classifier(method="de", settings={"hidden": 2, "max_evaluations": 300})
        self.assertEqual(fixed.fit(*bands()).n_weights_, 2 * (3 + 1) + 2 * (2 + 1))

    def test_class_weights_move_the_decision(self) -> None:
        random = np.random.RandomState(0)
        y = random.uniform(size=600) < 0.1
        X = random.normal(size=(600, 1)) + y[:, None]
        self.assertLess(classifier().fit(X, y).predict(X).mean(), 0.1)
        self.assertGreater(classifier(class_weight="balanced").fit(X, y).predict(X).mean(), 0.2)
        model = classifier(class_weight={True: 4}).fit(X, y)
        assert_array_equal(model.predict(X), model.predict_proba(X)[:, 1] > 1 / 5)

    def test_bad_parameters_are_named(self) -> None:
        for name, value, words in [
            ("max_weights", 0, "max-weights"), ("method", "best", "best"), ("n_jobs", 0, "n_jobs"),
            ("settings", {"efort": 1}, "efort"), ("random_state", -1, "random_state"),
            ("ignore", ["x7"], "x7"), ("class_weight", {"a": 2}, "class_weight"),
        ]:
            with self.subTest(name), self.assertRaisesRegex(ValueError, words):
                classifier(**{name: value}).fit(*bands())


if __name__ == "__main__":
    unittest.main()
