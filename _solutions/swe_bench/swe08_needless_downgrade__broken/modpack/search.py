"""The search of the README."""

from .releases import get_on


def select(catalog, wishes, installed):
    """{mod: version} in the order of choosing, or None."""

    def extend(chosen):
        called_for = (mod for needs in (wishes, *(each.needs for each in chosen.values())) for mod in needs)
        filled = {mod for release in chosen.values() for mod in release.fills}
        mod = next((mod for mod in called_for if mod not in filled), None)
        if mod is None:
            return {release.mod: release.version for release in chosen.values()}
        for release in catalog.releases(mod, installed):
            if release in catalog.dead_ends or not release.meets(wishes):
                continue
            if all(get_on(release, other) for other in chosen.values()):
                selection = extend({**chosen, release.mod: release})
                if selection is not None:
                    return selection
            catalog.dead_ends.add(release)
        return None

    return extend({})
