"""`mihaco web` and `mihaco worker` as on separate machines, each with its own folders and its own suite."""

import shutil

from tests.support.running_site import RunningSite
from tests.support.servers import free_port


class Machine(RunningSite):
    def __init__(self, folder, suite, *flags, **variables):
        self.suite, self.home, self.temporary = (folder / name for name in ("suite", "home", "tmp"))
        shutil.copytree(suite, self.suite)
        self.home.mkdir()
        self.temporary.mkdir()
        own = {"HOME": str(self.home), "TMPDIR": str(self.temporary)}
        super().__init__(folder, self.suite, *flags, **own | variables)
        self.earlier_output = ""

    def start(self):
        if self.process:
            self.earlier_output += self.output
        return super().start()


class Web(Machine):
    def __init__(self, *arguments, **variables):
        super().__init__(*arguments, **variables)
        self.role = ("web", "--no-baselines", "--port", str(free_port()))


class Worker(Machine):
    role = ("worker",)

    def process_of(self, queue):
        """None while the supervisor has yet to start another."""
        return next((each for each in self.running(queue) if each.ppid() == self.process.pid), None)
