"""A client report as a PDF, drawn with ReportLab."""
