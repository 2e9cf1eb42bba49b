"""What scikit-learn makes of the same predictions."""

import numpy as np
from sklearn import metrics


def classification(actual, probabilities):
    actual, probabilities = np.array(actual), np.array(probabilities)
    labels = list(range(probabilities.shape[1]))
    predicted = probabilities.argmax(axis=1)
    binary = len(labels) == 2
    scores = probabilities[:, 1] if binary else probabilities
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        actual, predicted, average="binary" if binary else "macro", zero_division=0
    )
    false_rate, true_rate, _ = metrics.roc_curve(actual == 1, probabilities[:, 1], drop_intermediate=False)
    precisions, recalls, _ = metrics.precision_recall_curve(actual == 1, probabilities[:, 1])
    return {
        "metrics": {
            "accuracy": metrics.accuracy_score(actual, predicted),
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "roc_auc": metrics.roc_auc_score(actual, scores, multi_class="ovr"),
            "pr_auc": metrics.average_precision_score(actual, scores),
            "log_loss": metrics.log_loss(actual, probabilities, labels=labels),
        },
        "confusion": metrics.confusion_matrix(actual, predicted, labels=labels).tolist(),
        "roc": [false_rate.tolist(), true_rate.tolist()],
        "pr": [recalls[::-1].tolist(), precisions[::-1].tolist()],
    }


def regression(actual, predicted):
    return {
        "metrics": {
            "rmse": metrics.root_mean_squared_error(actual, predicted),
            "mae": metrics.mean_absolute_error(actual, predicted),
            "r2": metrics.r2_score(actual, predicted),
        }
    }
