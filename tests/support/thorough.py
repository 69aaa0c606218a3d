"""`--thorough`: also runs the tests and variants that would not fit in CI's time, and that others overlap."""


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run what is marked thorough")


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough(*values): needs --thorough, or does with these parameters")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=list(filter(_is_thorough, items)))
        items[:] = [item for item in items if not _is_thorough(item)]


def _is_thorough(item):
    values = list(item.callspec.params.values()) if hasattr(item, "callspec") else []
    texts = {value for value in values if isinstance(value, str)}
    return any(not mark.args or texts.intersection(mark.args) for mark in item.iter_markers("thorough"))
