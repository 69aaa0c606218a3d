"""The pages and their sockets. A handler reads a request, sends a command or asks for a view, and draws the answer."""
