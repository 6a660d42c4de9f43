"""Turns exact parts into whole cents.

A split is a flow: each cost sends its shares to one chain per fund, which carries the running total. The
audit rules bound every arc by the floor and ceiling of its exact value, and leaving an issued share has a
price of one letter. Once the flow is cheapest, the other cheapest flows differ from it by cycles of arcs
whose price, reduced by the nodes' potentials, is zero.
"""

from collections import defaultdict, deque
from heapq import heappop, heappush
from itertools import count

END = "end"


class _Network:
    def __init__(self):
        self.open = defaultdict(dict)  # open[a][b]: the price of one more cent from a to b, if it can go
        self.surplus = defaultdict(int)
        self.potential = defaultdict(int)
        self.region = defaultdict(int)  # no free cycle passes through two regions, now or later
        self._labels = count(1)

    def add(self, tail, head, numerator, denominator, issued=None):
        """An arc that starts as issued, or else at the nearest whole value. Returns its floor."""
        floor, rest = divmod(numerator, denominator)
        start = floor + (2 * rest > denominator) if issued is None else issued
        if rest:
            source, target = (tail, head) if start == floor else (head, tail)
            self.open[source][target] = int(issued is not None)
        self.surplus[tail] -= start
        self.surplus[head] += start
        return floor

    def balance(self):
        for node in list(self.surplus):
            while self.surplus[node] > 0:
                self._send_cheapest(node)

    def settle(self, tail, head, up):
        """Fix an arc for good, rounded up or down as wished if that is free. Returns 1 if it is up."""
        is_up = tail in self.open[head]
        source, target = (head, tail) if is_up else (tail, head)
        price = self.open[source].pop(target, None)
        if price is not None and up != is_up and self._reduced(source, target, price) == 0:
            return is_up ^ self._send_free(target, source)
        return is_up

    def _reduced(self, tail, head, price):
        return price + self.potential[tail] - self.potential[head]

    def _send_cheapest(self, start):
        turn, distances, came_from = count(1), {}, {}
        heap = [(0, 0, start, None)]
        while True:
            distance, _, node, previous = heappop(heap)
            if node in distances:
                continue
            distances[node], came_from[node] = distance, previous
            if self.surplus[node] < 0:
                break
            for head, price in self.open[node].items():
                if head not in distances:
                    heappush(heap, (distance + self._reduced(node, head, price), next(turn), head, node))
        for other, nearer in distances.items():
            self.potential[other] += nearer - distance
        self.surplus[start] -= 1
        self.surplus[node] += 1
        self._turn_path(came_from, node)

    def _send_free(self, start, goal):
        region = self.region[goal]
        if self.region[start] != region:
            return False
        came_from, queue = {start: None}, deque([start])
        while queue and goal not in came_from:
            node = queue.popleft()
            for head, price in self.open[node].items():
                if (
                    head not in came_from
                    and self.region[head] == region
                    and not self._reduced(node, head, price)
                ):
                    came_from[head] = node
                    queue.append(head)
        if goal in came_from:
            self._turn_path(came_from, goal)
        else:
            self.region.update(dict.fromkeys(came_from, next(self._labels)))
        return goal in came_from

    def _turn_path(self, came_from, head):
        while (tail := came_from[head]) is not None:
            self.open[head][tail] = -self.open[tail].pop(head)
            head = tail


def split_costs(costs, weights):
    """A row of shares for each cost, by the audit rules and the order of preference."""
    total, network, running, rows = sum(weights), _Network(), 0, []
    for line, cost in enumerate(costs):
        running += cost.cents
        network.surplus[line] += cost.cents
        rows.append([])
        for fund, weight in enumerate(weights):
            issued = cost.issued[fund] if cost.issued else None
            rows[-1].append(network.add(line, (line, fund), cost.cents * weight, total, issued))
            onward = (line + 1, fund) if line + 1 < len(costs) else END
            network.add((line, fund), onward, running * weight, total)
    network.surplus[END] -= running
    network.balance()
    return [
        [floor + network.settle(line, (line, fund), costs[line].cents > 0) for fund, floor in enumerate(row)]
        for line, row in enumerate(rows)
    ]
