"""What scikit-learn, SciPy and NumPy make of the same predictions."""

import numpy as np
from scipy import stats
from sklearn import calibration, metrics


def arrays(model):
    actual, predicted = np.array(model["actual"]), np.array(model["predicted"])
    return actual, predicted, np.array(model["probabilities"]).reshape(len(actual), -1)


def scores(model, weights):
    """The metrics of the rows, each repeated as often as its weight says."""
    actual, predicted, probabilities = (np.repeat(array, weights, axis=0) for array in arrays(model))
    if probabilities.size == 0:
        return [
            metrics.root_mean_squared_error(actual, predicted),
            metrics.mean_absolute_error(actual, predicted),
            metrics.r2_score(actual, predicted),
        ]
    binary = probabilities.shape[1] == 2
    ranked = probabilities[:, 1] if binary else probabilities
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        actual, predicted, average="binary" if binary else "macro", zero_division=0
    )
    return [
        metrics.roc_auc_score(actual, ranked, multi_class="ovr"),
        metrics.average_precision_score(actual, ranked),
        metrics.log_loss(actual, probabilities),
        metrics.accuracy_score(actual, predicted),
        f1,
        precision,
        recall,
    ]


def area(actual, probabilities, axis=-1):
    """ROC AUC as the Mann-Whitney statistic, which can take many resamples at once."""
    positives = actual.sum(axis)
    ranks = (stats.rankdata(probabilities, axis=axis) * actual).sum(axis)
    return (ranks - positives * (positives + 1) / 2) / positives / (actual.shape[axis] - positives)


def interval(baseline, candidate, group_size):
    """Of the difference in ROC AUC. Groups are runs of rows."""
    actual, _, before = arrays(baseline)
    after = arrays(candidate)[2]

    def difference(groups, axis):
        rows = (groups[..., None] * group_size + np.arange(group_size)).reshape(*groups.shape[:-1], -1)
        return area(actual[rows], after[rows, 1], axis) - area(actual[rows], before[rows, 1], axis)

    groups = np.arange(len(actual) // group_size)
    result = stats.bootstrap([groups], difference, n_resamples=4000, method="percentile", random_state=0)
    return [*result.confidence_interval]


def student_bound(tail, freedom):
    return stats.t.isf(tail, freedom)


def diagrams(model):
    actual, _, probabilities = arrays(model)
    observed, mean = calibration.calibration_curve(actual, probabilities[:, 1], n_bins=10)
    counts = [
        metrics.confusion_matrix(actual, probabilities[:, 1] > step / 100).ravel() for step in range(101)
    ]
    return [mean.tolist(), observed.tolist(), *np.array(counts).T.tolist()]


def histogram(model, edges):
    actual, predicted, _ = arrays(model)
    return np.histogram(actual - predicted, edges)[0].tolist()
