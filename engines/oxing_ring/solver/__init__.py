"""Solves Oxing Ring and audits the result, with the `solver` extra, which the server never imports."""
