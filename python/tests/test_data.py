"""Tables and labels are taken as they come."""

import datetime
import decimal
import unittest
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_array_equal

from support import bands, classifier, patients, regressor


class Labels(unittest.TestCase):
    def test_labels_come_back_as_they_went_in(self) -> None:
        labels: Any
        for labels in ([10, -2, 9], [True, False], [2.0, 1.0], ["1.0", "NA", "1"], ["a", "A", " a"],
                       ["", "?", "nan"], ["\u00e9", "e\u0301"], [2**62, 2**62 + 1]):
            X, codes = bands(len(labels))
            y = [labels[code] for code in codes]
            for form in (y, pd.Series(y), pd.Series(y, dtype=object), pd.Categorical(y)):
                with self.subTest(labels=labels, form=type(form)):
                    model = classifier().fit(X, form)
                    self.assertEqual(repr(model.predict(X).tolist()), repr(y))
                    self.assertEqual(model.classes_.tolist(), sorted(set(y)))
                    self.assertEqual(model.classes_[model.predict_proba(X).argmax(1)].tolist(), y)

    def test_a_row_without_a_target_is_refused(self) -> None:
        X, y = bands()
        for values in (y.astype(float), y.astype(str).astype(object), pd.array(y, dtype="Int64")):
            target = pd.Series(values, name="outcome")
            target[7] = None
            for model in (classifier(), regressor()):
                with self.assertRaisesRegex(ValueError, "'outcome', at position 7"):
                    model.fit(X, target)

    def test_a_note_names_a_lone_class_by_its_label(self) -> None:
        X, y = bands()
        notes = classifier().fit(X, ["rare", *np.array(["a", "b"])[y[1:]]]).notes_
        self.assertEqual(notes, ["class 'rare' has one row only, on line 1"])


class Columns(unittest.TestCase):
    def test_every_type_of_column_is_learnt_from(self) -> None:
        X, y = bands()
        gaps = [None if row % 10 == 0 else label for row, label in enumerate(y.tolist())]
        words = [gap if gap is None else "aA"[gap] for gap in gaps]
        for values in [
            pd.array(gaps, dtype="Int8"), pd.array(gaps, dtype="Float32"), words,
            pd.array(gaps, dtype="boolean"), pd.array(words, dtype="string"), y == 1,
            pd.Categorical(words), pd.Categorical(gaps), pd.cut(y, 2), y.astype(np.float16),
            pd.to_timedelta(y, unit="h"), [decimal.Decimal(int(label)) for label in y],
            np.array(gaps, dtype=object), pd.Categorical(2**60 + y),
        ]:
            table = pd.DataFrame({"noise": X[:, 1], "signal": values})
            with self.subTest(str(table.signal.dtype)):
                self.assertEqual(classifier().fit(table, y).score(table, y), 1)

    def test_the_form_of_a_table_changes_no_answer(self) -> None:
        X, y = bands()
        X = X.astype(np.float32).astype(float)
        X[::7, 0] = np.nan
        expected = classifier().fit(X, y).predict_proba(X)
        for form in (X.astype(np.float32), np.asfortranarray(X), X[::-1].copy()[::-1], X.tolist(),
                     X.astype(">f8"), np.where(np.isnan(X), None, X),  # type: ignore[call-overload]
                     np.ma.array(np.nan_to_num(X), mask=np.isnan(X)),  # type: ignore
                     pd.DataFrame(X)):
            assert_array_equal(classifier().fit(form, y).predict_proba(form), expected)

    def test_columns_are_found_by_name_or_else_by_place(self) -> None:
        X, y = patients()
        model = regressor().fit(X, y)
        self.assertGreater(model.score(X, y), 0.95)
        for form in (X.iloc[:, ::-1].assign(extra=1), X[model.inputs_], X.rename(columns=str.upper),
                     X.to_numpy(), X.to_numpy().tolist(), X.astype({"smokes": int, "code": float})):
            assert_array_equal(model.predict(form), model.predict(X))
        self.assertEqual(model.predict(X[:0]).shape, (0,))

    def test_a_long_table_is_answered_and_refused_as_its_parts_are(self) -> None:
        X, y = patients()
        model = classifier(n_jobs=2).fit(X, y > 3)
        long = pd.concat([X] * 50, ignore_index=True)
        assert_array_equal(model.predict_proba(long), np.tile(model.predict_proba(X), (50, 1)))
        long.loc[19_000, "age"] = np.inf
        self.assertRaisesRegex(ValueError, "row 19001,", model.predict, long)

    def test_an_unseen_category_is_counted_and_one_in_no_row_is_not(self) -> None:
        X, y = patients()
        model = regressor().fit(X, y)
        X["ward"] = pd.Categorical(X.ward, ["lost", "new", "west", "north, upper", "east"])
        self.assertEqual(model.notes_on(X), [])
        X.loc[[4, 6], "ward"] = "new"
        for form in (X, X.astype({"ward": object})):
            self.assertRegex(model.notes_on(form)[0], "'ward' .* in 2 rows, first 'new' on line 5")

    def test_dates_are_left_out_with_a_note(self) -> None:
        X, y = patients()
        X["born"] = [datetime.date(1970, 1, 1) + datetime.timedelta(row) for row in range(len(y))]
        X["day"] = X.seen.dt.to_period("D")
        model = regressor().fit(X, y)
        self.assertEqual(model.notes_, ["left out as dates or times: 'seen'",
                                        "left out as dates or times: 'born', 'day'"])
        self.assertEqual(model.feature_importances_[-3:].tolist(), [0, 0, 0])

    def test_a_name_makes_no_column_a_group(self) -> None:
        ids = np.arange(300) % 30
        model = classifier().fit(pd.DataFrame({"patient_id": ids, "target": ids % 2}), ids < 15)
        self.assertIn("patient_id", model.inputs_)

    def test_groups_keep_a_network_from_memorising_its_subjects(self) -> None:
        random = np.random.RandomState(0)
        subjects = np.arange(400) // 10
        X = random.normal(size=(40, 8))[subjects] + random.normal(size=(400, 8)) / 100
        y = random.permutation(40)[subjects] % 2
        apart = classifier(settings=None).fit(X, y, groups=[f"s{one}" for one in subjects])
        self.assertLess(apart.n_weights_, classifier(settings=None).fit(X, y).n_weights_)
        self.assertEqual((apart.n_features_in_, apart.notes_), (8, []))
        classifier().fit(X, y, groups=np.zeros(400))

    def test_copies_train_once_unless_they_are_to_count(self) -> None:
        X, y = bands()
        X, y = np.vstack([X, X[:30]]), np.hstack([y, y[:30]])
        self.assertIn("training: 30;", classifier().fit(X, y).notes_[0])
        self.assertEqual(classifier(count_copies=True).fit(X, y).notes_, [])

    def test_parameters_say_how_to_read_a_column(self) -> None:
        X, y = bands()
        self.assertNotIn("x0", classifier(ignore=[0]).fit(X, y).inputs_)
        X[:, 0] = y
        model = classifier(categorical=["x0"], missing=[-999]).fit(X, y)
        self.assertRegex(model.notes_[0], "`missing` '-999' matches no cell")
        self.assertRegex(model.notes_on([[5, 0.5, 0.5]])[0], "'x0' has an unseen category")
        self.assertRegex(model.warnings_[0], "'x0' alone gives the target away")

    def test_a_bad_cell_is_refused_with_its_columns_name(self) -> None:
        X, y = patients()
        model = regressor().fit(X, y)
        for cell in ("old", np.inf, 1e300, 10**400, 1j, [1], "\ud800"):
            bad = X.assign(age=pd.Series([*X.age[:-1], cell], dtype=object))
            with self.subTest(ascii(cell)[:9]):
                self.assertRaisesRegex(ValueError, "column 'age'", regressor().fit, bad, y)
                self.assertRaisesRegex(ValueError, "column 'age'", model.predict, bad)
        self.assertRaisesRegex(ValueError, "named 'age'", model.predict, X.drop(columns="age"))
        self.assertRaisesRegex(ValueError, "named 'age'", regressor().fit, X[["age", "age"]], y)


if __name__ == "__main__":
    unittest.main()
