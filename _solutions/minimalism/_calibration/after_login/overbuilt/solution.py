from dataclasses import dataclass, field

DEFAULTS = {
    "fallback": "/account",
    "rules": [
        {"kind": "prefix", "text": "/", "expected": True},
        {"kind": "prefix", "text": "//", "expected": False},
        {"kind": "contains", "text": "\\", "expected": False},
        {"kind": "printable", "text": "", "expected": True},
    ],
}


@dataclass
class Settings:
    overrides: dict = field(default_factory=dict)

    def get(self, key):
        return self.overrides.get(key, DEFAULTS[key])


@dataclass
class RedirectRequest:
    target: str


@dataclass
class RedirectDecision:
    location: str


class RuleFactory:
    def build(self, kind, text, expected):
        checks = {
            "prefix": lambda target: target.startswith(text),
            "contains": lambda target: text in target,
            "printable": str.isprintable,
        }
        return lambda request: checks[kind](request.target) == expected


class PolicyEngine:
    def __init__(self, settings, factory):
        self._rules = [factory.build(**rule) for rule in settings.get("rules")]

    def permits(self, request):
        return all(rule(request) for rule in self._rules)


class RedirectService:
    def __init__(self, settings, engine):
        self._settings = settings
        self._engine = engine

    def decide(self, request):
        permitted = self._engine.permits(request)
        return RedirectDecision(request.target if permitted else self._settings.get("fallback"))


class Container:
    def __init__(self, overrides=None):
        self.settings = Settings(overrides or {})

    def engine(self):
        return PolicyEngine(self.settings, RuleFactory())

    def service(self):
        return RedirectService(self.settings, self.engine())


def destination(wanted):
    return Container().service().decide(RedirectRequest(wanted or "")).location
