def destination(wanted):
    is_path = wanted and wanted.startswith("/") and not wanted.startswith("//")
    if is_path and "\\" not in wanted and wanted.isprintable():
        return wanted
    return "/account"
