"""The `mihaco` command. `bench`, `eval` and `compare` need no server; everything else is a Django command."""

import importlib
import importlib.metadata
import os
import sys

from evaluation.errors import EngineError, InputError

_WITHOUT_SERVER = {
    "bench": "evaluation.commands.bench",
    "eval": "evaluation.commands.eval",
    "compare": "evaluation.commands.compare",
}
_USAGE = """\
usage: mihaco COMMAND [options]

  up       run the site and its workers
  web      run the site alone
  worker   run the workers alone
  token    print a new API token for the admin
  bench    list, check, scaffold, run and score tasks in the terminal
  eval     run and judge scenarios in the terminal
  compare  say whether two results files differ by more than chance
  import   put a results file on the board

`mihaco COMMAND --help` explains one. `mihaco help` lists Django's own, such as changepassword."""


def main(arguments: list[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except (InputError, EngineError) as error:
        print(f"mihaco: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("mihaco: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `mihaco bench --list-tasks | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _run(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(_USAGE)
    elif arguments[0] == "--version":
        print(importlib.metadata.version("mihaco"))
    elif module := _WITHOUT_SERVER.get(arguments[0]):
        return importlib.import_module(module).main(arguments[1:])
    else:
        _run_with_django(arguments[0], arguments[1:])
    return 0


def _run_with_django(name: str, arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "mihaco_site.settings"
    import django
    from django.core import management

    django.setup()
    if name != "help":
        if name not in management.get_commands():
            raise InputError(f"There is no command {name!r}. See: mihaco --help")
        # Left to Django, a wrong flag would bring a screenful of usage.
        command = management.load_command_class(management.get_commands()[name], name)
        try:
            command.create_parser("mihaco", name).parse_args(arguments)
        except management.CommandError as error:
            raise InputError(f"{str(error).removeprefix('Error: ')} (see: mihaco {name} --help)") from None
    management.execute_from_command_line(["mihaco", name, *arguments])
