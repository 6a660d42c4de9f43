"""The statement, one tick at a time, with a generator for each job."""


class Overdue(Exception):
    pass


def tick_by_tick(jobs, skip=False):
    """With `skip`, whole periods are left out once the differences between the payers' meters repeat."""
    everyone = range(len(jobs))
    now, log, held, queue, shares = 0, [], [], [], {}
    budgets = [[] for _ in jobs]
    meter, paid, deadlines = [0] * len(jobs), [0] * len(jobs), [[] for _ in jobs]
    state = [("sleep", job[0]) for job in jobs]

    def holders(lock):
        return [(j, kind) for j, name, kind in held if name == lock]

    def ahead(j):
        return {j}.union(*(ahead(k) for k, _ in holders(state[j][1]))) if state[j][0] == "wait" else {j}

    def fits(lock, kind):
        return not holders(lock) or {kind, *(other for _, other in holders(lock))} == {"share"}

    def waiters(lock):
        return [j for j in queue if state[j] == ("wait", lock)]

    def offer():
        for lock in sorted({name for kind, name in state if kind == "wait"}):
            heir = max(waiters(lock), key=lambda w: max(jobs[j][1] for j in everyone if w in ahead(j)))
            if fits(lock, shares[heir]):
                held.append((heir, lock, shares[heir]))
                state[heir] = ("sleep", now)
                log.append((now, heir, "took", lock))
                offer()
                return

    def is_late(j):
        return any(at <= now for at in deadlines[j]) or any(most <= paid[j] for most in budgets[j])

    def perform(j, steps):
        for kind, what, *body in steps:
            if kind in ("run", "sleep"):
                yield kind, what if kind == "run" else now + what
            elif kind in ("within", "spend"):
                limits = deadlines[j] if kind == "within" else budgets[j]
                limits.append(what + (now if kind == "within" else paid[j]))
                try:
                    yield from perform(j, *body)
                    limits.pop()
                except Overdue:
                    limits.pop()
                    if is_late(j):
                        raise
                    yield "sleep", now
            elif any(j in ahead(k) for k, _ in holders(what)):
                log.append((now, j, "refused", what))
            else:
                if waiters(what) or not fits(what, kind):
                    queue[:], shares[j] = [*(other for other in queue if other != j), j], kind
                    yield "wait", what
                else:
                    held.append((j, what, kind))
                    log.append((now, j, "took", what))
                try:
                    yield from perform(j, *body)
                finally:
                    held.remove((j, what, kind))
                    offer()

    programs = [perform(j, jobs[j][3]) for j in everyone]
    previous, seen = [], {}
    while True:
        while True:
            if due := [j for j in everyone if state[j] in (("sleep", now), ("run", 0))]:
                state[due[0]] = next(programs[due[0]], ("done", None))
                if state[due[0]][0] == "done":
                    log.append((now, due[0], "done", None))
                offer()
            elif late := [j for j in everyone if is_late(j)]:
                log.append((now, late[0], "gave up", None))
                state[late[0]] = ("sleep", now)
                offer()
                programs[late[0]].throw(Overdue())
            else:
                break
            seen = {}
        alarms = [at for kind, at in state if kind == "sleep"] + [at for own in deadlines for at in own]
        runners = [[k for k in ahead(j) if state[k][0] == "run"] for j in everyone]
        contenders = [j for j in everyone if runners[j]]
        for j in set(contenders) - set(previous):
            peers = [meter[k] for k in contenders if k in previous and jobs[k][1] == jobs[j][1]]
            meter[j] = max(meter[j], min(peers, default=0))
        previous = contenders
        if not contenders:
            if not alarms:
                return log, paid
            now = min(alarms)
            continue
        payer = min(contenders, key=lambda j: (-jobs[j][1], meter[j], j))
        if skip:
            shape = tuple(meter[j] - meter[payer] for j in contenders if jobs[j][1] == jobs[payer][1])
            if shape in seen:
                then, old_paid, old_state = seen[shape]
                work = {j: old_state[j][1] - state[j][1] for j in everyone if old_state[j] != state[j]}
                room = [(state[j][1] - 1) // work[j] for j in work]
                rates = {j: paid[j] - old_paid[j] for j in everyone if paid[j] > old_paid[j]}
                room += [(most - paid[j] - 1) // rates[j] for j in rates for most in budgets[j]]
                periods = min(room + [(at - now - 1) // (now - then) for at in alarms])
                now += periods * (now - then)
                for j in everyone:
                    more = periods * (paid[j] - old_paid[j])
                    paid[j], meter[j] = paid[j] + more, meter[j] + more * jobs[j][2]
                for j in work:
                    state[j] = ("run", state[j][1] - periods * work[j])
                seen = {}
            seen[shape] = (now, list(paid), list(state))
        worker = min(runners[payer])
        state[worker] = ("run", state[worker][1] - 1)
        meter[payer] += jobs[payer][2]
        paid[payer] += 1
        now += 1
