"""The desk's private rounds, pasted results, secret moves and team rooms."""
