"""Small methods on a class hierarchy: stations of a factory that pass jobs along linked queues."""

IDLE, BUSY, BLOCKED = 0, 1, 2
log = {"moved": 0}


class Job:
    def __init__(self, link, number, kind):
        self.link = link
        self.number = number
        self.kind = kind
        self.marks = [0] * 4

    def append_to(self, queue):
        self.link = None
        if queue is None:
            return self
        last = queue
        while last.link is not None:
            last = last.link
        last.link = self
        return queue


class State:
    def __init__(self):
        self.has_work = False
        self.is_waiting = True
        self.is_held = False

    def is_stopped(self):
        return self.is_held or (not self.has_work and self.is_waiting)

    def wake(self):
        self.has_work = True
        self.is_waiting = False
        return self


class Station(State):
    count = 0

    def __init__(self, floor, target):
        State.__init__(self)
        self.floor = floor
        self.target = target
        self.queue = None
        self.done = 0
        Station.count += 1

    def receive(self, job):
        self.queue = job.append_to(self.queue)
        return self.wake()

    def step(self):
        job = self.queue
        self.queue = job.link
        if self.queue is None:
            self.has_work, self.is_waiting = False, True
        self.done += 1
        self.floor.moves += 1
        return self.floor.find(self.work(job)).receive(job)


class Drill(Station):
    def work(self, job):
        assert isinstance(job, Job)
        for i in range(len(job.marks)):
            job.marks[i] = (job.marks[i] + job.number + i) % 26
        return self.target


class Sorter(Station):
    def __init__(self, floor, target, other):
        super().__init__(floor, target)
        self.other = other
        self.control = 1

    def work(self, job):
        if self.control & 1 == 0:
            self.control //= 2
            return self.target
        self.control = self.control // 2 ^ 0xD008
        return self.other


class Paint(Station):
    def work(self, job):
        job.kind = BUSY if job.kind == IDLE else IDLE
        return self.target


class Floor:
    def __init__(self):
        self.moves = 0
        self.stations = [Sorter(self, 1, 2), Drill(self, 3), Paint(self, 4), Paint(self, 0), Sorter(self, 0, 5), Paint(self, 0)]

    def find(self, number):
        station = self.stations[number]
        if station is None:
            raise LookupError(number)
        return station

    def run(self, moves):
        while self.moves < moves:
            for station in self.stations:
                if not station.is_stopped():
                    station.step()


floor = Floor()
for number in range(8):
    floor.find(number % 3).receive(Job(None, number, IDLE))
floor.run(700_000)
print([station.done for station in floor.stations], Station.count)
