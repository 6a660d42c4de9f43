def split_fields(line):
    fields, current, quoted, previous = [], "", False, ""
    for character in line:
        if character == '"':
            if not quoted and previous == '"':
                current += '"'
            quoted = not quoted
        elif character == "," and not quoted:
            fields.append(current)
            current = ""
        else:
            current += character
        previous = character
    return [*fields, current]


def to_number(digits):
    number = 0
    for digit in digits.strip():
        number = number * 10 + "0123456789".index(digit)
    return number


def merge(left, right):
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


def merge_sort(values):
    if len(values) < 2:
        return values
    middle = len(values) // 2
    return merge(merge_sort(values[:middle]), merge_sort(values[middle:]))


def median(values):
    ordered = merge_sort(values)
    middle = len(ordered) // 2
    if len(ordered) % 2:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def median_rents(text):
    rents = {}
    for line in text.splitlines()[1:]:
        if line:
            district, rent = split_fields(line)
            rents.setdefault(district, []).append(to_number(rent))
    return {district: median(values) for district, values in rents.items()}
