"""Loading code: the task's packages, then the solution as a module or as a program."""

import importlib
import importlib.util
import runpy
import sys
from pathlib import Path
from types import ModuleType

# What solutions import from each package. Imported once, before any fork, it costs no test its CPU time.
_MODULES = {
    "matplotlib": ("matplotlib.pyplot", "matplotlib.backends.backend_agg"),
    "numpy": ("numpy", "numpy.random"),
    "pillow": ("PIL.Image",),
    "pyyaml": ("yaml",),
    "scikit-learn": tuple(
        f"sklearn.{name}" for name in ("compose", "ensemble", "impute", "linear_model", "model_selection")
    ),
    "scipy": ("scipy.stats",),
    "sqlalchemy": ("sqlalchemy.orm", "sqlalchemy.dialects.sqlite"),
}


def preload(packages: list[str]) -> None:
    for package in packages:
        for module in _MODULES.get(package.lower(), (package.replace("-", "_"),)):
            importlib.import_module(module)


def import_solution(path: Path, workspace: Path) -> ModuleType:
    root = path.parent
    while root != workspace and (root / "__init__.py").is_file():
        root = root.parent
    sys.path[:0] = dict.fromkeys([str(root), str(workspace)])
    if root != path.parent:
        dotted = ".".join(path.relative_to(root).with_suffix("").parts)
        return importlib.import_module(dotted.removesuffix(".__init__"))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path.name} is not a Python file")
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_program(path: Path, arguments: list[str]) -> None:
    sys.argv = [str(path), *arguments]
    sys.path.insert(0, str(path.parent))
    runpy.run_path(str(path), run_name="__main__")
