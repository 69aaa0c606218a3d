from app.workers import Worker


def hurry(server):
    """The lab gives way to all other work, so beside busy tests it would hardly run."""
    server.site.lab.worker = Worker(niceness=0)
