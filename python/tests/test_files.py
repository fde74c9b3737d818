"""The model file and the C header are the command's."""

import io
import unittest
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal

import skerry
from support import InFolder, bands, classifier, command, patients, regressor


class Files(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.model = self.folder / "model.json"
        self.data = self.folder / "data.csv"

    def commands_answers(self, *flags: object) -> Any:
        return pd.read_csv(io.StringIO(command("predict", self.model, self.data, *flags)))

    def test_the_command_answers_as_the_estimator_that_saved_the_model(self) -> None:
        X, y = patients()
        X.to_csv(self.data, index=False)
        amounts = regressor().fit(X, y)
        amounts.save(self.model)
        assert_allclose(self.commands_answers().prediction, amounts.predict(X), rtol=1e-5)
        classes = classifier().fit(X, np.where(y > 3, "long", "short"))
        classes.save(self.model)
        assert_array_equal(self.commands_answers().prediction, classes.predict(X))

    def test_an_arrays_model_reads_a_file_without_a_header(self) -> None:
        X, y = bands(3)
        classifier().fit(X, y, groups=np.arange(len(y)) // 4).save(self.model)
        np.savetxt(self.data, X, delimiter=",")
        assert_array_equal(self.commands_answers().prediction, y)

    def test_one_seed_gives_the_commands_network(self) -> None:
        X, y = patients()
        X = X[["age", "ward", "smokes"]]
        X.assign(stay=y > 3).to_csv(self.data, index=False)
        command("fit", self.data, "-o", self.model, "--test-share", 0, "--seed", 7)
        model = skerry.Classifier(random_state=7).fit(X, (y > 3).rename("stay"))
        self.assertEqual(model.export_c("stay"), command("export", self.model, "--name", "stay"))
        self.assertEqual(model.export_c("stay", type="int16"),
                         command("export", self.model, "--name", "stay", "--type", "int16"))

    def test_the_commands_classes_are_loaded_in_pythons_order(self) -> None:
        X, codes = bands(3)
        y = np.array(["apple", "Berry", "cherry"])[codes]
        table = pd.DataFrame(X, columns=["a", "b", "c"])
        table.assign(fruit=y).to_csv(self.data, index=False)
        command("fit", self.data, "-o", self.model)
        model = skerry.load(self.model)
        assert isinstance(model, skerry.Classifier)
        self.assertEqual(model.classes_.tolist(), ["Berry", "apple", "cherry"])
        assert_array_equal(model.predict(table), y)
        assert_array_equal(model.classes_[model.predict_proba(X).argmax(1)], y)

    def test_labels_survive_the_file(self) -> None:
        X, codes = bands()
        for labels in ([10, 9], [True, False], [1.0, 2.0], ["1", "1.0"], ["01", "2"], ["", "NA"]):
            y = np.array(labels)[codes]
            classifier().fit(X, y).save(self.model)
            self.assertEqual(repr(skerry.load(self.model).predict(X).tolist()), repr(y.tolist()))

    def test_another_size_is_the_commands_too(self) -> None:
        X, y = patients()
        X.to_csv(self.data, index=False)
        model = classifier().fit(X, y > 3)
        model.save(self.model)
        for size in model.sizes_[:3]:
            smaller = model.with_size(size)
            self.assertEqual(smaller.n_weights_, size)
            assert_array_equal(smaller.predict(X),
                               self.commands_answers("--max-weights", size).prediction)

    def test_bad_files_and_names_are_refused(self) -> None:
        model = classifier().fit(*bands())
        self.assertRaisesRegex(ValueError, "cannot write", model.save, self.folder / "no" / "file")
        self.assertRaises(FileNotFoundError, skerry.load, self.model)
        self.model.write_bytes(b'{"format": "\xff')
        self.assertRaisesRegex(ValueError, "model.json: damaged", skerry.load, self.model)
        self.assertRaisesRegex(ValueError, "two words", model.export_c, "two words")
        self.assertRaisesRegex(ValueError, "float or int16", model.export_c, "name", "int8")


if __name__ == "__main__":
    unittest.main()
