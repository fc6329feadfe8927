"""A board of linked squares: random games of Hex with union-find, and a tiling search on sets."""
import random

SIZE = 9
EMPTY, RED, BLUE = 0, 1, 2


class Square:
    def __init__(self, board, position):
        self.board, self.position = board, position
        self.colour, self.parent, self.edges = EMPTY, self, 0

    def link(self):
        y, x = divmod(self.position, SIZE)
        self.neighbours = [
            self.board.squares[(y + dy) * SIZE + x + dx]
            for dx, dy in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 1)]
            if 0 <= x + dx < SIZE and 0 <= y + dy < SIZE
        ]

    def root(self, shorten=False):
        parent = self.parent
        if parent.position != self.position:
            parent = parent.root(shorten)
            if shorten:
                self.parent = parent
        return parent

    def play(self, colour):
        self.colour = colour
        line = self.position % SIZE if colour == RED else self.position // SIZE
        self.edges = (line == 0) | (line == SIZE - 1) << 1
        for neighbour in self.neighbours:
            if neighbour.colour == colour:
                other = neighbour.root(shorten=True)
                if other is not self:
                    other.parent = self
                    self.edges |= other.edges
        return self.root().edges == 3


class Board:
    def __init__(self):
        self.squares = [Square(self, position) for position in range(SIZE * SIZE)]
        for square in self.squares:
            square.link()

    def game(self):
        for square in self.squares:
            square.colour, square.parent = EMPTY, square
        free, colour = list(range(SIZE * SIZE)), RED
        while True:
            i = int(random.random() * len(free))
            free[i], free[-1] = free[-1], free[i]
            if self.squares[free.pop()].play(colour):
                return colour
            colour = RED if colour == BLUE else BLUE


def tilings(free, placements):
    if not free:
        return 1
    return sum(tilings(free - piece, placements) for piece in placements[min(free)] if piece <= free)


random.seed(1)
board = Board()
print(sum(board.game() == RED for _ in range(4000)))
width, height = 6, 6
placements = [
    [frozenset((cell, cell + step)) for step in (1, width) if step == width or (cell + 1) % width] for cell in range(width * height)
]
print(tilings(frozenset(range(width * height)), placements))
