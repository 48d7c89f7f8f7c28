"""Termbases, spreadsheets and translation memories."""
