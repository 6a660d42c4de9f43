import sys


def long_lines(path, limit):
    found = []
    return found


limit, *paths = sys.argv[1:]
reports = [report for path in paths for report in long_lines(path, int(limit))]
for report in reports:
    print(report)
sys.exit(1 if reports else 0)
