"""Floats and attributes: a few bodies under gravity."""
import math


class Body:
    def __init__(self, index: int) -> None:
        angle, radius = index * 1.3, index * 2.0
        self.mass = 0.001 * index if index else 40.0
        self.x, self.y, self.z = radius * math.cos(angle), radius * math.sin(angle), 0.1 * index
        speed = math.sqrt(40.0 / radius) if index else 0.0
        self.vx, self.vy, self.vz = -speed * math.sin(angle), speed * math.cos(angle), 0.0


def advance(bodies: list[Body], dt: float) -> None:
    for i, a in enumerate(bodies):
        for b in bodies[i + 1:]:
            dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
            squared = dx * dx + dy * dy + dz * dz
            pull = dt / (squared * math.sqrt(squared))
            a.vx -= dx * b.mass * pull
            a.vy -= dy * b.mass * pull
            a.vz -= dz * b.mass * pull
            b.vx += dx * a.mass * pull
            b.vy += dy * a.mass * pull
            b.vz += dz * a.mass * pull
    for body in bodies:
        body.x += dt * body.vx
        body.y += dt * body.vy
        body.z += dt * body.vz


bodies = [Body(i) for i in range(6)]
for _ in range(50_000):
    advance(bodies, 0.001)
print(f"{sum(body.x for body in bodies):.4f}")
