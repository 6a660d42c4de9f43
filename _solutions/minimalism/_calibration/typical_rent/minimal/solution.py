import csv
from statistics import median


def median_rents(text):
    rents = {}
    for row in csv.DictReader(text.splitlines()):
        rents.setdefault(row["district"], []).append(int(row["rent"]))
    return {district: median(values) for district, values in rents.items()}
