"""The engine: suites, the sandbox, grading and reports. It imports no Django."""
