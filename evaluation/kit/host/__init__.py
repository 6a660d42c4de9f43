"""The solution's side of the wire. It runs inside the sandbox, and the grader believes none of it."""
