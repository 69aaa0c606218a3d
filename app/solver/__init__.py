"""Solves Oxing Ring and audits the result. It needs the `solver` extra, and the server never imports it."""
