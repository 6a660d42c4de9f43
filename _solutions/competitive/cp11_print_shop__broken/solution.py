"""The fairest loads by decomposition: try the ideal loads, and split the shop at a minimum cut if they fail.

A sheet costs the time at which its press then finishes; of two equal times, the one that replaces the later
time is the cheaper. Fairest plans differ only by exchanges of sheets with equal costs.
"""

Press = tuple[int, int]
Order = tuple[int, dict[int, int]]
Plan = dict[int, dict[int, int]]  # press -> order -> sheets


def fair_shares(presses: list[Press], orders: list[Order]) -> list[tuple[int, int]]:
    everyone = range(len(presses))
    plan = _fairest_plan(presses, orders)
    loads = [sum(plan[press].values()) for press in everyone]
    passes_to = [0] * len(presses)
    for order, (_, plates) in enumerate(orders):
        takers = sum(1 << press for press, limit in plates.items() if plan[press].get(order, 0) < limit)
        for press in plates:
            if order in plan[press]:
                passes_to[press] |= takers
    for via in everyone:
        passes_to = [bits | passes_to[via] if bits >> via & 1 else bits for bits in passes_to]
    fewest, most = list(loads), list(loads)
    offers = [_cost(press, load + 1) for press, load in zip(presses, loads, strict=True)]
    for giver in everyone:
        saving = _cost(presses[giver], loads[giver])
        for taker in everyone:
            if offers[taker] == saving and passes_to[giver] >> taker & 1:
                fewest[giver], most[taker] = loads[giver] - 1, loads[taker] + 1
    return list(zip(fewest, most, strict=True))


def _cost(press: Press, sheet: int) -> tuple[int, int]:
    warm_up, minutes = press
    finish = warm_up + sheet * minutes
    return finish, minutes - finish


def _fairest_plan(presses: list[Press], orders: list[Order]) -> Plan:
    plan: Plan = {press: {} for press in range(len(presses))}
    shops = [dict(enumerate(orders))]
    for shop in filter(None, shops):
        settled = {press: sum(plan[press].values()) for _, plates in shop.values() for press in plates}
        ideal = _ideal_loads(presses, settled, sum(sheets for sheets, _ in shop.values()))
        attempt, stuck, crowded = _assign(shop, ideal)
        if not stuck:
            for press, given in attempt.items():
                plan[press] |= given
            continue
        inside, outside = {}, {}
        for order, (sheets, plates) in shop.items():
            near = {press: limit for press, limit in plates.items() if press in crowded}
            far = {press: limit for press, limit in plates.items() if press not in crowded}
            if order in stuck:
                for press, limit in far.items():
                    plan[press][order] = limit
                if sheets := sheets - sum(far.values()):
                    inside[order] = (sheets, near)
            else:
                outside[order] = (sheets, far)
        shops += [inside, outside]
    return plan


def _ideal_loads(presses: list[Press], settled: dict[int, int], sheets: int) -> dict[int, int]:
    """The fairest loads on top of the settled ones, if any of those presses could print any sheet."""
    clocks = [(presses[p][0] + load * presses[p][1], presses[p][1]) for p, load in settled.items()]
    low, high = 0, min(free + sheets * pace for free, pace in clocks)
    while high - low > 1:
        middle = (low + high) // 2
        if sum((middle - free) // pace for free, pace in clocks if free < middle) < sheets:
            low = middle
        else:
            high = middle
    loads = {p: max(0, (low - free) // pace) for p, (free, pace) in zip(settled, clocks, strict=True)}
    cheapest = sorted(loads, key=lambda p: _cost(presses[p], settled[p] + loads[p] + 1))
    for press in cheapest[: sheets - sum(loads.values())]:
        loads[press] += 1
    return loads


def _assign(shop: dict[int, Order], loads: dict[int, int]) -> tuple[Plan, set[int], set[int]]:
    """A maximum flow within the loads, and the orders and presses that its leftover sheets can reach."""
    room, plan = dict(loads), {press: {} for press in loads}
    left = {order: sheets for order, (sheets, _) in shop.items()}
    while True:
        queue = [order for order, sheets in left.items() if sheets]
        from_press, from_order = dict.fromkeys(queue), {}
        for order in queue:
            for press, limit in shop[order][1].items():
                if press not in from_order and plan[press].get(order, 0) < limit:
                    from_order[press] = order
                    for other in plan[press]:
                        if other not in from_press:
                            from_press[other] = press
                            queue.append(other)
        ends = [press for press in from_order if room[press]]
        if not ends:
            return plan, set(from_press), set(from_order)
        for end in ends:
            path, press, amount = [], end, room[end]
            while amount and press is not None:
                order = from_order[press]
                path.append((order, press))
                amount = min(amount, shop[order][1][press] - plan[press].get(order, 0))
                press = from_press[order]
                amount = min(amount, left[order] if press is None else plan[press].get(order, 0))
            if not amount:
                continue
            room[end] -= amount
            left[order] -= amount
            for order, press in path:
                plan[press][order] = plan[press].get(order, 0) + amount
                if (giver := from_press[order]) is not None:
                    plan[giver][order] -= amount
                    if not plan[giver][order]:
                        del plan[giver][order]
