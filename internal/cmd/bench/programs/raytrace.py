"""Small objects with operators: shading spheres, with shadows and one reflection."""
import math


class Vector:
    __slots__ = ("x", "y", "z")

    def __init__(self, x: float, y: float, z: float) -> None:
        self.x = x
        self.y = y
        self.z = z

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: "Vector") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    @property
    def unit(self) -> "Vector":
        return self * (1 / math.sqrt(self.dot(self)))


class Sphere:
    def __init__(self, centre: Vector, radius: float) -> None:
        self.centre = centre
        self.radius = radius

    def distance(self, origin: Vector, direction: Vector) -> float | None:
        offset = self.centre - origin
        along = offset.dot(direction)
        reach = self.radius**2 - offset.dot(offset) + along * along
        if reach < 0 or along - math.sqrt(reach) < 1e-6:
            return None
        return along - math.sqrt(reach)


SPHERES = [Sphere(Vector(i - 3.0, math.sin(i), 6.0 + i % 3), 0.8) for i in range(7)]
LIGHT = Vector(1.0, 1.0, -1.0).unit


def shade(origin: Vector, direction: Vector, bounces: int = 1) -> float:
    nearest, hit = math.inf, None
    for sphere in SPHERES:
        distance = sphere.distance(origin, direction)
        if distance is not None and distance < nearest:
            nearest, hit = distance, sphere
    if hit is None:
        return 0.1
    point = origin + direction * nearest
    normal = (point - hit.centre).unit
    light = max(0.0, normal.dot(LIGHT))
    if any(sphere.distance(point, LIGHT) for sphere in SPHERES):
        light *= 0.2
    if bounces:
        light += 0.3 * shade(point, direction - normal * (2 * direction.dot(normal)), bounces=bounces - 1)
    return light


SIZE = 260
eye = Vector(0.0, 0.0, 0.0)
print(round(sum(shade(eye, Vector(x / SIZE - 0.5, y / SIZE - 0.5, 1.0).unit) for y in range(SIZE) for x in range(SIZE)), 2))
