"""Why there is no contract."""


class DraftingError(Exception):
    """Any failure to assemble."""


class TemplateFault(DraftingError):
    """Jinja could not load or render a template."""


class Unsettled(DraftingError):
    """Clauses that depend on each other's presence in a way that never comes to rest."""


class BadStructure(DraftingError):
    """A repeated clause or definition, or nesting that has no numerals."""


class Unresolved(DraftingError):
    """A reference or a term that leads nowhere."""
