"""Gives graders their fixtures when pytest is run on them directly."""

pytest_plugins = ["evaluation.kit.plugin"]
collect_ignore_glob = ["*/starter/*"]  # a starter's own tests are for the agent
