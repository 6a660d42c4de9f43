"""The minimalism track: gates, size and two judges. docs/minimalism.md has the method."""
