"""Trains a network with SciPy's differential evolution, on Skerry's fitness.

Usage: python examples/differential_evolution.py datasets/cancer.csv diagnosis
"""

import sys

import pandas as pd
from scipy.optimize import differential_evolution
from sklearn.model_selection import train_test_split

import skerry

X = pd.read_csv(sys.argv[1])
y = X.pop(sys.argv[2])
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=1)

problem = skerry.Problem(X_train, y_train, hidden=2)
result = differential_evolution(
    lambda population: problem.evaluate(population.T),  # SciPy has a candidate in each column.
    bounds=[(-3, 3)] * problem.dimension,
    vectorized=True, updating="deferred", polish=False, popsize=3, maxiter=300, seed=1)

model = problem.model(result.x)
print(f"{problem.dimension} weights, training cost {result.fun:.2f}")
print(f"test accuracy {model.score(X_test, y_test):.3f}")
