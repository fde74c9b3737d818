"""Other libraries' models at their defaults, and the inputs that suit each."""
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Callable

from sklearn.compose import (TransformedTargetRegressor, make_column_selector,
                             make_column_transformer)
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from .data import REGRESSION

# Rarer categories share a column, or free text would take memory in the square of the rows.
MAX_CATEGORIES = 256


@dataclass(frozen=True)
class Peer:
    name: str
    library: str
    encoder: Callable[[], Any]
    model: Callable[[str, int], Any]  # From the task and a seed.
    size: Callable[[Any], int]

    def version(self) -> str:
        return f"{self.library} {import_module(self.library).__version__}"


def one_hot(numbers: Any = "passthrough") -> Any:
    """A column for each category. Missing numbers stay missing, which trees can use."""
    words = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False,
                          max_categories=MAX_CATEGORIES)
    return make_column_transformer((numbers, make_column_selector(dtype_include="number")),
                                   remainder=words)


def standardised() -> Any:
    return make_pipeline(one_hot(SimpleImputer()), StandardScaler())


def native_categories() -> Any:
    """LightGBM itself maps the test rows' categories to those of the training rows."""
    return FunctionTransformer(lambda inputs: inputs.astype(
        dict.fromkeys(inputs.select_dtypes(exclude="number"), "category")))


# LightGBM and CatBoost are imported late, since sklearn_peers.py runs without them.
def lightgbm(task: str, seed: int) -> Any:
    from lightgbm import LGBMClassifier, LGBMRegressor
    make = LGBMRegressor if task == REGRESSION else LGBMClassifier
    return make(random_state=seed, n_jobs=1, verbose=-1)


def catboost(task: str, seed: int) -> Any:
    from catboost import CatBoostClassifier, CatBoostRegressor
    make = CatBoostRegressor if task == REGRESSION else CatBoostClassifier
    return make(random_seed=seed, thread_count=1, verbose=False, allow_writing_files=False)


def forest(task: str, seed: int) -> Any:
    make = RandomForestRegressor if task == REGRESSION else RandomForestClassifier
    return make(random_state=seed)


def network(task: str, seed: int) -> Any:
    if task == REGRESSION:
        return TransformedTargetRegressor(MLPRegressor(random_state=seed),
                                          transformer=StandardScaler())
    return MLPClassifier(random_state=seed)


def lightgbm_nodes(model: Any) -> int:
    return sum(2 * tree["num_leaves"] - 1 for tree in model.booster_.dump_model()["tree_info"])


def catboost_leaf_values(model: Any) -> int:
    return len(model.get_leaf_values())


def forest_nodes(model: Any) -> int:
    return sum(tree.tree_.node_count for tree in model.estimators_)


def network_weights(model: Any) -> int:
    layers = getattr(model, "regressor_", model)
    return sum(array.size for array in layers.coefs_ + layers.intercepts_)


PEERS = [
    Peer("LightGBM", "lightgbm", native_categories, lightgbm, lightgbm_nodes),
    Peer("CatBoost", "catboost", one_hot, catboost, catboost_leaf_values),
    Peer("random-forest", "sklearn", one_hot, forest, forest_nodes),
    Peer("MLP", "sklearn", standardised, network, network_weights),
]
