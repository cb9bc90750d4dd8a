"""Runs small random nests one iteration at a time, and holds aicpu-lint --reuse to what happens.

usage: enumerate.py COUNT SEED
"""

import collections
import fractions
import itertools
import json
import random
import subprocess
import sys

NAMES = "ijk"
RANKS = {"A": 2, "B": 2, "V": 1, "total": 0, "t": 0}
LINE = 4  # elements; a cache of four such lines makes small nests worth reordering

Access = collections.namedtuple("Access", "array rows")  # a row is its coefficients, and an offset
Statement = collections.namedtuple("Statement", "level side target sign sources guard")
Loop = collections.namedtuple("Loop", "first last step")


def value(row, point):
    return row[-1] + sum(a * x for a, x in zip(row[:-1], point))


def spell(row):
    return " + ".join([f"{a} * {name}" for a, name in zip(row[:-1], NAMES) if a] + [str(row[-1])])


def text(access):
    return access.array + "".join(f"[{spell(row)}]" for row in access.rows)


class Nest:
    def __init__(self, dice):
        self.dice = dice
        self.depth = dice.choice([1, 2, 2, 2, 3, 3])
        self.loops = [self.make_loop(level) for level in range(self.depth)]
        self.matrices = {}
        last = self.depth - 1
        places = [(level, -1) for level in range(last) if dice.random() < 0.3]
        places += [(last, 0)] * dice.randint(1, 2)
        places += [(level, 1) for level in reversed(range(last)) if dice.random() < 0.3]
        self.statements = [self.make_statement(*place) for place in places]

    def make_loop(self, level):
        def bound(offset):
            row = [0, 0, 0, offset]
            if level and self.dice.random() < 0.2:
                row[self.dice.randrange(level)] = 1
            return row

        low, high = bound(self.dice.randint(0, 1)), bound(self.dice.randint(3, 6))
        step = self.dice.choice([1, 1, 1, 1, 2, -1, -2])
        return Loop(low, high, step) if step > 0 else Loop(high, low, step)

    def make_row(self, level):
        row = [0, 0, 0]
        for _ in range(self.dice.choice([0, 1, 1, 1, 1, 1, 2])):
            row[self.dice.randint(0, level)] = self.dice.choice([1, 1, 1, 1, 2, -1])
        return row

    def make_access(self, level):
        array = self.dice.choice(["A"] * 6 + ["B"] * 6 + ["V"] * 3 + ["total", "t"])
        if (array, level) not in self.matrices or self.dice.random() < 0.15:
            self.matrices[array, level] = [self.make_row(level) for _ in range(RANKS[array])]
        return Access(array, [row + [self.dice.randint(30, 32)] for row in self.matrices[array, level]])

    def make_statement(self, level, side):
        sources = [self.make_access(level) for _ in range(self.dice.randint(1, 2))]
        guard = self.make_row(level) + [-2] if self.dice.random() < 0.1 else None
        return Statement(level, side, self.make_access(level), self.dice.choice(["=", "=", "+="]), sources, guard)

    def source(self, name):
        def statements(level, side):
            return [
                (f"if ({spell(s.guard)} >= 0) " if s.guard else "")
                + f"{text(s.target)} {s.sign} 7 * {' + 3 * '.join(map(text, s.sources))};"
                for s in self.statements
                if (s.level, s.side) == (level, side)
            ]

        lines = [f"unsigned {name}(unsigned t) {{"]
        for level, (first, last, step) in enumerate(self.loops):
            x = NAMES[level]
            lines += [f"for (int {x} = {spell(first)}; {x} {'<=' if step > 0 else '>='} {spell(last)}; {x} += {step}) {{"]
            lines += statements(level, -1) + statements(level, 0)
        for level in reversed(range(self.depth)):
            lines += statements(level, 1) + ["}"]
        return "\n".join(lines + ["return t; }\n"])

    def run(self, point=()):
        """Yields each statement's number and its counters, in the written order."""
        level = len(point)
        first, last, step = self.loops[level]
        for x in range(value(first, point), value(last, point) + (1 if step > 0 else -1), step):
            here = point + (x,)
            mine = [(n, s) for n, s in enumerate(self.statements) if s.level == level]
            mine = [(n, s) for n, s in mine if not s.guard or value(s.guard, here) >= 0]
            yield from ((n, here) for n, s in mine if s.side <= 0)
            if level + 1 < self.depth:
                yield from self.run(here)
            yield from ((n, here) for n, s in mine if s.side > 0)

    def accesses(self):
        """Each with its statement's number, and whether it writes."""
        for n, s in enumerate(self.statements):
            reads = s.sources + [s.target] * (s.sign == "+=")
            uses = [(n, a, False) for a in reads] + [(n, s.target, True)]
            yield from (use for use in uses if use[1].rows)

    def time(self, level, x):
        return x if self.loops[level].step > 0 else -x


def cell(access, point):
    return (access.array, *(value(row, point) for row in access.rows))


def rank(rows):
    rows = [[fractions.Fraction(a) for a in row] for row in rows if any(row)]
    if not rows:
        return 0
    pivot, at = rows[0], next(i for i, a in enumerate(rows[0]) if a)
    return 1 + rank([[a - b * row[at] / pivot[at] for a, b in zip(row, pivot)] for row in rows[1:]])


def distances_by_pair(nest, accesses):
    """For each two accesses: how far the second is from the first, where it comes to its element."""
    visits = collections.defaultdict(list)
    for n, point in nest.run():
        for index, (owner, access, _) in enumerate(accesses):
            if owner == n:
                visits[cell(access, point)].append((index, point))
    found = collections.defaultdict(set)
    for visitors in visits.values():
        for (a, p), (b, q) in itertools.combinations(visitors, 2):
            found[a, b].add(tuple(y - x for x, y in zip(p, q)))
    return found


def check_accesses(nest, accesses, distances, report):
    assert len(report["accesses"]) == len(accesses)
    for index, ((n, access, writes), told) in enumerate(zip(accesses, report["accesses"])):
        level = nest.statements[n].level
        matrix = [row[: nest.depth] for row in access.rows]
        assert (told["text"], told["write"], told["matrix"]) == (text(access), writes, matrix)
        assert told["offset"] == [row[-1] for row in access.rows]
        assert told["self_temporal"] == level + 1 - rank(matrix) == rank(told["directions"])
        assert all(value(row + [0], way) == 0 for row in matrix for way in told["directions"])
        assert told["revisits"] == ((index, index) in distances)
        here, there = cell(access, [0] * 3), cell(access, [0] * level + [nest.loops[level].step])
        assert told["self_spatial"] == (here[:-1] == there[:-1] and abs(here[-1] - there[-1]) < LINE)


def check_dependences(nest, accesses, distances, report):
    signs = {(1,): "<", (0,): "=", (-1,): ">", (0, 1): "<=", (-1, 0): ">="}
    expected = {}
    for (a, b), found in distances.items():
        kind = {(True, False): "RAW", (False, True): "WAR", (True, True): "WAW"}.get((accesses[a][2], accesses[b][2]))
        columns = [set(column) for column in zip(*found)]
        ways = [{(nest.time(level, x) > 0) - (nest.time(level, x) < 0) for x in c} for level, c in enumerate(columns)]
        if kind:
            expected[a, b] = (kind, [min(c) if len(c) == 1 else None for c in columns],
                              [signs.get(tuple(sorted(way)), "*") for way in ways])
    told = {(d["from_access"], d["to_access"]): (d["kind"], d["distance"], d["direction"])
            for d in report["dependences"] if d["from_access"] is not None}
    assert told == expected, (told, expected)


def check_groups(nest, accesses, distances, report):
    group_of = {}
    for number, group in enumerate(report["groups"]):
        for link in group["links"]:
            a, b = link["from"], link["to"]
            group_of[a] = group_of[b] = number
            if link["temporal"]:
                assert tuple(link["distance"]) in distances[a, b]
            else:
                assert (a, b) not in distances and (b, a) not in distances
                points = [[p for n, p in nest.run() if n == accesses[x][0]] for x in (a, b)]
                pairs = [(cell(accesses[a][1], p), cell(accesses[b][1], q)) for p, q in itertools.product(*points)
                         if [y - x for x, y in zip(p, q)] == link["distance"]]
                assert any(x[:-1] == y[:-1] and abs(x[-1] - y[-1]) < LINE for x, y in pairs)
    for a, b in distances:
        if a != b and report["accesses"][a]["matrix"] == report["accesses"][b]["matrix"]:
            assert group_of[a] == group_of[b]


def execute(nest, instances):
    memory = {}
    for n, point in instances:
        s = nest.statements[n]
        old, *sources = [memory.get(cell(a, point), hash(cell(a, point)[1:]) + 1) for a in [s.target] + s.sources]
        memory[cell(s.target, point)] = (7 * sources[0] + 3 * sum(sources[1:]) + old * (s.sign == "+=")) % 2**32
    return memory


def check_order(nest, names):
    """Statements between the loops that move get nests of their own, as the advice says."""
    order = [NAMES.index(name) for name in names]
    moved = [level for level, loop in enumerate(order) if loop != level]

    def when(instance):
        n, point = instance
        s = nest.statements[n]
        is_split = moved[0] <= s.level < moved[-1]
        key = []
        for level in range(s.level + 1):
            if level == moved[0]:
                key.append(s.side * (moved[-1] - s.level) if is_split else 0)
            loop = level if is_split else order[level]
            key += [nest.time(loop, point[loop]), s.side if level == s.level else 0]
        return key + [n]

    assert execute(nest, sorted(nest.run(), key=when)) == execute(nest, nest.run())


def main(count, seed):
    dice = random.Random(seed)
    nests = [Nest(dice) for _ in range(count)]
    with open("random.aicpu", "w") as file:
        file.write("unsigned A[99][99], B[99][99], V[99], total;\n")
        file.writelines(nest.source(f"f{i}") for i, nest in enumerate(nests))
    command = ["aicpu-lint", "--reuse", "--format=json", f"--cache-line={4 * LINE}", f"--cache-size={16 * LINE}"]
    reports = json.loads(subprocess.run(command + ["random.aicpu"], check=True, stdout=subprocess.PIPE).stdout)["nests"]
    assert len(reports) == count
    tally = collections.Counter()
    for nest, report in zip(nests, reports):
        try:
            assert not report["skipped"]
            accesses = list(nest.accesses())
            distances = distances_by_pair(nest, accesses)
            for check in check_accesses, check_dependences, check_groups:
                check(nest, accesses, distances, report)
            if "interchange" in report:
                check_order(nest, report["interchange"]["order"])
                assert report["best_order"] in (report["loops"], report["interchange"]["order"])
                tally.update(advised=1, split=bool(report["interchange"]["splits"]))
            else:
                assert report["best_order"] == report["loops"]
            tally.update(forbidden="forbidden" in report, dependences=len(report["dependences"]))
        except AssertionError:
            print(nest.source("f"), json.dumps(report), file=sys.stderr)
            raise
    assert tally["advised"] > count // 20 and tally["split"] and tally["forbidden"], tally
    print(f"{count} nests agree:", dict(tally))


main(int(sys.argv[1]), int(sys.argv[2]))
