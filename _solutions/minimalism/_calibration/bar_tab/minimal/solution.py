def split_tab(cents, people, tip_percent):
    if people < 1:
        raise ValueError("somebody has to pay")
    share, left_over = divmod(cents + cents * tip_percent // 100, people)
    return [share + (place < left_over) for place in range(people)]
