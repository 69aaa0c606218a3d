from app.games.ring_doctors.lab.runs import Lab
from app.workers import Worker


def hurry(server):
    """The lab gives way to all other work, so beside busy tests it would hardly run."""
    server.site.services[Lab].worker = Worker(niceness=0)
