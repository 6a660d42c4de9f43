"""A stride scheduler with lent turns, which jumps from one event to the next."""

from collections import Counter, defaultdict
from math import inf


def _flatten(steps, program):
    """Appends (kind, argument, the place after the step), with an "end" that closes each block."""
    for kind, argument, *body in steps:
        place = len(program)
        program.append(None)
        if body:
            _flatten(body[0], program)
            program.append(("end", None, None))
        program[place] = (kind, argument, len(program))
    return program


class Job:
    def __init__(self, number, arrival, priority, cost, steps):
        self.number, self.priority, self.cost = number, priority, cost
        self.program, self.place = _flatten(steps, []), 0
        self.blocks = []  # (lock or None, deadline, limit of `paid`, the place after it), outermost first
        self.due_at, self.work, self.awaited = arrival, 0, None
        self.meter = self.paid = 0


class Machine:
    def __init__(self, jobs):
        self.jobs = [Job(number, *job) for number, job in enumerate(jobs)]
        self.holders, self.waiters = (
            defaultdict(dict),
            defaultdict(dict),
        )  # for each lock, whether each job shares
        self.now, self.log = 0, []

    def run(self):
        contenders = {}
        while self.now < inf:
            self.settle()
            previous, contenders = contenders, {}
            for job in self.jobs:
                if runners := [other for other in self.ahead([job]) if other.work]:
                    contenders[job] = min(runners, key=lambda runner: runner.number)
            for job in contenders.keys() - previous.keys():
                meters = [old.meter for old in previous if old in contenders and old.priority == job.priority]
                job.meter = max(job.meter, min(meters, default=0))
            timers = [job.due_at for job in self.jobs] + [
                block[1] for job in self.jobs for block in job.blocks
            ]
            alarm = min(timers, default=inf)
            if contenders:
                self.work(contenders, alarm - self.now)
            else:
                self.now = alarm
        return self.log, [job.paid for job in self.jobs]

    def note(self, job, event, lock=None):
        self.log.append((self.now, job.number, event, lock))

    def ahead(self, jobs):
        """The jobs, and those that they are behind."""
        found, stack = set(jobs), list(jobs)
        while stack:
            if (lock := stack.pop().awaited) is not None:
                stack += self.holders[lock].keys() - found
                found.update(self.holders[lock])
        return found

    def fits(self, lock, shares):
        return all(shares and other for other in self.holders[lock].values())

    def settle(self):
        while True:
            if job := next((job for job in self.jobs if job.due_at == self.now), None):
                self.advance(job)
            elif late := [
                (j, i)
                for j in self.jobs
                for i, block in enumerate(j.blocks)
                if block[1] <= self.now or block[2] <= j.paid
            ]:
                self.abandon(*late[0])
            else:
                return

    def advance(self, job):
        job.due_at = inf
        while job.place < len(job.program):
            kind, argument, after = job.program[job.place]
            job.place += 1
            if kind == "run":
                job.work = argument
                return
            if kind == "sleep":
                job.due_at = self.now + argument
                return
            if kind == "end":
                self.leave(job)
            elif kind == "within":
                job.blocks.append((None, self.now + argument, inf, after))
            elif kind == "spend":
                job.blocks.append((None, inf, job.paid + argument, after))
            elif job in self.ahead(self.holders[argument]):
                self.note(job, "refused", argument)
                job.place = after
            elif self.fits(argument, kind == "share") and not self.waiters[argument]:
                self.take(job, argument, kind == "share")
            else:
                job.awaited = argument
                self.waiters[argument][job] = kind == "share"
                self.hand_over()
                return
        self.note(job, "done")

    def take(self, job, lock, shares):
        self.holders[lock][job] = shares
        job.blocks.append((lock, inf, inf, job.program[job.place - 1][2]))
        self.note(job, "took", lock)

    def leave(self, job):
        lock, _, _, job.place = job.blocks.pop()
        if lock is not None:
            del self.holders[lock][job]
            self.hand_over()

    def hand_over(self):
        while locks := [
            lock
            for lock, waiters in self.waiters.items()
            if any(self.fits(lock, s) for s in waiters.values())
        ]:
            urgency = {}
            for job in sorted(self.jobs, key=lambda job: -job.priority):
                if job not in urgency:
                    urgency = dict.fromkeys(self.ahead([job]), job.priority) | urgency
            for lock in sorted(locks):
                heir = max(self.waiters[lock], key=urgency.get)
                if self.fits(lock, shares := self.waiters[lock][heir]):
                    self.rouse(heir)
                    self.take(heir, lock, shares)
                    break
            else:
                return

    def rouse(self, job):
        if job.awaited is not None:
            del self.waiters[job.awaited][job]
        job.due_at, job.work, job.awaited = self.now, 0, None

    def abandon(self, job, depth):
        self.note(job, "gave up")
        self.rouse(job)
        self.hand_over()
        while len(job.blocks) > depth:
            self.leave(job)

    def work(self, contenders, horizon):
        """Spends ticks until a run ends or a job has spent its allowance, or `horizon` of them.

        A job's turns have the ranks meter * jobs + number, an arithmetic series, and are served in order
        of rank. So the last turn to serve is found by bisection.
        """
        top, scale = max(job.priority for job in contenders), len(self.jobs)
        payers = [
            (job, worker, job.meter * scale + job.number, job.cost * scale)
            for job, worker in contenders.items()
            if job.priority == top
        ]

        def turns(rank):
            return [
                (job, worker, (rank - first) // gap + 1)
                for job, worker, first, gap in payers
                if first <= rank
            ]

        def enough(rank):
            done = Counter()
            for _, worker, count in turns(rank):
                done[worker] += count
            return done.total() >= horizon or any(count >= worker.work for worker, count in done.items())

        low = min(first for _, _, first, _ in payers)
        high = min(first + gap * (min(worker.work, horizon) - 1) for _, worker, first, gap in payers)
        for job, _, first, gap in payers:
            allowance = min((block[2] for block in job.blocks), default=inf) - job.paid
            high = min(high, first + gap * (allowance - 1))
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if enough(middle) else (middle + 1, high)
        served = turns(low)
        self.now += sum(count for _, _, count in served)
        for job, worker, count in served:
            job.meter += count * job.cost
            job.paid += count
            worker.work -= count
            if not worker.work:
                worker.due_at = self.now


def simulate(jobs):
    return Machine(jobs).run()
