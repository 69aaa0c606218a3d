"""Reads and writes values as people type them: times, spreadsheet rows and lists of proxies."""
