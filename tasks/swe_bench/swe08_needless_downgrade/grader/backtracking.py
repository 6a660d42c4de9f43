"""The README's search, to the letter. A catalog is {(mod, version): (needs, clashes[, replaces])}."""


def filled_by(catalog, pair):
    return [pair, *(item for replaces in catalog[pair][2:] for item in replaces.items())]


def is_consistent(catalog, wishes, filled, chosen):
    if len(dict(filled)) < len(filled):
        return False
    for needs, clashes, *_ in [(wishes, {}), *map(catalog.get, chosen)]:
        for mod, version in filled:
            if needs.get(mod) is not None and version not in needs[mod]:
                return False
            if mod in clashes and (clashes[mod] is None or version in clashes[mod]):
                return False
    return True


def first_selection(catalog, wishes, installed, chosen=()):
    filled = [item for pair in chosen for item in filled_by(catalog, pair)]
    if not is_consistent(catalog, wishes, filled, chosen):
        return None
    for mod in [*wishes, *(needed for pair in chosen for needed in catalog[pair][0])]:
        if mod not in dict(filled):
            pairs = [pair for pair in catalog if mod in dict(filled_by(catalog, pair))]
            pairs.sort(key=lambda pair: (pair not in installed.items(), pair[0] != mod, pair[0], -pair[1]))
            tries = (first_selection(catalog, wishes, installed, [*chosen, pair]) for pair in pairs)
            return next((found for found in tries if found is not None), None)
    return dict(chosen)


def expected(catalog, calls):
    catalog, wishes, installed, results = dict(catalog), {}, {}, []
    for name, argument in calls:
        if name == "withdraw":
            del catalog[argument]
        elif name == "publish":
            catalog.update(argument)
        elif name == "choices":
            versions = sorted((version for mod, version in catalog if mod == argument), reverse=True)
            results.append([v for v in versions if first_selection(catalog, wishes, {}, [(argument, v)])])
        elif (found := first_selection(catalog, argument, installed)) is not None:
            wishes, installed = argument, found
            results.append(found)
        else:
            left = list(argument)
            for mod in argument:
                if (
                    first_selection(catalog, {other: argument[other] for other in left if other != mod}, {})
                    is None
                ):
                    left.remove(mod)
            results.append(("impossible", left, installed))
    return results
