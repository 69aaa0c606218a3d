"""What bounds each visitor's share of the server: rates, CPU time and memory."""
