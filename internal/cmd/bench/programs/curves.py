"""Floats in objects with __slots__ and operators: evaluating splines, and normalizing points."""
import math
from math import cos, sin, sqrt


class Point:
    __slots__ = ("x", "y", "z")

    def __init__(self, x=0, y=0, z=0):
        self.x, self.y, self.z = x, y, z

    def __add__(self, other):
        if not isinstance(other, Point):
            return NotImplemented
        return Point(self.x + other.x, self.y + other.y, self.z + other.z)

    def __mul__(self, factor):
        return Point(self.x * factor, self.y * factor, self.z * factor)

    __rmul__ = __mul__

    def __lt__(self, other):
        return self.x < other.x

    def distance(self, other):
        return math.sqrt((self.x - other.x) ** 2 + (self.y - other.y) ** 2 + (self.z - other.z) ** 2)

    def normalize(self):
        length = sqrt(self.x * self.x + self.y * self.y + self.z * self.z)
        self.x /= length
        self.y /= length
        self.z /= length

    def widen(self, other):
        self.x = self.x if self.x > other.x else other.x
        self.y = max(self.y, other.y)
        return self


class Spline:
    def __init__(self, points, degree):
        self.points, self.degree = points, degree

    def __len__(self):
        return len(self.points)

    def __call__(self, u):
        start = min(int(u * (len(self) - self.degree)), len(self) - self.degree - 1)
        points = [self.points[start + i] for i in range(self.degree + 1)]
        for level in range(self.degree):
            for i in range(self.degree - level):
                points[i] = (1 - u) * points[i] + points[i + 1] * u
        return points[0]


def length(spline, steps):
    total, last, turns = 0, spline(0), 0
    for i in range(1, steps + 1):
        point = spline(i / steps)
        total += point.distance(last)
        turns += point < last
        last = point
    return total, turns


def bounds(count):
    points = [Point(sin(i), cos(i) * 3, sin(i) ** 2 / 2) for i in range(count)]
    for point in points:
        point.normalize()
    corner = points[0]
    for point in points[1:]:
        corner = corner.widen(point)
    return corner.x + corner.y


print("%.5f %d" % length(Spline([Point(sin(i), cos(2 * i), i / 9) for i in range(12)], 3), 25_000))
print("%.5f" % sum(bounds(100_000) for _ in range(2)))
