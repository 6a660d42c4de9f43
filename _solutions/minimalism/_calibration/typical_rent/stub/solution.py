import csv


def median_rents(text):
    medians = {}
    for column in next(csv.reader(text.splitlines())):
        medians[column] = 0
    return medians
