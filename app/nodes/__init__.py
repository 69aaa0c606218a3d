"""How a service reaches its copies on other nodes. `app.cluster` implements this for several nodes."""
