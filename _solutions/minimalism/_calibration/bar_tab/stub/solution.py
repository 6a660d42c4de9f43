def split_tab(cents, people, tip_percent):
    shares = []
    for _ in range(people):
        shares.append(0)
    return shares
