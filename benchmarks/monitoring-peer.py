"""The drift report of pandas with SciPy, or of Evidently: python monitoring-peer.py pandas|evidently REFERENCE PRODUCTION"""
import sys
import time

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial import distance


def with_scipy(reference, production):
    for name in reference:
        a, b = reference[name].dropna(), production[name].dropna()
        if pd.api.types.is_numeric_dtype(a):
            edges = [-np.inf, *np.unique(np.quantile(a, np.arange(1, 10) / 10)), np.inf]
            counts = np.array([np.histogram(side, edges)[0] for side in (a, b)])
            stats.ks_2samp(a, b, method="asymp")
            stats.wasserstein_distance(a, b)
        else:
            counts = pd.concat([a.value_counts(), b.value_counts()], axis=1).fillna(0).to_numpy().T
            stats.chi2_contingency(counts)
        p, q = np.maximum(counts / counts.sum(axis=1, keepdims=True), 1e-4)
        np.sum((q - p) * np.log(q / p)), stats.entropy(q, p), distance.jensenshannon(p, q), np.linalg.norm(p**0.5 - q**0.5)


def with_evidently(reference, production):
    Report([DataDriftPreset()]).run(production, reference)


if sys.argv[1] == "evidently":
    from evidently import Report
    from evidently.presets import DataDriftPreset

frames = [pd.read_csv(path).drop(columns="timestamp") for path in sys.argv[2:]]
started = time.perf_counter()
(with_evidently if sys.argv[1] == "evidently" else with_scipy)(*frames)
print((time.perf_counter() - started) * 1000)
