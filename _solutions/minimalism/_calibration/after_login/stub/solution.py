def is_on_our_site(path):
    return False


def destination(wanted):
    if wanted and is_on_our_site(wanted):
        return wanted
    return "/account"
