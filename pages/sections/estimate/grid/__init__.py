"""The comparables grid on the page: its edits, controls and tables."""
