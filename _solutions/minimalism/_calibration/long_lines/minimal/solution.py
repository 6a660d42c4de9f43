import sys

limit, *paths = sys.argv[1:]
status = 0
for path in paths:
    with open(path, encoding="utf-8") as file:
        for number, line in enumerate(file, 1):
            length = len(line.rstrip("\n"))
            if length > int(limit):
                print(f"{path}:{number}: {length}")
                status = 1
sys.exit(status)
