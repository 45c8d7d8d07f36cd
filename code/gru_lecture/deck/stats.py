"""Means over seeds, their 95% intervals, and whether two of them differ."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance


def t_quantile(freedom: float) -> float:
    from scipy.special import stdtrit  # slow to import, and scipy.stats more so

    return float(stdtrit(freedom, 0.975))


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean and the half-width of Student's interval. One value is a fixed score."""
    n = len(values)
    if n == 1:
        return fmean(values), 0
    return fmean(values), t_quantile(n - 1) * sqrt(variance(values) / n)


def difference(a: Sequence[float], b: Sequence[float]) -> tuple[float, float]:
    """mean(a) - mean(b) and the half-width of Welch's interval."""
    gap = fmean(a) - fmean(b)
    squared_error = 0.0
    denominator = 0.0  # of Welch's degrees of freedom
    for values in a, b:
        if len(values) > 1:
            variance_of_mean = variance(values) / len(values)
            squared_error += variance_of_mean
            denominator += variance_of_mean**2 / (len(values) - 1)
    if squared_error == 0:
        return gap, 0
    freedom = squared_error**2 / denominator
    return gap, t_quantile(freedom) * sqrt(squared_error)


def compare(a: Sequence[float], b: Sequence[float]) -> int:
    """1 if a is above b, -1 if below, and 0 if the interval of the difference holds zero."""
    gap, margin = difference(a, b)
    if gap > margin:
        return 1
    if gap < -margin:
        return -1
    return 0
