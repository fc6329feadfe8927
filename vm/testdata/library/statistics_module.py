import statistics as s
from fractions import Fraction as F

DATA = [1.5, 2.25, 2.25, 9.1, 4]

CASES = r"""
s.mean([1, 2, 3]), s.mean([1, 2]), s.mean([1e100, 3, -1e100]), s.mean([F(1, 2), 2]), s.fmean(DATA, range(5)), s.harmonic_mean([40, 60])
s.median(DATA), s.median([1, 2]), s.median_low([1, 2]), s.median_grouped([1, 2, 2, 3]), s.mode("abba"), s.multimode("abba")
s.variance(DATA), s.pstdev(DATA), s.stdev([1, 2, 4]), s.pvariance([F(1), F(2)]), s.quantiles(DATA), s.quantiles(DATA, n=3, method="inclusive")
s.covariance(DATA, range(5)), s.correlation(DATA, range(5), method="ranked"), tuple(s.linear_regression(range(5), DATA))
s.NormalDist(3, 2).inv_cdf(0.01), s.NormalDist().pdf(1), 2 * s.NormalDist(1, 3) - s.NormalDist(1, 8), round(s.kde(DATA, 2, "quartic")(3), 12)
s.mean([])
s.stdev([1])
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
