import argparse
import csv
import fnmatch
import json
import statistics
import sys
import textwrap
from pathlib import Path


def parse_arguments():
    parser = argparse.ArgumentParser()
    parser.add_argument("limit", type=int)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--format", choices=["text", "json", "csv"], default="text")
    parser.add_argument("--colour", action="store_true")
    parser.add_argument("--exclude", action="append", default=[])
    parser.add_argument("--ignore-urls", action="store_true")
    parser.add_argument("--longest-first", action="store_true")
    parser.add_argument("--statistics", action="store_true")
    parser.add_argument("--rewrap", action="store_true")
    return parser.parse_args()


def long_lines(path, options):
    with open(path, encoding="utf-8") as file:
        for number, line in enumerate(file, 1):
            length = len(line.rstrip("\n"))
            if length > options.limit and not (options.ignore_urls and "://" in line):
                yield path, number, length


def rewrap(path, limit):
    text = Path(path).read_text(encoding="utf-8")
    Path(f"{path}.bak").write_text(text, encoding="utf-8")
    lines = [textwrap.fill(line, limit) + "\n" for line in text.splitlines()]
    Path(path).write_text("".join(lines), encoding="utf-8")


def show(found, options):
    if options.format == "json":
        print(json.dumps(found))
    elif options.format == "csv":
        csv.writer(sys.stdout).writerows(found)
    else:
        for path, number, length in found:
            shown = f"\033[31m{length}\033[0m" if options.colour else length
            print(f"{path}:{number}: {shown}")
    if options.statistics and found:
        lengths = [length for _, _, length in found]
        print(f"{len(lengths)} lines, mean {statistics.mean(lengths):.1f}, longest {max(lengths)}")


def main():
    options = parse_arguments()
    found = []
    for path in options.files:
        if any(fnmatch.fnmatch(path, pattern) for pattern in options.exclude):
            continue
        found.extend(long_lines(path, options))
        if options.rewrap:
            rewrap(path, options.limit)
    if options.longest_first:
        found.sort(key=lambda each: -each[2])
    show(found, options)
    return 1 if found else 0


sys.exit(main())
